import { allSteps, type Condition, type Flow, type Flows, factOf, type Step, type TryStep } from '../../model/flow.ts';
import { type Check, checksOf, negated, type Test } from '../../model/test.ts';
import { followsPrompt } from '../../summary/all-paths.ts';
import { remembered } from '../../summary/collections.ts';
import type { Guard } from '../../summary/guards.ts';
import { type Place, stepsOfKind } from '../../summary/places.ts';
import type { Visit } from '../../summary/visits.ts';

/** The `name` of what VS Code and an `AbortSignal` throw. */
const ERROR_NAMES: unknown[] = ['Canceled', 'AbortError'];

function testOf({ test, text, holds }: Condition): Test {
  const tree = test ?? { kind: 'truthy', code: text };
  return holds ? tree : negated(tree);
}

function readsCancellation(check: Check): boolean {
  if (check.kind === 'truthy') return check.is === 'cancellation' || check.name === 'aborted';
  if (check.kind !== 'compare' || check.is === 'input') return false;
  return check.operator === 'instanceof'
    ? check.other.split('.').at(-1) === 'CancellationError'
    : check.is === 'cancellation' || ERROR_NAMES.includes(check.value);
}

const isCall = (check: Check): boolean => check.kind === 'truthy' && check.code.endsWith(')');

const affirmed = (condition: Condition): Check[] => checksOf(testOf(condition)).filter(({ not }) => !not);

/** The test shows that somebody did cancel: it reads a token or a signal, or finds an error to be a cancellation. */
export const showsCancellation = ({ condition }: Guard): boolean =>
  affirmed(condition).some((check) => condition.about === 'cancellation' || readsCancellation(check));

/** The test finds the value that a listener of a token gives. */
const findsSentinel = (flow: Flow, { condition }: Guard): boolean =>
  stepsOfKind([flow], 'note').some(
    (note) =>
      factOf(note) === 'means-cancelled' &&
      affirmed(condition).some((check) => check.kind === 'compare' && [check.code, check.other].includes(note.name)),
  );

/** Flows do not show what a helper that tests an error looks for. Where a cancellation can be caught, it is that. */
const asksHelper = ({ condition }: Guard): boolean => condition.about === 'error' && affirmed(condition).some(isCall);

const usesToken = (step: Step): boolean =>
  step.kind === 'note' ? step.fact === 'uses-token' : 'passesToken' in step && step.passesToken === true;

/** Code outside the extension that is given the token can throw a cancellation, which the flows show as any error. */
const canCatchCancellation = ({ steps, handler }: TryStep): boolean =>
  handler.catches.some(({ kind }) => kind === 'cancellation') || allSteps(steps).some(usesToken);

/** Whether a place is reached only once somebody has cancelled, by the tests of its own function. */
export function followsCancellation({ flow, guards, handling }: Place): boolean {
  const all = [...guards.values()];
  return (
    all.some((guard) => showsCancellation(guard) || findsSentinel(flow, guard)) ||
    (all.some(asksHelper) && handling.some(canCatchCancellation))
  );
}

/** The events by which a token, a signal or a prompt tells that it was cancelled or left. */
const CANCELLING_EVENTS = new Set([
  'onCancellationRequested',
  'a token of its own',
  'abort',
  'onDidHide',
  'onDidDispose',
  'onDidTriggerButton',
  'onDidTriggerItemButton',
]);

export const isCancellingCall = (step: Step): boolean =>
  step.kind === 'call' && CANCELLING_EVENTS.has(step.trigger ?? '');

/** A token that the extension implements itself has no such event. Its listeners do nothing but reject a promise. */
export const listensToOwnToken = ({ flow, entries }: Visit): boolean =>
  flow.steps.length > 0 &&
  flow.steps.every(({ kind }) => kind === 'outcome') &&
  entries.every(({ place: { step } }) => step.kind === 'call' && (step.trigger ?? 'an event') === 'an event');

const listeningFiles = remembered((flows: Flows) => {
  const listeners = stepsOfKind(Object.values(flows), 'call').filter(isCancellingCall);
  // A listener that only sets a flag is left out of the flow, and leaves this note.
  const notes = stepsOfKind(Object.values(flows), 'note').filter(
    ({ fact, name }) => fact === 'uses-token' && name.includes('.onCancellationRequested('),
  );
  return new Set([...listeners, ...notes].map(({ at }) => at.file));
});

/** The nearest test finds a stored flag set. Flows do not show who sets it: a listener or a prompt nearby is taken to. */
export function readsKeptCancellation(flows: Flows, place: Place): boolean {
  const { condition } = [...place.guards.values()].at(-1) ?? {};
  const isFlag = (check: Check) =>
    check.kind === 'truthy' && !isCall(check) && (!check.from || check.name !== undefined);
  return (
    condition?.about === 'other' &&
    affirmed(condition).some(isFlag) &&
    (listeningFiles(flows).has(condition.at.file) || followsPrompt(flows, place))
  );
}
