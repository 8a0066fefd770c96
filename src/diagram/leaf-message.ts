import type { Outcome } from '../model/flow.ts';
import { does, type Leaf } from './outline.ts';
import type { Message } from './sequence.ts';
import {
  CURATED,
  describeEffect,
  describeOutcome,
  describeUnresolved,
  gapTitle,
  isTitledByProfile,
  UNRESOLVED_WORDS,
} from './wording.ts';
import { capitalise, clip, distinct, listed, plainText } from './words.ts';

export type Wording = Pick<Message, 'from' | 'to' | 'text' | 'style' | 'waits' | 'modal'>;

export const STOP = 'Press Stop';
export const NOT_AWAITED = ' (not awaited)';

const KIND_WORDS: Record<Outcome['kind'], string> = {
  result: 'success',
  error: 'error',
  cancellation: 'cancellation',
  nothing: 'cancellation',
};

const say = (from: string, to: string, style: Message['style'], text: string, waits = false): Wording => ({
  from,
  to,
  style,
  text,
  waits,
});

function effect({ event, extension, wait, label }: Leaf & { event: { kind: 'effect' } }): Wording {
  const described = describeEffect({ ...event, kind: event.effect });
  const loose = wait === 'detached' ? NOT_AWAITED : wait === 'bounded' ? ' (with a time limit)' : '';
  if (event.effect === 'ui') {
    const text = label ? `${label} (${event.widget ?? event.target})` : described;
    const asker = event.byHost ? 'vscode' : extension;
    if (wait === 'blocks') return say(asker, 'user', 'prompt', text, true);
    return say(asker, 'user', 'notice', (label ?? described) + loose);
  }
  const text = (label ?? described) + loose;
  if (event.effect === 'tool') return say(extension, 'host', 'request', described + loose);
  if (event.effect === 'process') return say(extension, 'process', 'action', text);
  return event.servedBy ? say(extension, event.servedBy, 'request', text) : say(extension, extension, 'action', text);
}

/** One leaf as a message. `caller` is the role that called the tool in which it lies. */
export function wordLeaf(leaf: Leaf, caller: string): Wording {
  const { event, extension, label, wait } = leaf;
  switch (event.kind) {
    case 'effect':
      return effect({ ...leaf, event });
    case 'approval': {
      const titles = event.titles.map((title) => `“${clip(plainText(title), 60)}”`);
      const text = `${titles[0] ?? `Allow ${event.tool}?`}${event.asks === 'always' ? '' : ' (in some cases)'}`;
      return { ...say('host', 'user', 'approval', text, wait === 'blocks'), ...(event.modal && { modal: true }) };
    }
    case 'start':
      return say('host', extension, 'request', event.asked ? 'Run the tool' : 'Run the tool, without asking');
    case 'reply': {
      const kinds = distinct(event.outcomes.map(({ kind }) => KIND_WORDS[kind]))
        .sort()
        .reverse();
      const text = capitalise(listed(kinds, 3, 'or') || 'no reply');
      const style = kinds.includes('success') ? 'reply' : 'failure';
      return say('host', caller, style, caller === 'agent' ? text : `${text} from ${event.tool}`);
    }
    case 'outcome':
      if (event.mayBeCaught)
        return say(extension, extension, 'failure', `To the catch below: ${describeOutcome(event.outcome, 56)}`);
      return say(
        extension,
        'host',
        event.outcome.kind === 'result' ? 'reply' : 'failure',
        describeOutcome(event.outcome, 56),
      );
    case 'unresolved':
      return say(
        extension,
        extension,
        'unresolved',
        event.reason === 'cut' ? UNRESOLVED_WORDS.cut : describeUnresolved(event),
      );
    case 'cancelled':
      return say('user', 'host', 'request', STOP);
    case 'handoff':
      return say(extension, event.to, 'request', label ?? `Call \`${event.symbol.split('.').at(-1)}\``);
    case 'label':
      return say(
        extension,
        does(leaf, 'process') ? 'process' : extension,
        'action',
        `${label}${wait === 'detached' ? NOT_AWAITED : ''}`,
      );
    case 'gap': {
      const title = clip(gapTitle(event.finding).replaceAll('`', ''), 110);
      const mark = isTitledByProfile(event.finding) ? ` ${CURATED}` : '';
      return say(extension, extension, 'failure', `GAP ${event.number} · ${title}${mark}`);
    }
  }
}
