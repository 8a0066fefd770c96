import { postOrder } from '../summary/graph.ts';
import { type Draft, fork } from './blocks.ts';
import type { Canvas } from './canvas.ts';
import { type Focus, focus, isCertain } from './focus.ts';
import { bestRank, type Fold } from './fold.ts';
import { does, isPrompt, type Leaf, type Outline, Rank } from './outline.ts';
import type { Parts } from './parts.ts';
import type { Message } from './sequence.ts';

/** What the drawing of one scenario needs. */
export interface Easel {
  canvas: Canvas;
  parts: Parts;
  branchesTo(leaf: Leaf): number;
  /** Follow a folded wizard with the labelled changes that it leads to. */
  sequels?: true;
}

/** The leaves that a closed place is named after. */
function subjectOf(shows: Leaf[]): Leaf[] {
  const rank = Math.max(bestRank(shows), Rank.wait);
  return shows.filter((leaf) => leaf.rank <= rank);
}

/** The leaf that speaks for several: a wait, else a label or a result, else the first. */
function headOf(leaves: Leaf[], { branchesTo }: Easel): Leaf | undefined {
  const [hardestToAvoid] = leaves.filter(isPrompt).sort((a, b) => branchesTo(a) - branchesTo(b));
  const told = leaves.filter(({ rank }) => rank === Rank.story);
  return (
    hardestToAvoid ??
    leaves.find(({ event }) => event.kind === 'approval') ??
    leaves.find(({ rank }) => rank === Rank.wait) ??
    told.find(({ label }) => label) ??
    told.find(({ event }) => event.kind === 'outcome' && event.outcome.kind === 'result') ??
    told[0] ??
    leaves[0]
  );
}

function closed({ node, shows }: Fold, caller: string, easel: Easel): Draft[] {
  const { canvas, parts } = easel;
  const subject = subjectOf(shows);
  const waits = bestRank(shows) <= Rank.wait;
  const isLabelled =
    node.kind === 'call' && node.lead?.label && shows.some(({ key }) => key === node.lead?.key) && !waits;
  const found: Focus = isLabelled ? { node, arms: [] } : focus(node, subject);
  // A label that the diagram has drawn already, or leaves out, does not name this place.
  const name = waits && shows.some(({ key }) => key === found.named?.key) ? found.named?.label : undefined;
  const keys = new Set((waits ? subject : shows).map(({ key }) => key));
  const leaves = [...found.node.holds.values()].filter(({ key }) => keys.has(key));
  const lead = !waits && found.node.kind === 'call' ? found.node.lead : undefined;
  const head = lead ?? headOf(leaves, easel);
  if (!head) return [];
  const step =
    lead || leaves.length === 1
      ? canvas.step({ ...head, label: head.label ?? name }, caller)
      : parts.step({ leaves, head, name }, canvas);
  const message: Message = {
    ...step,
    ...(leaves.some((leaf) => does(leaf, 'change')) && { changes: true }),
    findings: canvas.references(shows).findings,
  };
  const isWhole = isLabelled || isCertain(found.node, subject);
  if (found.arms.length === 0 && isWhole) return [message];
  if (!isPrompt(head)) return fork([{ when: isWhole ? found.arms : [...found.arms, { tests: [] }], items: [message] }]);
  return fork([{ when: [], label: canvas.triggerLabel(head), items: [message] }]);
}

const SEQUELS = 2;

function sequelsOf({ node, shows, owns }: Fold, caller: string, easel: Easel): Draft[] {
  if (!easel.sequels || !shows.some(isPrompt)) return [];
  const order = [...node.holds.keys()];
  const asked = Math.min(...shows.filter(isPrompt).map(({ key }) => order.indexOf(key)));
  return owns
    .filter((leaf) => leaf.label && does(leaf, 'change') && order.indexOf(leaf.key) > asked)
    .sort((a, b) => easel.branchesTo(a) - easel.branchesTo(b))
    .slice(0, SEQUELS)
    .sort((a, b) => order.indexOf(a.key) - order.indexOf(b.key))
    .flatMap((leaf) => closed({ node, shows: [leaf], owns: [leaf] }, caller, easel));
}

/** A fold where it stands in one diagram. */
interface Placed {
  fold: Fold | undefined;
  /** The role that called the tool whose flow this is. */
  caller: string;
}

function callerIn(node: Outline, child: Fold | undefined, caller: string): string {
  const lead = node.kind === 'call' && child?.node !== node.lead ? node.lead : undefined;
  return lead?.event.kind === 'effect' && lead.event.effect === 'tool' ? lead.extension : caller;
}

const placeChildren = ({ fold, caller }: Placed): Placed[] =>
  fold?.children?.map((child) => ({ fold: child, caller: callerIn(fold.node, child, caller) })) ?? [];

function draw({ fold, caller }: Placed, inside: Draft[][], easel: Easel): Draft[] {
  if (!fold) return [];
  const { node, children } = fold;
  if (!children) return [...closed(fold, caller, easel), ...sequelsOf(fold, caller, easel)];
  if (node.kind !== 'choice') return inside.flat();
  return fork(node.arms.map((arm, index) => ({ when: [arm], items: inside[index] ?? [] })));
}

/** The messages and branches of a folded outline, not yet numbered. */
export function drawFold(root: Fold, easel: Easel): Draft[] {
  // A chain of open calls can be too long for recursion, so each place takes its children's drafts from a stack.
  const drawn: Draft[][] = [];
  for (const placed of postOrder<Placed>({ fold: root, caller: 'agent' }, placeChildren)) {
    const inside = drawn.splice(drawn.length - (placed.fold?.children?.length ?? 0));
    drawn.push(draw(placed, inside, easel));
  }
  return drawn.flat();
}
