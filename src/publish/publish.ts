import { statSync } from 'node:fs';
import { loadRoutes } from '../compare/load-routes.ts';
import { count } from '../diagram/words.ts';
import { InputError } from '../model/input-error.ts';
import { commentText, commitMessage } from './announcements.ts';
import { githubFrom } from './github.ts';
import type { CommentChange } from './issue-comment.ts';
import { pushWiki } from './push-wiki.ts';
import { checkPrefix, checkWikiUrl, type Issue, pageUrl, parseIssue } from './targets.ts';
import { wikiFiles } from './wiki-files.ts';
import type { WikiChange } from './wiki-plan.ts';

export interface PublishOptions {
  wiki: string;
  issue?: string;
  prefix: string;
  overwrite?: boolean;
  dryRun?: boolean;
}

interface Surroundings {
  env: NodeJS.ProcessEnv;
  print: (result: string) => void;
  log: (progress: string) => void;
}

/** Checks all its input before it changes anything. The wiki comes first, so that the comment's link never dangles. */
export async function publish(
  folder: string,
  options: PublishOptions,
  { env, print, log }: Surroundings,
): Promise<void> {
  const { wiki: url, prefix, overwrite = false, dryRun = false } = options;
  checkWikiUrl(url);
  checkPrefix(prefix);
  const issue = options.issue === undefined ? undefined : parseIssue(options.issue);
  const github = githubFrom(env);
  if (issue && !github.token && !dryRun) {
    throw new InputError(`--issue needs a token. Set GITHUB_TOKEN to one with "issues: write" on ${issue.name}.`);
  }
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError(`${folder} is a file. Give the folder that holds the pages and map.json.`);
  }
  const map = loadRoutes(folder);
  const files = wikiFiles(folder, prefix);

  const changes = await pushWiki({ url, prefix, files, message: commitMessage(map), overwrite, dryRun }, github);
  print(describePush(changes, url, dryRun));
  if (!issue) return;

  const text = commentText(map, pageUrl(url, prefix, issue, github));
  const quoted = text.trimEnd().replace(/^(?=.)/gm, '  ');
  if (!github.token)
    return print(`Without GITHUB_TOKEN, ${issue.name} was not read. Its comment would say:\n${quoted}`);
  const { keepComment } = await import('./issue-comment.ts');
  const change = await keepComment({ issue, text, dryRun, log }, github);
  print(describeComment(change, issue, dryRun) + (dryRun && change.action !== 'keep' ? `\n${quoted}` : ''));
}

function describePush(changes: WikiChange[], url: string, dryRun: boolean): string {
  if (changes.length === 0) return `The wiki ${url} is up to date.`;
  return [
    `${dryRun ? 'Would change' : 'Changed'} ${count(changes.length, 'file')} in the wiki ${url}:`,
    ...changes.map(({ action, path }) => `  ${action.padEnd(6)} ${path}`),
  ].join('\n');
}

function describeComment({ action, duplicates }: CommentChange, { name }: Issue, dryRun: boolean): string {
  const main = {
    add: `${dryRun ? 'Would add' : 'Added'} a comment on ${name}.`,
    update: `${dryRun ? 'Would update' : 'Updated'} the comment on ${name}.`,
    keep: `The comment on ${name} is up to date.`,
  }[action];
  return duplicates > 0 ? `${main} ${dryRun ? 'Would remove' : 'Removed'} ${count(duplicates, 'duplicate')}.` : main;
}
