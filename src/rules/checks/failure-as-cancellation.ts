import { describeCondition } from '../../diagram/wording.ts';
import {
  CAUGHT,
  type Condition,
  type ExitStep,
  type Flows,
  type NoteStep,
  type OutcomeStep,
  type TryStep,
} from '../../model/flow.ts';
import type { Location } from '../../model/location.ts';
import { guardsAt } from '../../summary/all-paths.ts';
import { calleeOf } from '../../summary/graph.ts';
import { withGuard } from '../../summary/guards.ts';
import { type Place, placesOf } from '../../summary/places.ts';
import { isAwaitable } from '../../summary/sites.ts';
import type { Entry, Visit } from '../../summary/visits.ts';
import type { Defect, Rule, TracedRoute } from '../rule.ts';
import { awaitedSteps, notesIn, type Reached, stepsIn, whereabouts } from '../support/awaited.ts';
import {
  followsCancellation,
  isCancellingCall,
  listensToOwnToken,
  readsKeptCancellation,
  showsCancellation,
} from '../support/cancellations.ts';
import { changesUnder } from '../support/changes.ts';
import { MOST_HELPERS, repliedOutcomes } from '../support/replies.ts';

export const failureAsCancellation: Rule = {
  name: 'failure-as-cancellation',
  summary: 'A call ends as a cancellation although nobody cancelled it.',
  advice:
    'Throw an Error that says what went wrong. Keep CancellationError for a cancelled token or a dismissed prompt.',
  inRoute(traced) {
    const thrown = repliedOutcomes(traced).filter(({ step }) => step.outcome.kind === 'cancellation');
    return [...thrown, ...emptyResults(traced)]
      .filter((place) => !isAskedFor(traced, place, place.visit))
      .map((place) => ({ ...describe(place), isByAbsence: true }));
  },
};

/** The Chat host takes no result for a cancellation. */
function emptyResults(traced: TracedRoute): Reached<ExitStep>[] {
  const answering = new Set(
    awaitedSteps(traced, 'reply')
      .filter(({ step }) => step.outcomes.some(({ kind }) => kind === 'nothing'))
      .map(({ visit }) => visit),
  );
  const handsUp = ({ from, place }: Entry) =>
    answering.has(from) && (from.flow.tool ? isInvoke(traced.flows, place) : place.step.result === 'returned');
  for (const visit of traced.visits) if (visit.entries.some(handsUp)) answering.add(visit);
  return [
    ...stepsIn([...answering], 'exit').filter(({ step }) => step.empty),
    ...notesIn([...answering], 'gives-nothing').flatMap(asEmptyReturn),
  ];
}

/** Stands a `return` with no value where the note's cause is: in an arm of a conditional, or in a handler. */
function asEmptyReturn(note: Reached<NoteStep>): Reached<ExitStep>[] {
  const { name, value, at } = note.step;
  const before = placesOf(note.flow).slice(0, note.index).reverse();
  const returnAt = (place: Location, condition?: Condition): Reached<ExitStep> => ({
    ...note,
    step: { kind: 'exit', how: 'return', at: place, empty: true },
    guards: condition ? withGuard(note.guards, { condition, how: 'inside' }) : note.guards,
  });
  if (value !== undefined) {
    const holds = value === 'true';
    const arms = before.flatMap(({ step }) => (step.kind === 'branch' ? step.arms : []));
    const arm = arms.find(({ condition }) => condition.text === name && condition.holds === holds);
    return [returnAt(at, arm?.condition ?? { text: name, holds, about: 'other', at })];
  }
  const [handler] = before.flatMap(({ step }) => (step.kind === 'try' && givesNoResult(step) ? step.handler : []));
  if (handler) return [returnAt(handler.at, { text: CAUGHT, holds: true, about: 'error', at: handler.at })];
  return name === 'end' ? [returnAt(at)] : [];
}

const givesNoResult = ({ handler: { rethrows, steps } }: TryStep): boolean =>
  rethrows === 'never' && !steps.some(({ kind }) => kind === 'exit' || kind === 'outcome');

const isInvoke = (flows: Flows, { step }: Place): boolean =>
  !calleeOf(flows, step)?.symbol.endsWith('prepareInvocation');

/** Whether a person cancelled, or dismissed a prompt, on every path to a place. */
function isAskedFor(traced: TracedRoute, place: Place, visit: Visit, helpers = 0): boolean {
  if (followsCancellation(place) || listensToOwnToken(visit)) return true;
  if ([...guardsAt(traced.visits, visit).values()].some(showsCancellation)) return true;
  const nearest = [...place.guards.values()].at(-1);
  if (nearest?.condition.about === 'answer') return !followsHiddenFailure(traced.flows, place);
  if (readsKeptCancellation(traced.flows, place)) return true;
  const excuses = ({ from, place }: Entry) =>
    isCancellingCall(place.step) || (helpers < MOST_HELPERS && isAskedFor(traced, place, from, helpers + 1));
  return visit.entries.length > 0 && visit.entries.every(excuses);
}

/** Where a change fails silently before the test, its failure can look like a dismissed prompt. */
const followsHiddenFailure = (flows: Flows, { flow, index }: Place): boolean =>
  placesOf(flow)
    .slice(0, index)
    .filter(isAwaitable)
    .some((place) => place.step.result !== 'dropped' && changesUnder(flows, place).some(({ canFail }) => !canFail));

function describe({ step, visit, guards }: Reached<OutcomeStep | ExitStep>): Defect {
  const test = [...guards.values()].at(-1)?.condition;
  const { at } = step.kind === 'exit' ? step : step.outcome;
  // A helper's callback with no test is most often a listener of a token that the extension implements itself.
  const isCallback = visit.entries.every(({ place: { step } }) => step.kind === 'call' && step.trigger);
  return {
    severity: !test && isCallback && visit.depth > MOST_HELPERS + 1 ? 'low' : 'high',
    title: (place) =>
      `${place} reports a cancellation ${test ? `when ${describeCondition(test)}` : 'that nobody asked for'}`,
    experience:
      `The tool ${step.kind === 'exit' ? 'returns nothing' : 'throws a cancellation'}, though nobody cancelled. ` +
      'The caller is told that the user stopped the call, and never learns what went wrong.',
    ...whereabouts(visit, at),
    locations: [at, ...(test ? [test.at] : [])],
  };
}
