import { diffArrays } from 'diff';
import { type Message, messagesOf, type Sequence } from './sequence.ts';

/** A row with both sides is a step that the diagrams share. */
export interface AlignedRow {
  left?: Message;
  right?: Message;
}

export interface Alignment {
  rows: AlignedRow[];
  /** Numbers of the messages that only one side has. */
  onlyLeft: Set<number>;
  onlyRight: Set<number>;
}

/** A traced step and an ideal one share no source line and no words. They are alike where they play the same part. */
function partPlayed({ from, to, style, key }: Message): string {
  if (to === 'agent') return 'reply';
  if (style === 'request' && from === 'host') return 'run';
  return from === to ? key : `${style} ${from} ${to}`;
}

/** Pairs the steps of two diagrams, keeping their order. */
export function align(a: Sequence, b: Sequence): Alignment {
  const [left, right] = [messagesOf(a.items), messagesOf(b.items)];
  const isTraced = (messages: Message[]): boolean => messages.some(({ at }) => at);
  const keyOf =
    isTraced(left) === isTraced(right)
      ? ({ style, from, to, text }: Message): string => `${style} ${from} ${to} ${text}`
      : partPlayed;
  const changes = diffArrays(left.map(keyOf), right.map(keyOf));
  const rows = changes.flatMap(({ added, removed, value }) =>
    value.map((): AlignedRow => ({ ...(!added && { left: left.shift() }), ...(!removed && { right: right.shift() }) })),
  );
  return {
    rows,
    onlyLeft: new Set(rows.flatMap((row) => (row.left && !row.right ? [row.left.number] : []))),
    onlyRight: new Set(rows.flatMap((row) => (row.right && !row.left ? [row.right.number] : []))),
  };
}
