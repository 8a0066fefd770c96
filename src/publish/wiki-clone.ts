import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../model/input-error.ts';
import type { GitHub } from './github.ts';
import type { WikiFiles } from './wiki-files.ts';

export class GitError extends Error {}

// Git gets the token from this shell function, so that it is in no argument, URL or file.
const CREDENTIAL_HELPER = `!f() { printf 'username=x-access-token\\npassword=%s\\n' "$GITHUB_TOKEN"; }; f`;

/** A bare clone. With no work tree, the wiki's symlinks and attributes and the user's line endings have no say. */
export class WikiClone {
  /** The tip of the default branch. An empty repository has none. */
  head: string | undefined;
  branch = '';

  private constructor(
    private readonly folder: string,
    private readonly github: GitHub,
  ) {}

  static async of(url: string, folder: string, github: GitHub): Promise<WikiClone> {
    const clone = new WikiClone(folder, github);
    await clone.run(['clone', '--quiet', '--bare', '--no-local', '--depth=1', '--origin=origin', '--', url, folder]);
    clone.branch = (await clone.git(['symbolic-ref', 'HEAD'])).trim();
    clone.head = (await clone.git(['rev-list', '--ignore-missing', '--max-count=1', 'HEAD', '--'])).trim() || undefined;
    return clone;
  }

  /** The id of each file's content, by path. */
  async files(): Promise<Map<string, string>> {
    const listing = this.head ? await this.git(['ls-tree', '-r', '-z', this.head]) : '';
    return new Map([...listing.matchAll(/ (\w+)\t([^\0]+)\0/g)].map(([, id = '', path = '']) => [path, id]));
  }

  read(id: string): Promise<string> {
    return this.git(['cat-file', 'blob', id]);
  }

  /** Adds the contents to the clone, and answers as `files` does. */
  async store(files: WikiFiles): Promise<Map<string, string>> {
    // One git for all of them, as a map with pictures has hundreds.
    const copies = [...files.values()].map((content, index) => {
      writeFileSync(join(this.folder, `content-${index}`), content);
      return `content-${index}\n`;
    });
    const ids = (await this.git(['hash-object', '-w', '--no-filters', '--stdin-paths'], copies.join(''))).split('\n');
    return new Map([...files.keys()].map((path, index) => [path, ids[index] ?? '']));
  }

  /** Makes a commit on top of `head`, and gives its id. */
  async commit(written: Map<string, string>, removed: string[], message: string): Promise<string> {
    const entries = [
      ...removed.map((path) => `0 ${this.head?.replace(/./g, '0')}\t${path}\0`),
      ...[...written].map(([path, id]) => `100644 ${id}\t${path}\0`),
    ];
    await this.git(['read-tree', this.head ?? '--empty']);
    await this.git(['update-index', '-z', '--index-info'], entries.join(''));
    const tree = (await this.git(['write-tree'])).trim();
    return (await this.git(['commit-tree', tree, ...(this.head ? ['-p', this.head] : [])], message)).trim();
  }

  async push(commit: string): Promise<void> {
    await this.git(['push', '--quiet', 'origin', `${commit}:${this.branch}`]);
  }

  private git(args: string[], input?: string): Promise<string> {
    return this.run(['-C', this.folder, '--git-dir=.', ...args], input);
  }

  private run(args: string[], input?: string): Promise<string> {
    const { server, token } = this.github;
    // The empty value drops the user's helpers for this host: one of them might save the token.
    const helpers = token ? ['', CREDENTIAL_HELPER].map((helper) => `credential.${server}.helper=${helper}`) : [];
    const settings = ['user.name=toolflow', 'user.email=toolflow@localhost', ...helpers];
    const env = {
      ...process.env,
      GITHUB_TOKEN: token,
      GIT_INDEX_FILE: join(this.folder, 'index'),
      GIT_TERMINAL_PROMPT: '0',
      LC_ALL: 'C',
    };
    return new Promise((resolve, reject) => {
      const all = [...settings.flatMap((setting) => ['-c', setting]), ...args];
      const child = execFile('git', all, { env, maxBuffer: Infinity }, (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (error.code === 'ENOENT')
          reject(new InputError('Publishing needs git. Install it and put it on PATH.'));
        else reject(new GitError(stderr.trim()));
      });
      // A git that fails early closes its input, and its exit status tells why.
      child.stdin?.on('error', () => {}).end(input);
    });
  }
}
