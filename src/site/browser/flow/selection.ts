import { isSameLine } from '../../../diagram/places.ts';
import type { Fact, PageMessage, PageRoute } from '../../page-data.ts';
import type { Address } from '../address.ts';
import type { Page } from '../page.ts';
import { findStep } from '../sequence/find-step.ts';
import { numberOf, type StepRow, stepsOf } from '../sequence/rows.ts';
import { type Side, type Subject, sidesOf } from './sides.ts';

export interface Selection {
  step?: { side: Side; row: StepRow };
  /** What a search or a list of prompts led to. Its step is selected too, where the diagram draws it. */
  fact?: Fact;
  select(side: Side, row: StepRow): string;
  toggle(side: Side, row: StepRow): string;
  cleared: string;
}

/** The part of an address that belongs to one diagram, and means nothing in another. */
export const NO_SELECTION: Address = { open: undefined, step: undefined, effect: undefined, gap: undefined };

function standsFor({ effects, at, waits, style }: PageMessage, fact: Fact): boolean {
  if (fact.kind === 'outcome') return (style === 'reply' || style === 'failure') && isSameLine(at, fact.at);
  if (fact.kind === 'unresolved') return style === 'unresolved' && isSameLine(at, fact.at);
  return effects.includes(fact.id) && (fact.kind !== 'ui' || fact.blocks === waits);
}

export const factsOf = (message: PageMessage | undefined, route: PageRoute | undefined): Fact[] =>
  route?.facts.filter((fact) => message && standsFor(message, fact)) ?? [];

/** The step that shows a fact or a gap, however deeply it is folded. */
function stepFor({ sequence }: Subject, fact?: Fact, gap?: string): string | undefined {
  const isShown = (message: PageMessage): boolean =>
    fact ? standsFor(message, fact) : gap !== undefined && message.findings.includes(gap);
  const trail = findStep(sequence, (message) => isShown(message) && !message.folded) ?? findStep(sequence, isShown);
  return trail && numberOf(trail);
}

const holdersOf = (id: string): string[] => [...id.matchAll(/\./g)].map(({ index }) => id.slice(0, index));

/** Works out from the address which steps are open and which is selected. */
export function arrange({ address, change }: Page, first: Subject, second?: Subject): [Side[], Selection] {
  const named = first.route?.facts.filter(({ id }) => id === address.effect) ?? [];
  const fact = named.find(({ blocks }) => blocks) ?? named[0];
  const selected = address.step ?? (fact || address.gap ? stepFor(first, fact, address.gap) : undefined);
  const open = new Set([...(address.open?.split('_') ?? []), ...holdersOf(selected ?? '')]);
  const sides = sidesOf(first, second, open);
  const link = (opened: Iterable<string>, step?: string): string =>
    change({ ...NO_SELECTION, open: [...opened].join('_'), step });

  function toggle({ key }: Side, { number, isOpen }: StepRow): string {
    const id = key + number;
    const isInside = (other: string): boolean => other.startsWith(`${id}.`);
    if (!isOpen) return link([...open, id], selected);
    const stillOpen = [...open].filter((other) => other !== id && !isInside(other));
    return link(stillOpen, selected && isInside(selected) ? id : selected);
  }

  const steps = sides.flatMap((side) => stepsOf(side.rows).map((row) => ({ side, row })));
  const step = steps.find(({ side, row }) => side.key + row.number === selected);
  return [
    sides,
    { step, fact, toggle, select: ({ key }, { number }) => link(open, key + number), cleared: link(open) },
  ];
}
