import type { VNode } from 'preact';
import { align, type Difference } from '../../../diagram/align.ts';
import type { Participant } from '../../../diagram/sequence.ts';
import type { PageRoute, PageSequence } from '../../page-data.ts';
import { lanesOf, levelled, type Row, rowsOf, stepsOf } from '../sequence/rows.ts';

/** Something that can be drawn: a route in a state, or an ideal flow, which has no route. */
export interface Subject {
  title: string;
  route?: PageRoute;
  /** Goes above the diagrams. */
  foreword?: VNode;
  sequence: PageSequence;
}

export interface Side extends Subject {
  /** Goes before a step's number in the address: nothing on the left, `b` beside it. */
  key: string;
  rows: Row[];
  lanes: Participant[];
  /** By step number, how it differs from the other side. */
  differing: Map<string, Difference>;
}

export function sidesOf(first: Subject, second: Subject | undefined, open: Set<string>): Side[] {
  function sideOf(subject: Subject, key: string): Side {
    const rows = rowsOf(subject.sequence, (number) => open.has(key + number));
    return { ...subject, key, rows, lanes: lanesOf(subject.sequence, rows), differing: new Map() };
  }
  if (!second) return [sideOf(first, '')];
  const [left, right] = [sideOf(first, ''), sideOf(second, 'b')];
  const alignment = align(left.sequence, right.sequence);
  const [leftRows, rightRows] = levelled(left.rows, right.rows, alignment);
  const differences = (rows: Row[], side: 'left' | 'right'): Side['differing'] =>
    new Map(
      stepsOf(rows).flatMap(({ number, holders, message }) => {
        const difference = alignment.differenceOf[side]([...holders, message]);
        return difference ? [[number, difference] as const] : [];
      }),
    );
  return [
    { ...left, rows: leftRows, differing: differences(leftRows, 'left') },
    { ...right, rows: rightRows, differing: differences(rightRows, 'right') },
  ];
}
