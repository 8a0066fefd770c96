import { isDeepStrictEqual } from 'node:util';
import { type Observed, observe } from './execute/observe.ts';
import { print } from './generate/print.ts';
import type { Program } from './generate/program.ts';
import { LAYOUTS, REWRITES } from './generate/rewrites.ts';
import { type Report, type Reported, report } from './report.ts';

export const LOWEST_LIMIT = { limit: 0 };
export const MISSED_AT_LIMIT = 'missed wait at the lowest limit';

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
  return { observed, reported, constant, missed, falsePrompts, isRight, faults };
}

export type Judgement = ReturnType<typeof judge>;

/**
 * Runs each tool of a program, and traces the program: as it is, at the tracer's lowest limit, and in the named
 * rewrites. The harness's own tests give it a faulty `trace`.
 */
export async function compare(program: Program, rewrites: string[], trace = report) {
  const { extensions, subjects } = print(program);
  const [reports, roughReports] = [await trace(extensions), await trace(extensions, LOWEST_LIMIT)];
  const judged: Record<string, Judgement> = {};
  const judgedAtLimit: Record<string, Judgement> = {};
  for (const { tool, constant, runsAs } of subjects) {
    const observed = runsAs ? { ...judged[runsAs].observed, runs: 0 } : await observe(extensions, tool);
    judged[tool] = judge(observed, reports[tool], constant);
    judgedAtLimit[tool] = judge(observed, roughReports[tool], constant);
  }
  const faults = new Set(Object.values(judged).flatMap((one) => one.faults));
  // The limit may cost precision, even in a program of constants, but never a wait.
  if (Object.values(judgedAtLimit).some(({ missed }) => missed.length > 0)) faults.add(MISSED_AT_LIMIT);
  for (const name of rewrites) {
    const rewritten = REWRITES[name](program);
    const after = await trace(rewritten);
    const holds = name in LAYOUTS ? isDeepStrictEqual(after, reports) : await keepsVerdicts(judged, after, rewritten);
    if (!holds) faults.add(name);
  }
  return { judged, judgedAtLimit, faults: [...faults] };
}

async function keepsVerdicts(judged: Record<string, Judgement>, after: Report, rewritten) {
  for (const [tool, { observed, reported }] of Object.entries(judged)) {
    if (areSame(after[tool].verdict, reported.verdict, observed)) continue;
    // One more `await` can change who wins a race, and then it is another program.
    if ((await observe(rewritten, tool)).verdict === observed.verdict) return false;
  }
  return true;
}
