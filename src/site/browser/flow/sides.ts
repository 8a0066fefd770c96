import type { VNode } from 'preact';
import { align } from '../../../diagram/align.ts';
import type { Participant } from '../../../diagram/sequence.ts';
import type { PageRoute, PageSequence } from '../../page-data.ts';
import { lanesOf, levelled, type Row, rowsOf } from '../sequence/rows.ts';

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
  /** Numbers of the steps that the other side lacks. */
  differing: Set<number>;
}

export function sidesOf(first: Subject, second: Subject | undefined, open: Set<string>): Side[] {
  function sideOf(subject: Subject, key: string): Side {
    const rows = rowsOf(subject.sequence, (number) => open.has(key + number));
    return { ...subject, key, rows, lanes: lanesOf(subject.sequence, rows), differing: new Set() };
  }
  if (!second) return [sideOf(first, '')];
  const [left, right] = [sideOf(first, ''), sideOf(second, 'b')];
  const alignment = align(left.sequence, right.sequence);
  const [leftRows, rightRows] = levelled(left.rows, right.rows, alignment);
  return [
    { ...left, rows: leftRows, differing: alignment.onlyLeft },
    { ...right, rows: rightRows, differing: alignment.onlyRight },
  ];
}
