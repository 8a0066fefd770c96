import type { VNode } from 'preact';
import type { Difference } from '../../../diagram/align.ts';
import { messagesOf, type Participant } from '../../../diagram/sequence.ts';
import { count, listed } from '../../../diagram/words.ts';
import type { PageMessage } from '../../page-data.ts';
import { findingsWithIds } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Badge } from '../parts/badges.tsx';
import { Icon } from '../parts/icon.tsx';
import { focusDetails } from '../parts/panel.tsx';
import { Marked } from '../parts/prose.tsx';
import type { StepRow } from './rows.ts';

/** Says what kind of step this is, and what auto-approval does to it. */
export function StepTag({
  message,
}: {
  message: Pick<PageMessage, 'style' | 'waits' | 'modal' | 'tag'>;
}): VNode | null {
  const { isAuto } = usePage();
  const { style, waits, modal, tag } = message;
  if (!tag) return null;
  const words = tag
    .toLowerCase()
    .replace(/^./, (first) => first.toUpperCase())
    .replace('vs code', 'VS Code')
    .replace(/\bui\b/, 'UI');
  if (style === 'approval') {
    return (
      <Badge tone={isAuto && !modal ? 'grey' : 'blue'} icon="shield">
        {isAuto ? `${words}: ${modal ? 'remains' : 'goes away'}` : words}
      </Badge>
    );
  }
  return (
    <Badge tone={waits ? 'amber' : 'grey'} icon={waits ? 'stop' : 'question'}>
      {isAuto && waits ? `${words}: remains` : words}
    </Badge>
  );
}

/** A step that opens low in the window moves up, so that what it holds can be seen. */
function makeRoom({ currentTarget: link }: { currentTarget: HTMLElement }): void {
  requestAnimationFrame(() => {
    if (link.getBoundingClientRect().top > innerHeight * 0.6) link.scrollIntoView({ block: 'center' });
  });
}

export const DIFFERENCES: Record<Difference, { mark: string; words: string }> = {
  only: { mark: '≠', words: 'Only on this side' },
  inside: { mark: '≈', words: 'Differs inside' },
};

export interface StepProps {
  row: StepRow;
  lanes: Participant[];
  isSelected: boolean;
  differs?: Difference;
  select: string;
  toggle: string;
}

export function Step({ row, lanes, isSelected, differs, select, toggle }: StepProps): VNode {
  const { data, isAuto, address } = usePage();
  const chosen = data.findings.find(({ id }) => id === address.gap)?.number;
  const { message, number, isOpen } = row;
  const gaps = findingsWithIds(data, message.findings)
    .map((finding) => finding.number)
    .filter((gap) => !message.text.includes(` ${gap} `));
  const [from = 0, to = 0] = [message.from, message.to].map((id) => lanes.findIndex(({ role }) => role === id));
  const direction = from === to ? 'self' : from < to ? 'forward' : 'back';
  const isSkipped = message.style === 'approval' && !message.modal && isAuto;
  const marks = [isSelected && 'selected', differs && 'differs', isSkipped && 'skipped', message.waits && 'waits'];
  const who = from === to ? lanes[from]?.title : `${lanes[from]?.title} to ${lanes[to]?.title}`;
  return (
    <div
      class={['step', direction, message.style, ...marks].filter(Boolean).join(' ')}
      style={{ '--first': Math.min(from, to), '--span': Math.abs(to - from), '--depth': row.depth }}
    >
      <span class="number" aria-hidden="true">
        {differs && <b>{DIFFERENCES[differs].mark}</b>}
        {number.replace(/^.+(\.\d+\.\d+)$/, '.$1')}
      </span>
      <div class="words">
        <div class="label">
          <a class="pick" href={select} aria-current={isSelected || undefined} draggable={false} onClick={focusDetails}>
            <span class="unseen">{`Step ${number}${differs ? `, ${DIFFERENCES[differs].words.toLowerCase()}` : ''}. ${who}: `}</span>
            <StepTag message={message} />
            {message.stage && <Badge tone="violet">{message.stage}</Badge>}
            <span class="text">
              <Marked text={message.text} />
            </span>{' '}
            {gaps.length > 0 && (
              <span class="flag">
                <Icon name="flag" /> <span class="unseen">Gap </span>
                {listed(
                  gaps.toSorted((a, b) => Number(b === chosen) - Number(a === chosen)),
                  3,
                )}
              </span>
            )}
          </a>{' '}
          {message.folded && (
            <a
              class="fold"
              href={toggle}
              aria-expanded={isOpen}
              draggable={false}
              onClick={isOpen ? undefined : makeRoom}
            >
              <Icon name={isOpen ? 'down' : 'right'} />
              {count(messagesOf(message.folded.items).length, 'step')}
              <span class="unseen"> inside step {number}</span>
            </a>
          )}
        </div>
      </div>
      <div class={direction === 'self' ? 'activity' : 'arrow'} />
    </div>
  );
}
