import type { Condition } from '../model/flow.ts';
import type { Location } from '../model/location.ts';
import { postOrder } from '../summary/graph.ts';
import { type Draft, firstMessage, fork } from './blocks.ts';
import { type Focus, focus, isCertain, testsOf } from './focus.ts';
import { bestRank, type Fold } from './fold.ts';
import { wordFold } from './fold-message.ts';
import { wordLeaf } from './leaf-message.ts';
import { does, isPrompt, type Leaf, type Outline, Rank } from './outline.ts';
import type { Message, Sequence } from './sequence.ts';

export interface Canvas {
  isAfterPrompt(prompt: Leaf): boolean;
  branchesTo(leaf: Leaf): number;
  /** Follow a folded wizard with the labelled changes that it leads to. */
  sequels?: true;
  findingsOf(leaf: Leaf): string[];
  /** The diagram of a place that holds several waits. */
  part(found: Focus, leaves: Leaf[]): Sequence | undefined;
}

export const isWizard = (prompts: Leaf[], { isAfterPrompt }: Canvas): boolean =>
  prompts.length > 1 && prompts.filter((prompt) => !isAfterPrompt(prompt)).length <= 1;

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
  const found: Focus = isLabelled ? { node, path: [], arms: [] } : focus(node, subject);
  // A label that the diagram has drawn already, or leaves out, does not name this place.
  if (!shows.some(({ key }) => key === found.named?.key)) found.named = undefined;
  const keys = new Set(shows.map(({ key }) => key));
  const inside = [...found.node.holds.values()].filter(({ key }) => keys.has(key));
  // Several prompts go by the name of the one that is hardest to avoid.
  if (bestRank(inside) === Rank.wait) inside.sort((a, b) => canvas.branchesTo(a) - canvas.branchesTo(b));
  const [first] = subject;
  const single = subject.length === 1 && !isLabelled && first ? (found.node.holds.get(first.key) ?? first) : undefined;
  const leaf = single && {
    ...single,
    label: single.label ?? (single.rank === Rank.wait ? found.named?.label : undefined),
  };
  const wording = leaf
    ? wordLeaf(leaf, position.caller)
    : wordFold(found, inside, isWizard(inside.filter(isPrompt), canvas));
  const at = leaf?.at ?? (found.node.kind === 'call' ? found.node.at : (found.path.at(-1) ?? first?.at));
  const folded = !leaf && bestRank(shows) <= Rank.wait ? canvas.part(found, inside) : undefined;
  const labels = [leaf?.label, found.named?.label, ...inside.map(({ label }) => label)];
  const message: Message = {
    kind: 'message',
    number: 0,
    key: leaf ? leaf.key : `${wording.style} ${wording.text}`,
    ...wording,
    ...(labels.some((label) => label && wording.text.startsWith(label)) && { labelled: true }),
    ...((leaf ? [leaf] : inside).some((each) => does(each, 'change')) && { changes: true }),
    at,
    path: [...position.path, ...found.path, ...(leaf ? [leaf.site] : [])],
    conditions: [...position.conditions, ...testsOf(found.arms)],
    findings: [...new Set(shows.flatMap(canvas.findingsOf))],
    ...(folded && { folded }),
  };
  const isWhole = isLabelled || isCertain(found.node, subject);
  const isSure = found.arms.length === 0 && isWhole;
  return isSure ? [message] : fork([{ when: isWhole ? found.arms : [...found.arms, { tests: [] }], items: [message] }]);
}

const SEQUELS = 2;

function sequelsOf({ node, shows, owns }: Fold, position: Position, canvas: Canvas): Draft[] {
  if (!canvas.sequels || !shows.some(isPrompt)) return [];
  const order = [...node.holds.keys()];
  const asked = Math.min(...shows.filter(isPrompt).map(({ key }) => order.indexOf(key)));
  return owns
    .filter((leaf) => leaf.label && does(leaf, 'change') && order.indexOf(leaf.key) > asked)
    .sort((a, b) => canvas.branchesTo(a) - canvas.branchesTo(b))
    .slice(0, SEQUELS)
    .sort((a, b) => order.indexOf(a.key) - order.indexOf(b.key))
    .flatMap((leaf) => closed({ node, shows: [leaf], owns: [leaf] }, position, canvas));
}

/** A fold where it stands in one diagram. */
interface Placed {
  fold: Fold | undefined;
  position: Position;
}

function positionIn(node: Outline, index: number, child: Fold | undefined, position: Position): Position {
  if (node.kind === 'choice') {
    return { ...position, conditions: [...position.conditions, ...testsOf(node.arms.slice(index, index + 1))] };
  }
  if (node.kind !== 'call' || child?.node === node.lead) return position;
  const { lead } = node;
  const caller = lead?.event.kind === 'effect' && lead.event.effect === 'tool' ? lead.extension : position.caller;
  return { ...position, path: [...position.path, node.at], caller };
}

const placeChildren = ({ fold, position }: Placed): Placed[] =>
  fold?.children?.map((child, index) => ({ fold: child, position: positionIn(fold.node, index, child, position) })) ??
  [];

function draw({ fold, position }: Placed, inside: Draft[][], canvas: Canvas): Draft[] {
  if (!fold) return [];
  const { node, children } = fold;
  if (!children) return [...closed(fold, position, canvas), ...sequelsOf(fold, position, canvas)];
  if (node.kind !== 'choice') return inside.flat();
  return fork(node.arms.map((arm, index) => ({ when: [arm], items: inside[index] ?? [] })));
}

/** The messages and branches of a folded outline, not yet numbered. */
export function drawFold(root: Fold, canvas: Canvas): Draft[] {
  // A chain of open calls can be too long for recursion, so each place takes its children's drafts from a stack.
  const drawn: Draft[][] = [];
  for (const placed of postOrder<Placed>(
    { fold: root, position: { path: [], conditions: [], caller: 'agent' } },
    placeChildren,
  )) {
    const inside = drawn.splice(drawn.length - (placed.fold?.children?.length ?? 0));
    drawn.push(draw(placed, inside, canvas));
  }
  return drawn.flat();
}

/** One message for prompts that no single step stands for. */
export function drawApart(node: Outline, shows: Leaf[], canvas: Canvas): Draft[] {
  if (shows.length === 0) return [];
  const [message] = firstMessage(drawFold({ node, shows, owns: shows }, canvas)[0]);
  return message
    ? fork([{ when: [], items: [{ ...message, text: `From any of several steps: ${message.text}` }] }])
    : [];
}
