import type { VNode } from 'preact';
import type { Side } from '../flow/sides.ts';
import { Icon } from '../parts/icon.tsx';
import { stepsOf } from './rows.ts';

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
      {sides.some(({ differing }) => differing.size > 0) && (
        <li>
          <b>≠</b> Only on this side
        </li>
      )}
    </ul>
  );
}
