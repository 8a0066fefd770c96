import type { Alignment } from '../../../diagram/align.ts';
import type { Participant } from '../../../diagram/sequence.ts';
import type { PageBlock, PageItem, PageMessage, PageSequence } from '../../page-data.ts';

export interface StepRow {
  kind: 'step';
  depth: number;
  /** `5`, or `5.2` inside the folded step 5. */
  number: string;
  message: PageMessage;
  /** The steps that this one is folded into, outermost first. */
  holders: PageMessage[];
  /** The labels of the branches around it, outermost first. */
  branches: string[];
  isOpen: boolean;
}

export interface FrameRow {
  kind: 'start' | 'arm' | 'end';
  depth: number;
  frame: PageBlock['kind'] | 'fold';
  label?: string;
}

/** Keeps a side level with the diagram beside it. */
export interface BlankRow {
  kind: 'blank';
  depth: number;
}

/** One line of a drawn diagram. `depth` counts the frames around it. */
export type Row = StepRow | FrameRow | BlankRow;

export function rowsOf(sequence: PageSequence, isOpen: (number: string) => boolean): Row[] {
  function draw(item: PageItem, depth: number, holders: PageMessage[], branches: string[]): Row[] {
    if (item.kind !== 'message') {
      const arms = item.arms.flatMap(({ label, items }, index): Row[] => [
        { kind: index === 0 ? 'start' : 'arm', depth, frame: item.kind, label },
        ...items.flatMap((inner) => draw(inner, depth + 1, holders, [...branches, label])),
      ]);
      return [...arms, { kind: 'end', depth, frame: item.kind }];
    }
    const number = numberOf([...holders, item]);
    const part = isOpen(number) ? item.folded : undefined;
    const step: Row = { kind: 'step', depth, number, message: item, holders, branches, isOpen: part !== undefined };
    if (!part) return [step];
    return [
      step,
      { kind: 'start', depth, frame: 'fold', label: `Inside step ${number}` },
      ...part.items.flatMap((inner) => draw(inner, depth + 1, [...holders, item], branches)),
      { kind: 'end', depth, frame: 'fold' },
    ];
  }
  return sequence.items.flatMap((item) => draw(item, 0, [], []));
}

export const numberOf = (trail: PageMessage[]): string => trail.map(({ number }) => number).join('.');

export const stepsOf = (rows: Row[]): StepRow[] => rows.filter((row) => row.kind === 'step');

/** An opened part may bring roles that the diagram lacked. Each goes after the role that it follows in the part. */
export function lanesOf(sequence: PageSequence, rows: Row[]): Participant[] {
  const lanes = [...sequence.participants];
  for (const { isOpen, message } of stepsOf(rows)) {
    let place = 0;
    for (const participant of (isOpen && message.folded?.participants) || []) {
      const index = lanes.findIndex(({ role }) => role === participant.role);
      if (index < 0) lanes.splice(place, 0, participant);
      place = (index < 0 ? place : index) + 1;
    }
  }
  return lanes;
}

/** Pads the shorter side before each shared step, so that shared steps stand on one line. */
export function levelled(left: Row[], right: Row[], { rows }: Alignment): [Row[], Row[]] {
  const sides: [Row[], Row[]] = [[...left], [...right]];
  for (const pair of rows) {
    if (!pair.left || !pair.right) continue;
    const [a, b] = [indexOf(sides[0], pair.left.number), indexOf(sides[1], pair.right.number)];
    if (a < b) pad(sides[0], a, b - a);
    else pad(sides[1], b, a - b);
  }
  const length = Math.max(sides[0].length, sides[1].length);
  for (const side of sides) pad(side, side.length, length - side.length);
  return sides;
}

const indexOf = (rows: Row[], number: number): number =>
  rows.findIndex((row) => row.kind === 'step' && row.number === `${number}`);

function pad(rows: Row[], before: number, count: number): void {
  // A frame's label stays with the step under it.
  const at = rows.findLastIndex(({ kind }, index) => index < before && kind !== 'start') + 1;
  rows.splice(at, 0, ...Array<Row>(count).fill({ kind: 'blank', depth: rows[at]?.depth ?? 0 }));
}
