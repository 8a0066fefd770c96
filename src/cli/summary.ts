import { fileAndLine } from '../model/links.ts';
import type { ToolMap } from '../model/map.ts';
import { Verdict } from '../model/route.ts';
import { count } from '../pipeline/progress.ts';

const WORDS: Record<Verdict, string> = {
  waits: 'always wait on a person',
  'can-wait': 'can wait on a person',
  'never-waits': 'never wait',
  'not-known': 'not known',
};

/** What a run says about its map: warnings, then the tools by verdict in each state. */
export function summarise({ checkouts, problems, tools, dynamicTools, states, findings }: ToolMap): string {
  const verdicts = states.map(({ id }) => {
    const routes = tools.flatMap((tool) => tool.routes.filter(({ state }) => state === id));
    const tally = Verdict.options.map((verdict): [string, number] => [
      WORDS[verdict],
      routes.filter((route) => route.available && route.verdict === verdict).length,
    ]);
    tally.push(['not available', routes.filter(({ available }) => !available).length]);
    return `  ${id}: ${tally.flatMap(([words, number]) => (number > 0 ? `${words} ${number}` : [])).join(', ')}`;
  });
  const high = findings.filter(({ severity }) => severity === 'high').length;
  return [
    ...checkouts.filter(({ dirty }) => dirty).map(({ id }) => `warning: ${id} has uncommitted changes.`),
    ...problems.map(({ at, message }) => `warning: ${at ? `${fileAndLine(at)}: ` : ''}${message}`),
    `Mapped ${count(tools.length, 'tool')}, with ${count(findings.length, 'finding')} (${high} high)`,
    ...(tools.length > 0 ? verdicts : []),
    ...(dynamicTools.length > 0 ? [`  ${count(dynamicTools.length, 'source')} of tools known only at run time`] : []),
  ].join('\n');
}
