import type { Finding } from '../model/finding.ts';
import type { EffectStep, Wait } from '../model/flow.ts';
import { type Location, locationKey } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import { remembered } from '../summary/collections.ts';
import { postOrder } from '../summary/graph.ts';
import { gapCode } from './gap-codes.ts';
import { call, childrenOf, choice, type Event, type Leaf, leaf, type Outline, Rank, series } from './outline.ts';

export interface Place {
  at: Location;
  extension: string;
  /** Whether the tool call waits for what happens here. */
  wait: Wait;
  abandoned?: boolean;
}

export const effectKey = (kind: string, target: string, at: Location): string => `${kind} ${target} ${locationKey(at)}`;

function keyOf(event: Event, at: Location): string {
  if (event.kind === 'effect') return effectKey(event.effect, event.target, at);
  if (event.kind === 'gap') return `gap ${event.finding.id}`;
  if (event.kind === 'outcome') return `${event.outcome.kind} ${event.outcome.text} ${locationKey(at)}`;
  if (event.kind === 'approval') return `approval ${event.tool} ${locationKey(at)}`;
  return `${event.kind} ${locationKey(at)}`;
}

function rankOfEffect(step: EffectStep & { servedBy?: string }, { extension, wait }: Place): Rank {
  if (step.effect === 'tool') return Rank.host;
  if (step.effect === 'ui' && wait === 'blocks') return Rank.wait;
  if (step.effect !== 'command') return Rank.change;
  if (step.target === 'setContext') return Rank.background;
  return step.provider === 'missing' || (step.servedBy ?? extension) !== extension ? Rank.story : Rank.change;
}

function rankOf(event: Event, place: Place, inBackground: boolean): Rank {
  if (event.kind === 'cancelled') return Rank.host;
  if (inBackground) return event.kind === 'label' || event.kind === 'gap' ? Rank.story : Rank.background;
  switch (event.kind) {
    case 'effect':
      return rankOfEffect(event, place);
    case 'approval':
    case 'start':
    case 'reply':
      return Rank.host;
    case 'unresolved':
      return place.wait === 'blocks' ? Rank.wait : Rank.background;
    case 'handoff':
      return Rank.change;
    default:
      return Rank.story;
  }
}

/** `inBackground` says that nothing waits for the function that holds the event. */
export function leafOf(event: Event, place: Place, inBackground: boolean, label?: string): Leaf {
  const rank = rankOf(event, place, inBackground);
  return leaf({
    ...place,
    event,
    label,
    site: place.at,
    key: `${keyOf(event, place.at)} ${place.wait}`,
    rank: label ? (Math.min(rank, Rank.story) as Rank) : rank,
    forwards: 'forwards' in event && event.forwards === true,
  });
}

interface Caller {
  at: Location;
  extension: string;
  forwards: boolean;
  label?: string;
}

/** Each caller gets a copy of a wrapper's parts, so larger code keeps its effects, or the copies would multiply. */
const LARGEST_WRAPPER = 200;

const forwarding = (node: Outline): Outline[] => childrenOf(node).filter((child) => child.forwards);
const lentParts = remembered((root: Outline): Outline[] => postOrder(root, forwarding));
const keeping = remembered((root: Outline): Outline => ({ ...root, forwards: false }));

/** Moves the effects of a generic wrapper to the call that supplied them. Many prompts share one wrapper. */
export function lend(root: Outline, { at, extension, forwards, label }: Caller): Outline {
  if (!root.forwards) return root;
  if (lentParts(root).length > LARGEST_WRAPPER) return keeping(root);
  const moved = new Map<Outline, Outline | undefined>();
  const moveLeaf = (node: Leaf): Leaf =>
    node.forwards
      ? leaf({
          ...node,
          at,
          extension,
          forwards,
          key: `${keyOf(node.event, at)} ${node.wait}`,
          ...(label && { label, rank: Math.min(node.rank, Rank.story) as Rank }),
        })
      : node;

  function rebuild(node: Outline): Outline | undefined {
    if (node.kind === 'leaf') return moveLeaf(node);
    if (node.kind === 'series') return series(node.parts.map(move));
    if (node.kind === 'choice') return choice(node.arms.map((arm) => ({ ...arm, body: move(arm.body) })));
    return call({ ...node, lead: node.lead && moveLeaf(node.lead), body: move(node.body) });
  }

  const move = (node: Outline): Outline => moved.get(node) ?? node;
  for (const node of lentParts(root)) moved.set(node, rebuild(node));
  return move(root);
}

/** A gap as a step of its own, for one that no flow passes. */
export function gapLeaf(map: ToolMap, finding: Finding): Leaf {
  const place: Place = { at: finding.locations[0] as Location, extension: finding.extension, wait: 'blocks' };
  return leafOf({ kind: 'gap', finding, number: gapCode(map, finding.id) }, place, false);
}
