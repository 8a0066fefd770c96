import type { Finding } from '../../model/finding.ts';
import type { Location } from '../../model/location.ts';
import type { Canvas } from '../canvas.ts';
import { gapCode } from '../gap-codes.ts';
import type { Leaf } from '../outline.ts';
import { isSameLine } from '../places.ts';
import { type Message, messagesOf } from '../sequence.ts';
import type { Spot } from './spots.ts';

const gapIn = ({ node }: Spot, { id }: Finding): Leaf | undefined =>
  ['blocks', 'bounded', 'detached', 'none'].map((wait) => node.holds.get(`gap ${id} ${wait}`)).find(Boolean);

/** Whether a step, or one folded into it, stands at a place. */
const shows = (message: Message, at: Location): boolean =>
  isSameLine(message.at, at) || messagesOf(message.folded?.items ?? []).some((inner) => shows(inner, at));

/** The step at a line, or else the first step of the call on that line. */
function stepAt(spots: Spot[], at: Location): Message | undefined {
  const call = spots.find(
    ({ node, messages }) => node.kind === 'call' && isSameLine(node.at, at) && messages.length > 0,
  );
  const messages = spots.flatMap((spot) => spot.messages);
  return (
    messages.find((message) => isSameLine(message.at, at)) ??
    call?.messages[0] ??
    messages.find((message) => shows(message, at))
  );
}

function stepOf(finding: Finding, spots: Spot[], canvas: Canvas): Message | undefined {
  if (canvas.isDeclared(finding)) return undefined;
  const firstAt = (places: Location[]): Message | undefined => places.map((at) => stepAt(spots, at)).find(Boolean);
  const holders = spots.filter((spot) => gapIn(spot, finding));
  const drawn = holders.filter(({ messages }) => messages.length > 0);
  const isOnPath = ({ node }: Spot): boolean =>
    node.kind === 'call' && finding.path.some((at) => isSameLine(at, node.at));
  const { messages = [] } = drawn.find(isOnPath) ?? drawn[0] ?? {};
  const found =
    firstAt(finding.locations.slice(0, 1)) ??
    messages.findLast(({ style }) => style === 'action') ??
    messages[0] ??
    firstAt(finding.locations.slice(1));
  const [bare] = holders;
  const gap = bare && gapIn(bare, finding);
  if (found || !gap) return found ?? firstAt(finding.path.toReversed());
  // The gap lies in a place that would draw nothing: in a line of the tool's own, or under a call.
  bare.messages.push(bare.node.kind === 'call' ? canvas.callStep(bare.node) : canvas.step(gap));
  return bare.messages[0];
}

/**
 * Marks every gap that a route reaches on one of its steps. A gap that lies in none, as an input that nothing reads
 * does, is a gap of the call itself, and goes on `opening`.
 */
export function markGaps(spots: Spot[], opening: Message, canvas: Canvas): void {
  for (const finding of canvas.map.findings) {
    const marked = spots.flatMap(({ messages }) => messages).filter(({ findings }) => findings.includes(finding.id));
    if (!canvas.reaches(finding)) {
      for (const message of marked) message.findings = message.findings.filter((id) => id !== finding.id);
      continue;
    }
    for (const message of marked.length > 0 ? marked : [stepOf(finding, spots, canvas) ?? opening]) {
      if (message.key.startsWith(`gap ${finding.id} `)) continue;
      if (marked.length === 0) message.findings = [...message.findings, finding.id];
      message.flags = [...(message.flags ?? []), gapCode(canvas.map, finding.id)];
    }
  }
}
