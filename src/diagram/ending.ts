import type { Outcome } from '../model/flow.ts';
import { type Effect, isBlockingPrompt, type Route } from '../model/route.ts';
import type { Sequence } from './sequence.ts';
import { describeEffect, describeOutcome } from './wording.ts';
import { clip, count, distinct, listed } from './words.ts';

const SHOWN: Record<Outcome['kind'], number> = { result: 3, error: 1, cancellation: 1, nothing: 1 };

function told({ outcomes }: Route): string[] {
  const lines = Object.entries(SHOWN).flatMap(([kind, limit]) => {
    const texts = distinct(outcomes.filter((each) => each.kind === kind).map((each) => describeOutcome(each, 76)));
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

function changes(effects: Effect[]): string[] {
  const kinds = [['setting', 'storage'], ['file'], ['process']];
  return kinds.flatMap((some) => {
    const texts = distinct(
      effects.filter(({ kind }) => some.includes(kind)).map((each) => clip(describeEffect(each), 44)),
    );
    return texts.length > 0
      ? `It can ${listed(
          texts.map((text) => text.charAt(0).toLowerCase() + text.slice(1)),
          2,
        )}`
      : [];
  });
}

/** Both halves come from the route: its outcomes, and its effects. `gaps` are those that the diagram passes. */
export function endingOf(route: Route, gaps: string[]): NonNullable<Sequence['ending']> {
  const awaited = changes(route.effects.filter(({ wait }) => wait !== 'detached'));
  const loose = route.effects.some(({ wait, kind }) => wait === 'detached' && kind !== 'ui');
  const nothing = loose ? 'No awaited change was found' : 'No process, file change or stored setting was found';
  return {
    told: told(route),
    happened: [
      waiting(route),
      ...(awaited.length > 0 ? awaited : [nothing]),
      ...(loose ? ['Some work is not awaited, and can go on after the reply'] : []),
      ...gaps,
    ],
  };
}
