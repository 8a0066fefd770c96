import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { Octokit } from '@octokit/rest';
import { InputError } from '../model/input-error.ts';
import { type GitHub, withoutToken } from './github.ts';

/** What Octokit throws. A network failure has no response. */
export interface ApiError extends Error {
  status?: number;
  response?: { headers: Record<string, string | number | undefined> };
}

const LONGEST_WAIT_SECONDS = 120;
const WAITS = 2;

export function githubClient(github: GitHub, log: (line: string) => void): Octokit {
  const waitIfShort = (seconds: number, _request: unknown, _octokit: unknown, waits: number): boolean => {
    if (seconds > LONGEST_WAIT_SECONDS || waits >= WAITS) return false;
    log(`GitHub's rate limit was reached. Waiting ${seconds} s.`);
    return true;
  };
  const silent = (): void => {};
  return new (Octokit.plugin(retryAfterComesFirst, throttling, retry))({
    auth: github.token,
    baseUrl: github.api,
    userAgent: 'toolflow',
    log: { debug: silent, info: silent, warn: silent, error: silent },
    throttle: { onRateLimit: waitIfShort, onSecondaryRateLimit: waitIfShort },
    // The default list lacks 429, so a limit that is too long to wait out would be asked again at once.
    retry: { doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
  });
}

/** GitHub asks that `retry-after` be obeyed before all else. The throttling plugin reads it only beside these words. */
function retryAfterComesFirst(octokit: Pick<Octokit, 'hook'>): void {
  octokit.hook.error('request', (error: ApiError) => {
    if (isRateLimit(error) && error.response?.headers['retry-after']) error.message += ' (secondary rate limit)';
    throw error;
  });
}

export function isRateLimit({ status, response, message }: ApiError): boolean {
  const headers = response?.headers ?? {};
  const limited = 'retry-after' in headers || headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(message);
  return status === 429 || (status === 403 && limited);
}

export function explainApiError(error: ApiError, issue: string, github: GitHub): InputError {
  return new InputError(withoutToken(`${cause(error, issue, github)}\n  GitHub: ${error.message}`, github));
}

function cause(error: ApiError, issue: string, { api }: GitHub): string {
  if (isRateLimit(error)) return `GitHub's rate limit stopped the comment on ${issue}. Run again ${whenFree(error)}.`;
  if (!error.response) return `Could not reach ${api} to comment on ${issue}. Check GITHUB_API_URL and the network.`;
  if (error.status === 401) return 'GitHub refused GITHUB_TOKEN: it is wrong or has expired. Set a valid token.';
  if (error.status === 403) {
    return `No permission to comment on ${issue}. GITHUB_TOKEN needs "issues: write" there, and the issue must be unlocked.`;
  }
  if (error.status === 404 || error.status === 410) {
    return `The issue ${issue} does not exist, or GITHUB_TOKEN cannot see it. Check --issue and the token's repositories.`;
  }
  return `GitHub could not write the comment on ${issue}. Run again later.`;
}

function whenFree({ response }: ApiError): string {
  const headers = response?.headers ?? {};
  if (headers['retry-after']) return `in ${headers['retry-after']} s`;
  const reset = Number(headers['x-ratelimit-reset']);
  const isSpent = headers['x-ratelimit-remaining'] === '0' && reset > 0;
  return isSpent ? `after ${new Date(reset * 1000).toISOString()}` : 'in a few minutes';
}
