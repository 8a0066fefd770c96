import type { Focus } from './focus.ts';
import { type Wording, wordLeaf } from './leaf-message.ts';
import { isPrompt, type Leaf, Rank } from './outline.ts';
import { capitalise, count, humaniseSymbol, listed } from './words.ts';

const foldTitle = ({ named, symbol }: Focus): string | undefined =>
  named?.label ?? (symbol && capitalise(humaniseSymbol(symbol)));

/** A function's name says less than the wording of a prompt. */
const firstPrompt = ({ named }: Focus, [first]: Leaf[]): string | undefined =>
  named?.label ?? (first && wordLeaf(first, 'agent').text);

export function partTitle(found: Focus, leaves: Leaf[]): string {
  const first = firstPrompt(found, leaves.filter(isPrompt));
  if (!first) return foldTitle(found) ?? 'Several steps';
  const more = leaves.filter(isPrompt).length - 1;
  return first === found.named?.label || more === 0 ? first : `${first} and ${count(more, 'more prompt')}`;
}

/** Several leaves as one message. Whatever else it leaves out, it says that the call waits, or that it is not known. */
export function wordFold(found: Focus, leaves: Leaf[], isWizard: boolean): Wording {
  const prompts = leaves.filter(isPrompt);
  const approvals = leaves.filter(({ event, wait }) => event.kind === 'approval' && wait === 'blocks');
  const unknown = leaves.filter(({ event, wait }) => event.kind === 'unresolved' && wait === 'blocks');
  const [first] = [...prompts, ...approvals, ...unknown, ...leaves];
  if (!first) throw new Error('A folded step stands for nothing.');
  const from = first.extension;
  const title = foldTitle(found);
  const titled = (detail: string): string => (title ? `${title} (${detail})` : capitalise(detail));
  const counts = [
    approvals.length > 0 && count(approvals.length, 'Chat approval'),
    unknown.length > 0 && `${count(unknown.length, 'call')} not resolved`,
  ].filter((part) => part !== false);

  if (prompts.length > 0) {
    const more = prompts.length > 1 && `${isWizard ? 'a wizard of up to' : 'up to'} ${prompts.length} prompts`;
    const detail = listed([...(more ? [more] : []), ...counts]);
    return {
      from,
      to: 'user',
      style: 'prompt',
      waits: true,
      text: `${firstPrompt(found, prompts)}${detail && ` (${detail})`}`,
    };
  }
  if (approvals.length > 0)
    return { from: 'host', to: 'user', style: 'approval', waits: true, text: titled(listed(counts)) };
  if (unknown.length > 0) return { from, to: from, style: 'unresolved', waits: false, text: titled(listed(counts)) };

  if (found.node.kind === 'call' && found.node.lead) return wordLeaf(found.node.lead, from);
  // Where a result or a labelled step is among them, its words stand for the rest.
  const told = leaves.filter(({ rank }) => rank === Rank.story);
  if (told[0]) {
    const isChoice = told.every(({ event }) => event.kind === 'outcome');
    const wording = wordLeaf(
      told.find(
        ({ label, event }) => label || (isChoice && event.kind === 'outcome' && event.outcome.kind === 'result'),
      ) ?? told[0],
      from,
    );
    if (told.length === 1) return wording;
    const text = isChoice
      ? `One of ${told.length} replies, such as ${wording.text}`
      : `${wording.text}, and ${count(told.length - 1, 'more step')}`;
    return { ...wording, text };
  }
  const wording = wordLeaf(first, from);
  return leaves.length > 1
    ? { ...wording, text: `${wording.text}, and ${count(leaves.length - 1, 'more step')}` }
    : wording;
}
