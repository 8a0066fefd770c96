import { diffArrays } from 'diff';
import { type Message, messagesOf, type Sequence } from './sequence.ts';

/** A row with both sides is a step that the diagrams share. */
export interface AlignedRow {
  left?: Message;
  right?: Message;
}

/** `only`: the other diagram draws none of the step's code, in any fold. `inside`: it differs in what it folds. */
export type Difference = 'only' | 'inside';

export interface Alignment {
  rows: AlignedRow[];
  /** How a step of each side differs, if it does. A folded step is judged with the steps that hold it, outermost first. */
  differenceOf: Record<'left' | 'right', (trail: Message[]) => Difference | undefined>;
}

/** A traced step and an ideal one share no source line and no words. They are alike where they play the same part. */
function partPlayed({ from, to, style, key }: Message): string {
  if (to === 'agent') return 'reply';
  if (style === 'request' && from === 'host') return 'run';
  return from === to ? key : `${style} ${from} ${to}`;
}

/** The code behind a step, and behind all that it folds. A group is only its members. */
const codeOf = ({ key, folded }: Message): string[] => [
  ...(key.startsWith('group ') ? [] : [key]),
  ...messagesOf(folded?.items ?? []).flatMap(codeOf),
];

function paired(left: Message[], right: Message[], areAlike: (a: Message, b: Message) => boolean): AlignedRow[] {
  const [lefts, rights] = [left.values(), right.values()];
  return diffArrays(left, right, { comparator: areAlike }).flatMap(({ added, removed, value }) =>
    value.map(
      (): AlignedRow => ({
        ...(!added && { left: lefts.next().value }),
        ...(!removed && { right: rights.next().value }),
      }),
    ),
  );
}

function byPart(left: Message[], right: Message[]): Alignment {
  const rows = paired(left, right, (a, b) => partPlayed(a) === partPlayed(b));
  const alone = new Set(rows.flatMap((row) => (row.left && row.right ? [] : [row.left ?? row.right])));
  const differenceOf = ([step, inner]: Message[]): Difference | undefined =>
    !inner && alone.has(step) ? 'only' : undefined;
  return { rows, differenceOf: { left: differenceOf, right: differenceOf } };
}

function byCode(left: Message[], right: Message[]): Alignment {
  const code = new Map([...left, ...right].map((message) => [message, new Set(codeOf(message))]));
  const rows = paired(left, right, (a, b) => [...(code.get(a) ?? [])].some((key) => code.get(b)?.has(key)));
  const against = (others: Message[], side: 'left' | 'right'): Alignment['differenceOf']['left'] => {
    const theirs = new Set(others.flatMap(codeOf));
    return (trail) => {
      const step = trail.at(-1) as Message;
      const own = codeOf(step);
      if (!own.some((key) => theirs.has(key))) return 'only';
      const partner = rows.find((row) => row[side] === step)?.[side === 'left' ? 'right' : 'left'];
      const lacks = !!step.folded && !!partner && codeOf(partner).some((key) => !own.includes(key));
      return lacks || own.some((key) => !theirs.has(key)) ? 'inside' : undefined;
    };
  };
  return { rows, differenceOf: { left: against(right, 'left'), right: against(left, 'right') } };
}

/** Pairs the steps of two diagrams, keeping their order. Traced steps are compared by their code, never by their words. */
export function align(a: Sequence, b: Sequence): Alignment {
  const [left, right] = [messagesOf(a.items), messagesOf(b.items)];
  const isTraced = (messages: Message[]): boolean => messages.some(({ at }) => at);
  return isTraced(left) === isTraced(right) ? byCode(left, right) : byPart(left, right);
}
