import { code, joined, line, link, paragraph, revision, toMarkdown } from '../compare/phrases.ts';
import { count, listed, oneLine } from '../diagram/words.ts';
import type { ToolMap } from '../model/map.ts';
import { isBlockingPrompt } from '../model/route.ts';

export function commitMessage({ checkouts }: ToolMap): string {
  const short = checkouts.map(({ id, commit }) => (commit ? `${id}@${commit.slice(0, 8)}` : id));
  const full = checkouts.map(
    ({ id, github, commit, dirty }) =>
      `${github ?? id} ${commit ?? '(no commit)'}${dirty ? ' (with uncommitted changes)' : ''}`,
  );
  return [`Map the agent tools of ${listed(short, 3)}`, '', ...full].map((text) => `${oneLine(text)}\n`).join('');
}

export function commentText(map: ToolMap, url: string): string {
  const commits = map.checkouts.map((checkout) => line`${code(checkout.id)} at ${revision(checkout)}`);
  return toMarkdown([
    paragraph(line`${link(url, { type: 'text', value: 'Map of the agent tools' })}: ${headline(map)}`),
    paragraph(line`From ${joined(commits)}. toolflow edits this comment whenever it publishes the map.`),
  ]);
}

function headline({ tools, findings }: ToolMap): string {
  const waiting = tools.filter(({ routes }) => routes.some(({ effects }) => effects.some(isBlockingPrompt)));
  return `${waiting.length} of ${count(tools.length, 'tool')} can wait on a person. ${count(findings.length, 'finding')}.`;
}
