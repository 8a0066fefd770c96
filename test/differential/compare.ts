import { isBlockingPrompt, type Route } from '../../src/model/route.ts';
import { type SampleExtension, TOOL, traceSamples } from '../support/sample.ts';
import { type Observed, observe } from './execute/observe.ts';
import { print } from './generate/print.ts';
import type { Step } from './generate/program.ts';
import { REWRITES } from './generate/rewrites.ts';
import { shrink } from './generate/shrink.ts';

export interface Reported {
  verdict: Route['verdict'];
  blocking: string[];
}

/** An effect is named by the innermost line of its path that holds a prompt's label. */
async function report(extensions: SampleExtension[]): Promise<Reported> {
  const { tools } = await traceSamples(extensions);
  const [route] = tools.find(({ name }) => name === TOOL)?.routes ?? [];
  const lines = extensions[0].files['src/extension.ts'].split('\n');
  const labels = route.effects.filter(isBlockingPrompt).map(({ path, target }) => {
    const own = path.filter(({ checkout, file }) => checkout === 'acme.sample' && file === 'src/extension.ts');
    return own.flatMap(({ line }) => /prompt \d+/.exec(lines[line - 1]) ?? []).at(-1) ?? target;
  });
  return { verdict: route.verdict, blocking: [...new Set(labels)].sort() };
}

/** Where no path succeeds, `waits` and `can-wait` say the same. */
const areSame = (a: string, b: string, { canSucceed }: Observed) =>
  a === b || (!canSucceed && [a, b].sort().join() === 'can-wait,waits');

/** Holds what the tracer reported against what happened. */
export function judge(observed: Observed, reported: Reported, constant: boolean) {
  const unreported = observed.held.filter((label) => !reported.blocking.includes(label));
  const missed = reported.verdict === 'not-known' ? [] : unreported;
  const falsePrompts = observed.exhaustive ? reported.blocking.filter((label) => !observed.held.includes(label)) : [];
  const isRight = areSame(reported.verdict, observed.verdict, observed);
  const isExact = isRight && unreported.length + falsePrompts.length === 0;
  const faults: string[] = [];
  if (missed.length > 0) faults.push('missed wait');
  if (observed.exhaustive && constant && !isExact) faults.push('inexact on constants');
  return { missed, falsePrompts, isRight, faults };
}

/** Runs and traces a program, and traces the named rewrites of it. */
export async function compare(program: Step[], rewrites: string[]) {
  const { extensions, constant } = print(program);
  const observed = await observe(extensions);
  const reported = await report(extensions);
  const judgement = judge(observed, reported, constant);
  for (const name of rewrites) {
    const rewritten = REWRITES[name](program);
    if (areSame((await report(rewritten)).verdict, reported.verdict, observed)) continue;
    // One more `await` can change who wins a race, and then it is another program.
    if ((await observe(rewritten)).verdict === observed.verdict) judgement.faults.push(name);
  }
  return { constant, observed, reported, ...judgement };
}

/** The smallest program that still shows a fault, as text. */
export async function explain(program: Step[], fault: string) {
  const rewrites = fault in REWRITES ? [fault] : [];
  const smallest = await shrink(program, async (one) => (await compare(one, rewrites)).faults.includes(fault));
  const { observed, reported } = await compare(smallest, []);
  const lines = [
    `Ran:    ${observed.verdict} [${observed.held}]`,
    `Traced: ${reported.verdict} [${reported.blocking}]`,
    print(smallest).extensions[0].files['src/extension.ts'],
  ];
  for (const name of rewrites) {
    const rewritten = REWRITES[name](smallest);
    lines.push(`Traced when ${name}: ${(await report(rewritten)).verdict}`, rewritten[0].files['src/extension.ts']);
  }
  return lines.join('\n');
}
