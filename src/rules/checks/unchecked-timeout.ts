import { allSteps, type NoteStep } from '../../model/flow.ts';
import { type Place, placesOf } from '../../summary/places.ts';
import type { Rule } from '../rule.ts';
import { awaitedNotes, isNearTool, whereabouts } from '../support/awaited.ts';

export const uncheckedTimeout: Rule = {
  name: 'unchecked-timeout',
  summary: 'A timer can end a wait, and the call goes on as if what it waited for had happened.',
  advice: 'Check which side of the race won, and fail or say so when it was the timer.',
  inRoute: (traced) =>
    awaitedNotes(traced, 'timeout')
      .filter(({ step }) => step.value === 'unchecked')
      .filter((place) => !isPause(place) && !isVerified(place))
      .map(({ step, visit }) => ({
        severity: isNearTool(visit) ? 'medium' : 'low',
        title: (place) => `A timeout in ${place} counts as a success`,
        experience:
          'The call waits a limited time for something to happen, and goes on in the same way whether or not it did. ' +
          'The agent can be told of a result that is not in place.',
        ...whereabouts(visit, step.at),
        locations: [step.at],
      })),
};

/** A helper that sleeps can look like a race, where a cancel can end the sleep. */
const isPause = ({ step }: Place<NoteStep>): boolean =>
  /^(?:\w*Cancel\w*\()?(?:sleep|delay|timeout)\([\w.]+\)/.test(step.name);

/** The next decision that the function makes can end it, so it is taken to check what it waited for. */
function isVerified({ flow, index, guards }: Place): boolean {
  const next = placesOf(flow)
    .slice(index + 1)
    .find(({ step }) => step.kind !== 'call' && step.kind !== 'note');
  const isInOtherArm = next && [...next.guards].some(([key, { how }]) => how === 'inside' && !guards.has(key));
  if (!next || isInOtherArm) return false;
  const { step } = next;
  if (step.kind !== 'branch' || step.arms.some(({ condition }) => condition.about === 'cancellation')) return false;
  return allSteps([step]).some(({ kind }) => kind === 'exit');
}
