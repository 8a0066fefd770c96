import { compare, LOWEST_LIMIT, MISSED_AT_LIMIT } from './compare.ts';
import { print } from './generate/print.ts';
import type { Program } from './generate/program.ts';
import { REWRITES, SPELLINGS } from './generate/rewrites.ts';
import { shrink } from './generate/shrink.ts';
import { type Report, report } from './report.ts';

const listing = (title: string, reports: Report) =>
  Object.entries(reports).map(([tool, { verdict, blocking }]) => `${title} ${tool}: ${verdict} [${blocking}]`);

/** The smallest program that still shows a fault, as text. */
export async function explain(program: Program, fault: string) {
  const rewrites = fault in REWRITES ? [fault] : [];
  const smallest = await shrink(program, async (one) => (await compare(one, rewrites)).faults.includes(fault));
  const { extensions } = print(smallest);
  const { judged } = await compare(smallest, []);
  const lines = [
    ...Object.entries(judged).map(([tool, { observed }]) => `Ran ${tool}: ${observed.verdict} [${observed.held}]`),
    ...listing('Traced', await report(extensions)),
    ...(fault === MISSED_AT_LIMIT ? listing('At the lowest limit,', await report(extensions, LOWEST_LIMIT)) : []),
    extensions[0].files['src/extension.ts'],
  ];
  for (const name of rewrites) {
    const rewritten = REWRITES[name](smallest);
    lines.push(...listing(`When ${name},`, await report(rewritten)));
    if (name in SPELLINGS) lines.push(rewritten[0].files['src/extension.ts']);
  }
  return lines.join('\n');
}
