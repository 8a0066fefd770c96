import { realpathSync, type Stats, statSync } from 'node:fs';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { ts } from 'ts-morph';
import { InputError } from '../../model/input-error.ts';
import { MAX_FILE_BYTES } from '../limits.ts';

const OFF_LIMITS = /(^|\/)(\.\.|\.git|node_modules)(\/|$)/i;

/** A file that is there and cannot be analysed. */
export class UnreadableFile extends InputError {}

/**
 * The only way into a checkout. Paths run from its root with forward slashes, and whatever leads outside it, into
 * `.git` or into `node_modules` does not exist, also by way of a symbolic link.
 */
export class FileTree {
  readonly root: string;
  readonly #found = new Map<string, { path: string; stats: Stats } | undefined>();
  readonly #listings = new Map<string, string[]>();

  constructor(root: string) {
    this.root = root;
  }

  /** The file's own path, with links resolved. */
  file(path: string): string | undefined {
    const found = this.#find(path);
    return found?.stats.isFile() ? found.path : undefined;
  }

  isFolder(path: string): boolean {
    return this.#find(path)?.stats.isDirectory() ?? false;
  }

  /** The text with `\n` for line ends. Throws `UnreadableFile`. */
  read(path: string): string {
    const found = this.#find(path);
    if (found && found.stats.size > MAX_FILE_BYTES) {
      throw new UnreadableFile(`${path} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
    }
    const text = found?.stats.isFile() ? ts.sys.readFile(join(this.root, found.path)) : undefined;
    if (text === undefined) throw new UnreadableFile(`${path} cannot be read`);
    return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }

  /** For files that only give hints. */
  tryRead(path: string): string | undefined {
    try {
      return this.read(path);
    } catch (error) {
      if (error instanceof UnreadableFile) return undefined;
      throw error;
    }
  }

  /** The sorted files under a folder, leaving out links and hidden folders. */
  list(folder: string): string[] {
    let files = this.#listings.get(folder);
    if (!files) {
      const cwd = join(this.root, folder);
      files = globSync(['**/*', '.*'], { cwd, ignore: ['**/node_modules/**'], followSymbolicLinks: false })
        .map((file) => posix.join(folder, file))
        .sort();
      this.#listings.set(folder, files);
    }
    return files;
  }

  #find(path: string) {
    if (!this.#found.has(path)) this.#found.set(path, this.#lookUp(posix.normalize(path)));
    return this.#found.get(path);
  }

  #lookUp(path: string) {
    if (OFF_LIMITS.test(path)) return undefined;
    try {
      const stats = statSync(join(this.root, path), { throwIfNoEntry: false });
      if (!stats) return undefined;
      const real = relative(this.root, realpathSync.native(join(this.root, path))).replaceAll(sep, '/');
      return isAbsolute(real) || OFF_LIMITS.test(real) ? undefined : { path: real, stats };
    } catch {
      return undefined; // a loop of links, or a name that no file can have
    }
  }
}
