import type { VNode } from 'preact';
import { distinct } from '../../../diagram/words.ts';
import type { Side } from '../flow/sides.ts';
import { Icon } from '../parts/icon.tsx';
import { stepsOf } from './rows.ts';
import { DIFFERENCES } from './step.tsx';

/** Explains the marks that this diagram uses, and no others. */
export function Legend({ sides }: { sides: Side[] }): VNode {
  const messages = sides.flatMap(({ rows }) => stepsOf(rows)).map(({ message }) => message);
  return (
    <ul class="legend" aria-label="Legend">
      {messages.some(({ style }) => style === 'approval') && (
        <li class="asked">
          <Icon name="shield" /> The Chat host asks
        </li>
      )}
      {messages.some(({ style, waits }) => waits && style !== 'approval') && (
        <li class="shown">
          <Icon name="stop" /> An extension asks
        </li>
      )}
      {messages.some(({ findings }) => findings.length > 0) && (
        <li>
          <span class="flag">
            <Icon name="flag" />
          </span>{' '}
          Gap
        </li>
      )}
      {distinct(sides.flatMap(({ differing }) => [...differing.values()]))
        .sort()
        .reverse()
        .map((difference) => (
          <li key={difference}>
            <b>{DIFFERENCES[difference].mark}</b> {DIFFERENCES[difference].words}
          </li>
        ))}
    </ul>
  );
}
