import type { Canvas } from './canvas.ts';
import type { Wording } from './leaf-message.ts';
import { isPrompt, type Leaf } from './outline.ts';
import { count, listed } from './words.ts';

const awaited = (leaves: Leaf[], kind: Leaf['event']['kind']): number =>
  leaves.filter(({ event, wait }) => event.kind === kind && wait === 'blocks').length;

/**
 * Several leaves in the words of one of them, or under `name`. Whatever else it leaves out, it counts the waits and
 * what was not resolved.
 */
export function wordGroup(
  head: Wording,
  leaves: Leaf[],
  name: string | undefined,
  canvas: Canvas,
): Pick<Wording, 'text'> {
  const asked = leaves.filter(isPrompt);
  const prompts = Math.max(asked.length, canvas.effectIds(asked).length);
  const [approvals, unknown] = [awaited(leaves, 'approval'), awaited(leaves, 'unresolved')];
  const counts = [
    prompts > 1 && `${canvas.isWizard(asked) ? 'a wizard of up to' : 'up to'} ${prompts} prompts`,
    approvals > 0 && count(approvals, 'Chat approval'),
    unknown > 0 && `${count(unknown, 'call')} not resolved`,
  ].filter((part) => part !== false);
  const text = name ?? head.text;
  if (counts.length > 0) return { text: `${text} (${listed(counts)})` };
  if (leaves.every(({ event }) => event.kind === 'outcome'))
    return { text: `${text} or ${count(leaves.length - 1, 'other reply', 'other replies')}` };
  return { text: `${text}, and ${count(leaves.length - 1, 'more step')}` };
}

/** Steps of which a call may take any. */
export const wordWork = (named: string[], size: number): string =>
  `Possible steps: ${[...named, ...(size > named.length ? [`and ${size - named.length} more`] : [])].join('; ')}`;
