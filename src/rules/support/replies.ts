import type { Outcome } from '../../model/flow.ts';
import { locationKey } from '../../model/location.ts';
import { remembered } from '../../summary/collections.ts';
import type { TracedRoute } from '../rule.ts';
import { awaitedSteps, stepsIn } from './awaited.ts';

const keyOf = ({ kind, at }: Outcome): string => `${kind} ${locationKey(at)}`;

/** The places that make what the tool, or a tool that it calls, gives its caller. */
export const repliedOutcomes = remembered((traced: TracedRoute) => {
  const replied = new Set(awaitedSteps(traced, 'reply').flatMap(({ step }) => step.outcomes.map(keyOf)));
  return stepsIn(traced.visits, 'outcome').filter(({ step }) => replied.has(keyOf(step.outcome)));
});

export const canSucceed = ({ route }: Pick<TracedRoute, 'route'>): boolean =>
  route.outcomes.some(({ kind }) => kind === 'result');

/** A result or an error is often built by a small helper. This many are looked through, up to the code that decides. */
export const MOST_HELPERS = 2;
