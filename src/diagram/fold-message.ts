import type { EffectKind } from '../model/flow.ts';
import type { Focus } from './focus.ts';
import { type Wording, wordLeaf } from './leaf-message.ts';
import { isPrompt, type Leaf } from './outline.ts';
import { capitalise, count, humaniseSymbol, listed } from './words.ts';

const DOES: Partial<Record<EffectKind, string>> = {
  process: 'runs processes',
  setting: 'writes settings',
  storage: 'stores state',
  file: 'changes files',
  command: 'runs commands',
  ui: 'shows notices',
};

const hasEffect = (leaves: Leaf[], kind: string): boolean =>
  leaves.some(({ event }) => event.kind === 'effect' && event.effect === kind);

export const foldTitle = ({ label, symbol }: Focus): string | undefined =>
  label ?? (symbol && capitalise(humaniseSymbol(symbol)));

/** Several leaves as one message. Whatever else it leaves out, it says that the call waits, or that it is not known. */
export function wordFold(found: Focus, leaves: Leaf[], isWizard: boolean): Wording {
  const prompts = leaves.filter(isPrompt);
  const approvals = leaves.filter(({ event, wait }) => event.kind === 'approval' && wait === 'blocks');
  const unknown = leaves.filter(({ event, wait }) => event.kind === 'unresolved' && wait === 'blocks');
  const [first] = [...prompts, ...approvals, ...unknown, ...leaves];
  const from = first?.extension ?? 'host';
  const title = foldTitle(found);
  const titled = (detail: string): string => (title ? `${title} (${detail})` : capitalise(detail));
  const counts = [
    prompts.length > 0 &&
      (isWizard ? `a wizard of up to ${prompts.length} prompts` : `up to ${count(prompts.length, 'prompt')}`),
    approvals.length > 0 && count(approvals.length, 'Chat approval'),
    unknown.length > 0 && `${count(unknown.length, 'call')} not resolved`,
  ].filter((part) => part !== false);

  if (prompts.length > 0) return { from, to: 'user', style: 'prompt', waits: true, text: titled(listed(counts)) };
  if (approvals.length > 0)
    return { from: 'host', to: 'user', style: 'approval', waits: true, text: titled(listed(counts)) };
  if (unknown.length > 0) return { from, to: from, style: 'unresolved', waits: false, text: titled(listed(counts)) };

  if (found.node.kind === 'call' && found.node.lead) {
    const lead = wordLeaf(found.node.lead, from);
    return lead.from === lead.to && hasEffect(leaves, 'process') ? { ...lead, to: 'process' } : lead;
  }
  if (leaves.every(({ event }) => event.kind === 'outcome')) {
    return { from, to: 'host', style: 'reply', waits: false, text: `One of ${leaves.length} replies` };
  }
  const does = Object.entries(DOES).flatMap(([kind, words]) => (hasEffect(leaves, kind) ? words : []));
  const loose = leaves.every(({ wait }) => wait === 'detached') ? ', not awaited' : '';
  const to = hasEffect(leaves, 'process') ? 'process' : from;
  return {
    from,
    to,
    style: 'action',
    waits: false,
    text: titled(`${listed(does, 3) || count(leaves.length, 'step')}${loose}`),
  };
}
