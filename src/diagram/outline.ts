import type { Finding } from '../model/finding.ts';
import type {
  ApprovalStep,
  Condition,
  EffectKind,
  EffectStep,
  Outcome,
  ReplyStep,
  UnresolvedStep,
  Wait,
} from '../model/flow.ts';
import type { Location } from '../model/location.ts';

/** How much a step matters to a reader. Folding opens what ranks first, while there is room. */
export const Rank = { host: 0, wait: 1, story: 2, change: 3, background: 4 } as const;
export type Rank = (typeof Rank)[keyof typeof Rank];

export type Event =
  | (EffectStep & { servedBy?: string })
  | ApprovalStep
  | UnresolvedStep
  | (ReplyStep & { tool: string })
  | { kind: 'outcome'; outcome: Outcome }
  | { kind: 'start'; asked: boolean }
  | { kind: 'cancelled' }
  | { kind: 'handoff'; to: string; symbol: string }
  | { kind: 'label'; does: EffectKind[] }
  | { kind: 'gap'; finding: Finding; number: string };

interface Summary {
  /** Every distinct leaf below, in order. This is what lets a diagram describe a subgraph without walking it. */
  holds: ReadonlyMap<string, Leaf>;
  rank: Rank;
  /** Some leaf below is still inside a generic wrapper, so a caller will lend it its location. */
  forwards: boolean;
}

export interface Leaf extends Summary {
  kind: 'leaf';
  key: string;
  event: Event;
  at: Location;
  /** The line of the API call itself, which differs from `at` under a wrapper. */
  site: Location;
  extension: string;
  wait: Wait;
  /** The profile's words for it. */
  label?: string;
}

export interface Call extends Summary {
  kind: 'call';
  at: Location;
  symbol: string;
  /** The message that announces the call: a command, a nested tool, another extension's API, or a label. */
  lead?: Leaf;
  body: Outline;
}

export interface Series extends Summary {
  kind: 'series';
  parts: Outline[];
}

export interface Arm {
  /** Alternatives. None means "otherwise". */
  tests: Condition[];
  body: Outline;
}

export interface Choice extends Summary {
  kind: 'choice';
  arms: Arm[];
}

/** A flow with all that no diagram would show taken out. Like the flows, outlines share their parts. */
export type Outline = Leaf | Call | Series | Choice;

/** No node has more children than this, so opening any one of them fits in a diagram. */
const FAN_OUT = 10;

export function childrenOf(node: Outline): Outline[] {
  if (node.kind === 'call') return node.lead ? [node.lead, node.body] : [node.body];
  if (node.kind === 'choice') return node.arms.map(({ body }) => body);
  return node.kind === 'series' ? node.parts : [];
}

function summarise(children: Outline[]): Summary {
  const [first] = children;
  const adds = children.some((child) => child.holds !== first?.holds);
  return {
    holds: first && !adds ? first.holds : new Map(children.flatMap((child) => [...child.holds])),
    rank: Math.min(...children.map(({ rank }) => rank)) as Rank,
    forwards: children.some(({ forwards }) => forwards),
  };
}

export function leaf(fields: Omit<Leaf, 'kind' | 'holds'>): Leaf {
  const holds = new Map<string, Leaf>();
  const node: Leaf = { ...fields, kind: 'leaf', holds };
  holds.set(node.key, node);
  return node;
}

export function call(fields: Pick<Call, 'at' | 'symbol' | 'lead' | 'body'>): Call {
  const { at, symbol, lead, body } = fields;
  return { kind: 'call', at, symbol, lead, body, ...summarise(lead ? [lead, body] : [body]) };
}

function chunks<T>(list: T[]): T[][] {
  const size = Math.ceil(list.length / Math.min(FAN_OUT, Math.ceil(list.length / FAN_OUT)));
  return Array.from({ length: Math.ceil(list.length / size) }, (_, at) => list.slice(at * size, (at + 1) * size));
}

function group(parts: Outline[]): Outline {
  if (parts.length > FAN_OUT) return group(chunks(parts).map(group));
  return parts.length === 1 && parts[0] ? parts[0] : { kind: 'series', parts, ...summarise(parts) };
}

/** Steps in order. Neighbours of little interest become one part, so that they fold into one message. */
export function series(steps: (Outline | undefined)[]): Outline | undefined {
  const runs: Outline[][] = [];
  for (const step of steps) {
    if (!step) continue;
    const run = runs.at(-1);
    if (run?.every(({ rank }) => rank >= Rank.change) && step.rank >= Rank.change) run.push(step);
    else runs.push([step]);
  }
  return runs.length > 0 ? group(runs.map(group)) : undefined;
}

/** What is left of a node once plain calls are looked through. Equal cores draw the same. */
function core(node: Outline): Outline | string {
  if (node.kind === 'call' && !node.lead) return core(node.body);
  return node.kind === 'leaf' ? node.key : node;
}

export const coversAllCases = ([first, second, third]: Condition[]): boolean =>
  !!first && !!second && !third && first.text === second.text && first.holds !== second.holds;

/** Arms that do the same are joined, and a test that makes no difference disappears. */
export function choice(candidates: { tests: Condition[]; body: Outline | undefined }[]): Outline | undefined {
  const joined = new Map<Outline | string, Arm>();
  for (const { tests, body } of candidates) {
    if (!body) continue;
    const twin = joined.get(core(body));
    joined.set(
      core(body),
      twin ? { ...twin, tests: tests.length > 0 ? [...twin.tests, ...tests] : [] } : { tests, body },
    );
  }
  const arms = [...joined.values()];
  const [only] = arms;
  if (!only) return undefined;
  if (arms.length === 1 && coversAllCases(only.tests)) return only.body;
  if (arms.length > FAN_OUT) {
    return choice(chunks(arms).map((some) => ({ tests: some.flatMap(({ tests }) => tests), body: choice(some) })));
  }
  return { kind: 'choice', arms, ...summarise(arms.map(({ body }) => body)) };
}

/** Alternatives with no known test between them. */
export const anyOf = (options: Outline[]): Outline | undefined =>
  choice(
    options.flatMap((body) =>
      body.kind === 'choice' && body.arms.every(({ tests }) => tests.length === 0) ? body.arms : { tests: [], body },
    ),
  );

export const isPrompt = ({ event, wait }: Leaf): boolean =>
  event.kind === 'effect' && event.effect === 'ui' && wait === 'blocks';

/** The kinds of effect that a leaf stands for. A label stands for all that its call does. */
export function effectsOf({ event }: Leaf): EffectKind[] {
  if (event.kind === 'label') return event.does;
  return event.kind === 'effect' ? [event.effect] : [];
}

export const isChange = (node: Leaf): boolean =>
  effectsOf(node).some((kind) => ['process', 'setting', 'storage', 'file'].includes(kind));
