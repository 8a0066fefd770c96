import type { EffectKind, Outcome } from '../model/flow.ts';
import { isBlockingPrompt, type Route } from '../model/route.ts';
import { STOP } from './leaf-message.ts';
import { type Item, type Message, messagesOf } from './sequence.ts';
import { describeOutcome } from './wording.ts';
import { clip, count, distinct, knownText, listed } from './words.ts';

const SHOWN: Record<Outcome['kind'], number> = { result: 3, error: 1, cancellation: 1, nothing: 1 };

export function told({ outcomes }: Route): string[] {
  const lines = Object.entries(SHOWN).flatMap(([kind, limit]) => {
    // Guards that turn a call away come first in the source, so the usual reply is among the last.
    const usualFirst = outcomes
      .filter((each) => each.kind === kind)
      .reverse()
      .sort((a, b) => Number(!knownText(a.text)) - Number(!knownText(b.text)));
    const texts = distinct(usualFirst.map((each) => describeOutcome(each, 76)));
    const rest = texts.length - limit;
    return texts
      .slice(0, limit)
      .map((text, index) => (rest > 0 && index === limit - 1 ? `${text}, or ${count(rest, 'other')}` : text));
  });
  return lines.length > 0 ? lines.map((line, index) => (index > 0 ? `or ${line}` : line)) : ['No reply was found'];
}

function waiting({ verdict, effects, unresolved }: Route): string {
  const prompts = count(effects.filter(isBlockingPrompt).length, 'possible prompt');
  if (verdict === 'waits') return `It waits on a person (${prompts})`;
  if (verdict === 'can-wait') return `It can wait on a person (${prompts})`;
  if (verdict === 'never-waits') return 'It never waits on extension UI';
  return `Whether it waits is not known (${count(unresolved.filter(({ wait }) => wait === 'blocks').length, 'call')} not resolved)`;
}

const CHANGES: Partial<Record<EffectKind, string>> = {
  process: 'run processes',
  file: 'change files',
  setting: 'write settings',
  storage: 'store state',
};
const NO_CHANGE = 'No process, file change or stored setting was found';

/** What any call of a tool can come to. */
export function canHappen(route: Route): string[] {
  const changes = route.effects.filter(({ kind }) => kind in CHANGES);
  const kinds = Object.entries(CHANGES).flatMap(([kind, words]) =>
    changes.some((each) => each.kind === kind) ? words : [],
  );
  return [
    waiting(route),
    kinds.length > 0 ? `It can ${listed(kinds)}` : NO_CHANGE,
    ...(changes.some(({ wait }) => wait === 'detached')
      ? ['Some of that is not awaited, and can go on after the reply']
      : []),
  ];
}

const STEPS_NAMED = 3;

/** What one scenario comes to: the steps of its diagram that change something, and the gaps that it passes. */
export function happened(route: Route, items: Item[]): string[] {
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
    isStopped && step.text.endsWith('not awaited)')
      ? 'Not stopped'
      : items.includes(step)
        ? 'Steps taken'
        : 'Possible steps';
  const steps = distinct(named.map(verb)).map((each) => {
    const texts = distinct(
      named
        .filter((step) => verb(step) === each)
        .map(({ text }) => `“${clip(text.replace(' (not awaited)', ''), 64)}”`),
    );
    return `${each}: ${listed(texts, STEPS_NAMED)}`;
  });
  const gaps = distinct(messages.filter(({ key }) => key.startsWith('gap ')).map(({ text }) => text));
  return steps.length > 0 ? [waiting(route), ...steps, ...gaps] : [...canHappen(route), ...gaps];
}
