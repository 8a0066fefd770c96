import { CAUGHT, type EffectKind, type Outcome } from '../model/flow.ts';
import { isBlockingPrompt, type Route } from '../model/route.ts';
import { NOT_AWAITED, STOP } from './leaf-message.ts';
import { type Item, type Message, messagesOf, type Sequence } from './sequence.ts';
import { describeOutcome } from './wording.ts';
import { capitalise, clip, count, distinct, knownText, listed } from './words.ts';

const RESULTS_SHOWN = 3;

/** Replies that follow no error come first. Guards stand early in the source, so of those the last is the usual one. */
function usualFirst(outcomes: Route['outcomes']): Route['outcomes'] {
  const oddness = ({ conditions, text: words }: Route['outcomes'][number]): number =>
    Number(conditions.some(({ text, holds }) => text === CAUGHT && holds) || !knownText(words));
  return outcomes.toReversed().sort((a, b) => oddness(a) - oddness(b));
}

function told({ outcomes }: Route): string[] {
  const textsOf = (...kinds: Outcome['kind'][]): string[] =>
    distinct(usualFirst(outcomes.filter(({ kind }) => kinds.includes(kind))).map((each) => describeOutcome(each, 76)));
  const [results, errors] = [textsOf('result'), textsOf('error')];
  const lines = [
    ...(results.length > RESULTS_SHOWN
      ? [...results.slice(0, RESULTS_SHOWN - 1), `one of ${results.length - RESULTS_SHOWN + 1} other successes`]
      : results),
    ...(errors.length > (results.length > 0 ? 1 : 2) ? [`one of ${errors.length} errors`] : errors),
    ...textsOf('cancellation', 'nothing'),
  ];
  return lines.length > 0
    ? lines.map((line, index) => (index > 0 ? `or ${line}` : capitalise(line)))
    : ['No reply was found'];
}

function waiting({ verdict, effects, unresolved }: Route, quiet: string): string {
  const { length } = effects.filter(isBlockingPrompt);
  const prompts = length > 1 ? `${length} possible prompts` : '1 prompt';
  const awaited = unresolved.filter(({ wait }) => wait === 'blocks').length;
  const doubt = awaited > 0 && `${count(awaited, 'call')} not resolved`;
  if (verdict === 'never-waits') return quiet;
  if (verdict === 'not-known') return `Whether it waits is not known (${doubt || 'the analysis reached a limit'})`;
  return `It ${verdict === 'waits' ? 'waits' : 'can wait'} on a person (${prompts}${doubt ? `; ${doubt}` : ''})`;
}

const CHANGES: Partial<Record<EffectKind, string>> = {
  process: 'run processes',
  file: 'change files',
  setting: 'write settings',
  storage: 'store state',
};
const NO_CHANGE = 'No process, file change or stored setting was found';

function canChange({ effects }: Route): string {
  const changes = effects.filter(({ kind }) => kind in CHANGES);
  const kinds = Object.entries(CHANGES).flatMap(([kind, words]) =>
    changes.some((each) => each.kind === kind) ? words : [],
  );
  if (kinds.length === 0) return NO_CHANGE;
  return `It can ${listed(kinds)}${changes.some(({ wait }) => wait === 'detached') ? ', even after it replies' : ''}`;
}

/** What any call of a tool can come to. The overview draws the replies, so its ending only counts them. */
export function overviewEnding(route: Route): Sequence['ending'] {
  const size = (kind: Outcome['kind']): number =>
    distinct(route.outcomes.filter((each) => each.kind === kind).map(({ text }) => text)).length;
  const kinds = [
    size('result') > 0 && count(size('result'), 'success', 'successes'),
    size('error') > 0 && count(size('error'), 'error'),
    size('cancellation') + size('nothing') > 0 && 'a cancellation',
  ].filter((kind) => kind !== false);
  return {
    told: size('result') + size('error') > 1 ? [`One of ${listed(kinds, 3, 'or')}`] : [told(route).join(' ')],
    happened: [waiting(route, 'It never waits on extension UI'), canChange(route)],
  };
}

const STEPS_NAMED = 4;

/** What one scenario comes to: the steps of its diagram that change something, and the gaps that it passes. */
function happened(route: Route, items: Item[]): string[] {
  const messages = messagesOf(items);
  const isStopped = messages.some(({ text }) => text === STOP);
  // What comes before an approval only looks around.
  const approved = messages.find(({ style }) => style === 'approval')?.number ?? 0;
  const changes = messages.filter((each) => each.changes && !each.waits && each.number > approved);
  const named =
    changes.length > STEPS_NAMED && changes.some(({ labelled }) => labelled)
      ? changes.filter(({ labelled }) => labelled)
      : changes;
  const verb = (step: Message): string =>
    isStopped && (step.abandoned || step.text.endsWith(NOT_AWAITED))
      ? 'Not stopped'
      : items.includes(step)
        ? 'Steps taken'
        : 'Possible steps';
  const steps = distinct(named.map(verb)).map((each) => {
    const texts = distinct(
      named
        .filter((step) => verb(step) === each)
        .map(({ text }) => clip(text.replace(/ \(not awaited\)|, and \d+ more steps?$/g, ''), 64)),
    );
    return `${each}: ${texts.slice(0, STEPS_NAMED).join('; ')}${texts.length > STEPS_NAMED ? '; and more' : ''}`;
  });
  const gaps = distinct(messages.filter(({ key }) => key.startsWith('gap ')).map(({ text }) => text));
  const isTold = steps.length > 0 || messages.some(({ labelled }) => labelled);
  const isAskedFirst = messages.some(({ style, abandoned }) => style === 'prompt' && abandoned);
  const quiet = isAskedFirst ? 'It waits on a person before Stop' : 'No wait in this story';
  return [waiting(route, quiet), ...(isTold ? steps : [canChange(route)]), ...gaps];
}

export const storyEnding = (route: Route, items: Item[]): Sequence['ending'] => ({
  told: told(route),
  happened: happened(route, items),
});
