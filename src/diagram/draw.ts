import type { Condition } from '../model/flow.ts';
import type { Location } from '../model/location.ts';
import { type Draft, fork } from './blocks.ts';
import { type Focus, focus, isCertain, testsOf } from './focus.ts';
import { bestRank, type Fold } from './fold.ts';
import { wordFold } from './fold-message.ts';
import { wordLeaf } from './leaf-message.ts';
import { does, isPrompt, type Leaf, Rank } from './outline.ts';
import type { Message, Sequence } from './sequence.ts';

export interface Canvas {
  isEverywhere(leaf: Leaf): boolean;
  isWizard(prompts: Leaf[]): boolean;
  findingsOf(leaf: Leaf): string[];
  /** The diagram of a place that holds several waits. */
  part(found: Focus, leaves: Leaf[]): Sequence | undefined;
}

interface Position {
  path: Location[];
  conditions: Condition[];
  /** The role that called the tool whose flow this is. */
  caller: string;
}

/** The leaves that a closed place is named after. */
function subjectOf(shows: Leaf[]): Leaf[] {
  const rank = Math.max(bestRank(shows), Rank.wait);
  return shows.filter((leaf) => leaf.rank <= rank);
}

function closed({ node, shows }: Fold, position: Position, canvas: Canvas): Draft[] {
  const subject = subjectOf(shows);
  const isLabelled =
    node.kind === 'call' &&
    node.lead?.label &&
    shows.some(({ key }) => key === node.lead?.key) &&
    bestRank(shows) > Rank.wait;
  const found = isLabelled ? { node, path: [], arms: [] } : focus(node, subject);
  const inside = shows.filter(({ key }) => found.node.holds.has(key));
  const [first] = subject;
  const single = subject.length === 1 && !isLabelled && first ? (found.node.holds.get(first.key) ?? first) : undefined;
  const leaf = single && {
    ...single,
    label: single.label ?? (single.rank === Rank.wait && found.isLabelTight ? found.label : undefined),
  };
  const wording = leaf
    ? wordLeaf(leaf, position.caller)
    : wordFold(found, inside, canvas.isWizard(inside.filter(isPrompt)));
  const at = leaf?.at ?? (found.node.kind === 'call' ? found.node.at : (found.path.at(-1) ?? first?.at));
  const folded = !leaf && bestRank(shows) <= Rank.wait ? canvas.part(found, inside) : undefined;
  const labels = [leaf?.label, found.label, ...inside.map(({ label }) => label)];
  const isRecurring = leaf && isPrompt(leaf) && canvas.isEverywhere(leaf);
  const message: Message = {
    kind: 'message',
    number: 0,
    key: leaf ? leaf.key : `${wording.style} ${wording.text}`,
    ...wording,
    ...(isRecurring && { text: `${wording.text}, here or at a later step` }),
    ...(labels.some((label) => label && wording.text.startsWith(label)) && { labelled: true }),
    ...((leaf ? [leaf] : inside).some((each) => does(each, 'change')) && { changes: true }),
    at,
    path: [...position.path, ...found.path, ...(leaf ? [leaf.site] : [])],
    conditions: [...position.conditions, ...testsOf(found.arms)],
    findings: [...new Set(shows.flatMap(canvas.findingsOf))],
    ...(folded && { folded }),
  };
  const isSure = found.arms.length === 0 && (isLabelled || isCertain(found.node, subject));
  return isSure ? [message] : fork([{ when: found.arms, items: [message] }]);
}

function draw(fold: Fold | undefined, position: Position, canvas: Canvas): Draft[] {
  if (!fold) return [];
  const { node, children } = fold;
  if (!children) return closed(fold, position, canvas);
  if (node.kind === 'choice') {
    return fork(
      node.arms.map((arm, index) => {
        const conditions = [...position.conditions, ...testsOf([arm])];
        return { when: [arm], items: draw(children[index], { ...position, conditions }, canvas) };
      }),
    );
  }
  if (node.kind !== 'call') return children.flatMap((child) => draw(child, position, canvas));
  const { lead } = node;
  const caller = lead?.event.kind === 'effect' && lead.event.effect === 'tool' ? lead.extension : position.caller;
  const within = { ...position, path: [...position.path, node.at], caller };
  return children.flatMap((child) => draw(child, child?.node === lead ? position : within, canvas));
}

/** The messages and branches of a folded outline, not yet numbered. */
export const drawFold = (root: Fold, canvas: Canvas): Draft[] =>
  draw(root, { path: [], conditions: [], caller: 'agent' }, canvas);
