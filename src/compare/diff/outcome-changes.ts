import { allSteps, type Flows, type Outcome } from '../../model/flow.ts';
import type { Route } from '../../model/route.ts';

/** The unknown parts of a text are source expressions, whose names mean nothing to a caller. */
export const outcomeKey = ({ kind, text }: Outcome): string =>
  `${kind} ${text.replace(/\{(?:[^{}]|\{[^{}]*\})*\}/g, '{}')}`;

/** Whether an outcome that only one of two routes has tells of a change to the code. */
export type IsNews = (outcome: Route['outcomes'][number]) => boolean;

const NEAR_CALLS = 6;

const raisedIn = (flows: Flows): Set<string> =>
  new Set(
    Object.values(flows)
      .flatMap(({ steps }) => allSteps(steps))
      .flatMap((step) => (step.kind === 'outcome' ? outcomeKey(step.outcome) : [])),
  );

/**
 * Of dozens of errors the tracer keeps only some, and any edit can change which. So an error from far below the tool
 * is news only where one of the two maps never raises it.
 */
export function newsBetween(before: Flows, after: Flows): IsNews {
  const raised = [before, after].map(raisedIn);
  return (outcome) =>
    outcome.kind !== 'error' ||
    (outcome.depth ?? 0) <= NEAR_CALLS ||
    !raised.every((keys) => keys.has(outcomeKey(outcome)));
}
