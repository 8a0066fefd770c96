import { locationKey } from '../../model/location.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import type { Canvas } from '../canvas.ts';
import { isCertain } from '../focus.ts';
import { childrenOf, isPrompt, type Leaf, type Outline } from '../outline.ts';
import type { Group, Parts } from '../parts.ts';
import { type Item, type Message, messagesOf } from '../sequence.ts';
import { Digester } from './digest.ts';
import { framed } from './frames.ts';
import { markGaps } from './gap-marks.ts';
import { OwnCode } from './own-code.ts';
import { closedSpots, openSpots, type Spot } from './spots.ts';

const MOST_MESSAGES = 40;

const testsIn = ({ node, children }: Spot): string[] => [
  ...(children && node.kind === 'choice'
    ? node.arms.flatMap(({ tests }) => tests.map(({ at }) => locationKey(at)))
    : []),
  ...(children?.flatMap(testsIn) ?? []),
];

/** The function that a place calls with no step of its own, or the method whose implementations it chooses among. */
function calleeAt(node: Outline): string | undefined {
  if (node.kind === 'call') return node.lead ? undefined : node.symbol;
  const methods = new Set(
    childrenOf(node).map((child) => (child.kind === 'call' ? child.symbol.split('.').at(-1) : undefined)),
  );
  return node.kind === 'choice' && methods.size === 1 ? [...methods][0] : undefined;
}

/** The spot where a leaf's witness meets it, or else the first that holds it. */
function spotOf(leaf: Leaf, spots: Spot[], canvas: Canvas): Spot | undefined {
  const path = new Set(canvas.effectOf(leaf)?.path.map(locationKey));
  const holders = spots.filter(({ node }) => node.holds.has(leaf.key));
  return holders.find(({ node }) => 'at' in node && path.has(locationKey(node.at))) ?? holders[0];
}

/** The tool's own decisions, what each branch does and how it ends. What lies deeper is folded into steps that open. */
export function drawOverview(outline: Outline, tool: Tool, opening: Message, canvas: Canvas, parts: Parts): Item[] {
  const own = new OwnCode(outline, tool, canvas);
  const digester = new Digester(outline, own, canvas);
  let items: Item[] = [];
  // Sizes leave out gaps and the prompts under many steps, so a crowded overview is drawn again with less opened.
  for (const share of [1, 0.6, 0.3, 0]) {
    const root = openSpots(outline, (node) => own.opens(node), digester.sizeOf, share);
    items = drawSpots(root, digester, { ...opening }, canvas, parts);
    if (messagesOf(items).length <= MOST_MESSAGES) break;
  }
  return items;
}

function drawSpots(root: Spot, digester: Digester, opening: Message, canvas: Canvas, parts: Parts): Item[] {
  const spots = closedSpots(root);
  canvas.framedTests.clear();
  for (const test of testsIn(root)) canvas.framedTests.add(test);
  const conditions = new Map<Message, string | undefined>();

  function draw(group: Group, node: Outline): Message {
    const { leaves, head } = group;
    const message = parts.step(group, canvas);
    if (isPrompt(head)) {
      const trigger = leaves.length === 1 || canvas.isWizard(leaves) ? canvas.triggerLabel(head) : undefined;
      conditions.set(message, trigger ?? (isCertain(node, leaves) ? undefined : 'in some cases'));
    }
    // "Run a process" says little without the function that does it.
    const callee = message.style === 'action' && !head.label && calleeAt(node);
    if (callee) message.text += ` (in \`${callee}\`)`;
    return message;
  }

  for (const spot of spots) {
    const { lead, details, groups } = digester.digest(spot.node);
    const folded = lead && details.length > 0 && parts.of({ leaves: details, head: lead, name: lead.label }, canvas);
    if (lead) spot.messages.push({ ...canvas.step(lead), ...(folded && { folded }) });
    spot.messages.push(...groups.map((group) => draw(group, spot.node)));
  }
  // A call that was not resolved needs a step only where it is the reason for the verdict. The ending counts them all.
  const everywhere = [...root.node.holds.values()].filter(
    (leaf) => digester.isEverywhere(leaf) && (isPrompt(leaf) || canvas.route.verdict === 'not-known'),
  );
  const calls = spots.filter(({ node }) => node.kind !== 'leaf');
  for (const leaves of groupBy(everywhere, (leaf) => spotOf(leaf, calls, canvas))) {
    const spot = spotOf(leaves[0], calls, canvas);
    if (!spot) continue;
    const message = draw({ leaves, head: leaves.find(isPrompt) ?? leaves[0] }, spot.node);
    message.text += ' (other steps lead there too)';
    const { lead, groups } = digester.digest(spot.node);
    const approved = Number(!!lead) + groups.findLastIndex(({ head }) => head.event.kind === 'approval') + 1;
    const call = spot.node.kind === 'call' && approved === 0 ? [canvas.callStep(spot.node)] : [];
    spot.messages.splice(approved, 0, ...call, message);
  }
  markGaps(spots, opening, canvas);
  return [opening, ...framed(root, canvas.labels, (message) => conditions.get(message))];
}
