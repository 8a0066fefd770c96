import type { Octokit } from '@octokit/rest';
import type { GitHub } from './github.ts';
import { type ApiError, explainApiError, githubClient, isRateLimit } from './github-client.ts';
import type { Issue } from './targets.ts';

export interface CommentUpdate {
  issue: Issue;
  text: string;
  dryRun: boolean;
  log: (line: string) => void;
}

export interface CommentChange {
  action: 'add' | 'update' | 'keep';
  duplicates: number;
}

const MARKER = '<!-- toolflow -->';

/** Leaves the token's account with exactly one marked comment on the issue. */
export async function keepComment(update: CommentUpdate, github: GitHub): Promise<CommentChange> {
  try {
    return await reconcile(githubClient(github, update.log), update);
  } catch (error) {
    throw explainApiError(error as ApiError, update.issue.name, github);
  }
}

async function reconcile(octokit: Octokit, { issue, text, dryRun }: CommentUpdate): Promise<CommentChange> {
  const { owner, repo, number: issue_number } = issue;
  const { issues } = octokit.rest;
  const body = `${MARKER}\n${text.trim()}`;
  const login = await ownLogin(octokit);
  const ownComments = async () => {
    const comments = await octokit.paginate(issues.listComments, { owner, repo, issue_number, per_page: 100 });
    return comments.filter((comment) => comment.user?.login === login && comment.body?.startsWith(MARKER));
  };

  let own = await ownComments();
  const action = !own[0] ? 'add' : own[0].body === body ? 'keep' : 'update';
  if (dryRun) return { action, duplicates: own.slice(1).length };

  if (!own[0]) {
    await issues.createComment({ owner, repo, issue_number, body });
    // A request that was retried after a lost answer, or another run, may have added a second one.
    own = await ownComments();
  }
  const [first, ...duplicates] = own;
  if (first && first.body !== body) await issues.updateComment({ owner, repo, comment_id: first.id, body });
  for (const { id } of duplicates) await issues.deleteComment({ owner, repo, comment_id: id });
  return { action, duplicates: duplicates.length };
}

async function ownLogin(octokit: Octokit): Promise<string> {
  try {
    return (await octokit.rest.users.getAuthenticated()).data.login;
  } catch (error) {
    if ((error as ApiError).status !== 403 || isRateLimit(error as ApiError)) throw error;
    // REST refuses this question from an app's token, which a workflow's token is. GraphQL answers it.
    const { viewer } = await octokit.graphql<{ viewer: { login: string } }>('{ viewer { login } }');
    return `${viewer.login.replace(/\[bot\]$/, '')}[bot]`;
  }
}
