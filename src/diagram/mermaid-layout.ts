import { type Item, type Message, messagesOf, type Sequence } from './sequence.ts';

// Mermaid wraps nothing by itself, and widens a lane only for a message between its two lifelines. Widths are in characters.

/** At Mermaid's type size, a line this long fills a GitHub page. */
const PAGE = 120;
const LINE = 64;
/** A lane that no message widens. A note must fit such lanes, as it widens none. */
const NARROWEST_LANE = 19;
/** Past this, the text of a self-call on the last lifeline runs off the edge, unless the margin is `EDGE_PIXELS`. */
const EDGE = 40;
const EDGE_PIXELS = 110;
/** A wrapped line is shorter than its limit, so its lane is too. */
const FILL = 0.85;
/** How far a message can reach past the lifelines that it joins. */
const OVERHANG = 6;

/** Past this many messages the roles are named again at the foot. Without that, Mermaid also cuts lifelines short. */
const LONG = 12;
/** Past this many messages and frames, lanes are wider, so that fewer lines wrap. A page then scales the type down. */
const TALL = 18;

/** A frame around one message takes more room than the message, so that message carries the condition instead. */
export function soleMessage({ kind, arms }: Exclude<Item, Message>): Message | undefined {
  const [only, other] = arms[0]?.items ?? [];
  return kind !== 'alt' && only?.kind === 'message' && !other ? only : undefined;
}

const rowsOf = (item: Item): number =>
  item.kind === 'message' || soleMessage(item)
    ? 1
    : item.arms.flatMap(({ items }) => items).reduce((sum, inner) => sum + rowsOf(inner), item.arms.length);

export interface Layout {
  /** Mermaid's own, for a sequence diagram. */
  settings: object;
  widthOf(message: Message): number;
  noteWidth: number;
}

export function layoutOf({ participants, items }: Sequence): Layout {
  const roles = participants.map(({ role }) => role);
  const messages = messagesOf(items);
  const isTall = items.reduce((sum, item) => sum + rowsOf(item), 0) > TALL;
  const share = Math.floor(PAGE / Math.max(roles.length - 1, 2));
  const isAtEdge = ({ from, to }: Message): boolean => from === to && from === roles.at(-1);
  function lanesOf({ from, to }: Message): number[] {
    const ends = [roles.indexOf(from), roles.indexOf(to)];
    return [...roles.keys()].slice(Math.min(...ends), Math.max(...ends));
  }

  /** Replies and lists of steps are long, and a narrow lane would make the diagram twice as tall. */
  function inOneLane({ from, to, folded }: Message): number {
    // A wizard has few roles, and room for a prompt on one line.
    if (to === 'user' && !roles.includes('agent') && roles.length <= 3) return PAGE - 2 * NARROWEST_LANE;
    const isToAgent = from === 'agent' || to === 'agent';
    const isToHost = from === 'host' || to === 'host';
    const least = isToAgent ? (isTall ? 34 : 0) : isToHost ? (isTall ? LINE : 42) : folded ? 30 : 0;
    return Math.min(LINE, Math.max(share, least));
  }

  const laneWidths = roles.map(() => NARROWEST_LANE);
  for (const message of messages) {
    const [lane, other] = lanesOf(message);
    if (lane === undefined || other !== undefined) continue;
    laneWidths[lane] = Math.max(laneWidths[lane] ?? 0, Math.min(inOneLane(message) * FILL, message.text.length));
  }

  return {
    settings: {
      ...{ width: 110, height: 44, actorMargin: 24, boxMargin: 7 },
      diagramMarginX: isTall && messages.some(isAtEdge) ? EDGE_PIXELS : 16,
      mirrorActors: messages.length > LONG,
    },
    widthOf(message) {
      const lanes = lanesOf(message);
      if (lanes.length === 1) return inOneLane(message);
      if (lanes.length > 1) return Math.floor(lanes.reduce((sum, lane) => sum + (laneWidths[lane] ?? 0), OVERHANG));
      // Text above a self-call is centred on its lifeline, so it has half a lane on each side.
      return isTall ? LINE : Math.min(isAtEdge(message) ? EDGE : LINE, Math.round(share * 1.5));
    },
    noteWidth: Math.min(NARROWEST_LANE * (roles.length - 1), PAGE) + 4,
  };
}
