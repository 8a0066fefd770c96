import { code, revision } from '../compare/phrases.ts';
import { count, listed, oneLine } from '../diagram/words.ts';
import { repositoryName } from '../model/links.ts';
import type { ToolMap } from '../model/map.ts';
import { headline } from '../report/facts.ts';
import { inline, joined, link } from '../report/markdown.ts';

export function commitMessage({ checkouts }: ToolMap): string {
  const short = checkouts.map(({ id, commit }) => (commit ? `${id}@${commit.slice(0, 8)}` : id));
  const full = checkouts.map(
    (checkout) =>
      `${repositoryName(checkout) ?? checkout.id} ${checkout.commit ?? '(no commit)'}${checkout.dirty ? ' (with uncommitted changes)' : ''}`,
  );
  return [`Map the agent tools of ${listed(short, 3)}`, '', ...full].map((text) => `${oneLine(text)}\n`).join('');
}

export function commentText(map: ToolMap, url: string): string {
  const commits = map.checkouts.map((checkout) => [code(checkout.id), ' at ', revision(checkout)]);
  const high = map.findings.filter(({ severity }) => severity === 'high').length;
  const gaps = `It lists ${count(map.findings.length, 'gap')}${high > 0 ? `, ${high} of high severity` : ''}.`;
  return [
    inline(link(url, 'Map of the agent tools'), `: ${headline(map)} ${gaps}`),
    inline('From ', joined(commits), '. This comment is edited whenever the map is published.'),
  ].join('\n\n');
}
