import { InputError } from '../model/input-error.ts';
import { type GitHub, withoutToken } from './github.ts';
import type { GitError } from './wiki-clone.ts';

const RATE_LIMIT = /returned error: 429|rate limit/i;
const DENIED =
  /returned error: 40[13]|authentication failed|could not read (?:username|password)|permission (?:to .* )?denied|insufficient permission/i;
const ABSENT = /not found|does not exist|does not appear to be a git repository|repository not exported/i;
const REJECTED = /\[(?:remote )?rejected\]/;

/** Git has one exit status for all of these, so its words decide. They are quoted in case the guess is wrong. */
export function explainGitError({ message }: GitError, url: string, github: GitHub): InputError {
  return new InputError(withoutToken(`${cause(message, url, github)}\n${message.replace(/^/gm, '  git: ')}`, github));
}

function cause(said: string, url: string, github: GitHub): string {
  if (REJECTED.test(said)) return `The wiki ${url} rejected the push, and is unchanged. Check its rules and hooks.`;
  if (RATE_LIMIT.test(said)) return `The wiki ${url} answered with a rate limit. Run again later.`;
  if (DENIED.test(said)) return `No permission to write to the wiki ${url}. ${accessAdvice(url, github)}`;
  if (ABSENT.test(said)) {
    return (
      `The wiki ${url} does not exist yet. On GitHub, turn on Wikis in the repository's settings and save a first ` +
      'page in the browser. A private wiki that the token cannot read looks the same.'
    );
  }
  return `Git could not publish to ${url}. Check the URL and the network.`;
}

function accessAdvice(url: string, { server, token }: GitHub): string {
  if (!/^https?:/.test(url)) return 'Check that your account or SSH key may push there.';
  if (!token) return 'Set GITHUB_TOKEN to a token that may push there.';
  if (new URL(url).origin !== server) {
    return `GITHUB_TOKEN is sent only to ${server}. For another GitHub, set GITHUB_API_URL.`;
  }
  return 'GITHUB_TOKEN needs "contents: write" on that repository. A workflow\'s own token cannot write to another one.';
}
