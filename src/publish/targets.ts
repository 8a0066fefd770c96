import { InputError } from '../model/input-error.ts';
import type { GitHub } from './github.ts';

export interface Issue {
  /** OWNER/REPO#N */
  name: string;
  owner: string;
  repo: string;
  number: number;
}

export function parseIssue(name: string): Issue {
  const [, owner, repo, number] = /^([\w-]+)\/(?!\.+#)([\w.-]+)#([1-9]\d*)$/.exec(name) ?? [];
  if (!owner || !repo) throw new InputError('--issue must have the form OWNER/REPO#N, such as acme/widgets#12.');
  return { name, owner, repo, number: Number(number) };
}

export function checkPrefix(prefix: string): void {
  if (!/^[a-z\d][\w-]*$/i.test(prefix) || prefix.toLowerCase() === 'home') {
    throw new InputError(
      '--prefix must be letters, digits, hyphens and underscores, start with a letter or digit, and not be "Home".',
    );
  }
}

/** The messages leave the URL out, as it may hold a token. */
export function checkWikiUrl(url: string): void {
  if (/^https?:\/\/[^/]*@/i.test(url)) {
    throw new InputError(
      '--wiki must not hold credentials, as other processes can read arguments. Set GITHUB_TOKEN instead.',
    );
  }
  if (url === '' || (/^https?:/i.test(url) && !URL.canParse(url))) {
    throw new InputError('--wiki must be a git URL, such as https://github.com/OWNER/REPO.wiki.git.');
  }
  if (/^(?:https:\/\/|(?:ssh:\/\/)?git@)github\.com[/:]/i.test(url) && !WIKI_URL.test(url)) {
    throw new InputError(
      '--wiki does not name a wiki. On GitHub it has the form https://github.com/OWNER/REPO.wiki.git.',
    );
  }
}

const WIKI_URL =
  /^(?:(https?:\/\/[^/]+)\/|(?:ssh:\/\/)?git@([^/:]+)(?::\d+\/|[/:]))([\w-]+\/[\w.-]+)\.wiki(?:\.git)?\/?$/;

/** Where people read a page. A URL that tells no host, such as a local mirror's, stands for the issue's repository. */
export function pageUrl(wiki: string, page: string, issue: Issue, github: GitHub): string {
  const [, origin, sshHost, repository] = WIKI_URL.exec(wiki) ?? [];
  if (!repository) return `${github.server}/${issue.owner}/${issue.repo}/wiki/${page}`;
  return `${origin ?? `https://${sshHost}`}/${repository}/wiki/${page}`;
}
