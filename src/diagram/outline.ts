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
  | (ApprovalStep & { modal?: true })
  | UnresolvedStep
  | (ReplyStep & { tool: string })
  | { kind: 'outcome'; outcome: Outcome; mayBeCaught?: boolean }
  | { kind: 'start'; asked: boolean }
  | { kind: 'cancelled' }
  | { kind: 'handoff'; to: string; symbol: string; does: Summary['branchesTo'] }
  | { kind: 'label'; onFunction: boolean; does: Summary['branchesTo'] }
  | { kind: 'gap'; finding: Finding; number: string };

interface Summary {
  /** Every distinct leaf below, in order. This is what lets a diagram describe a subgraph without walking it. */
  holds: ReadonlyMap<string, Leaf>;
  rank: Rank;
  /** Some leaf below is still inside a generic wrapper, so a caller will lend it its location. */
  forwards: boolean;
  /** The fewest branches on a way to a process, and to any change. */
  branchesTo: { process: number; change: number };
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
  /** It is awaited until the call is cancelled. `wait` is what holds after that. */
  abandoned?: boolean;
  /** The profile's words for it. */
  label?: string;
}

export interface Call extends Summary {
  kind: 'call';
  at: Location;
  /** The extension that makes the call. */
  extension: string;
  symbol: string;
  /** Where the called function is. */
  target: Location;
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
  /** The other arms leave the function, and this is the rest of it. */
  isRest?: boolean;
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

/** Most nodes add nothing to their first child, and share its map. */
function union([first, ...others]: Outline[]): Summary['holds'] {
  const base = first?.holds ?? new Map<string, Leaf>();
  let grown: Map<string, Leaf> | undefined;
  for (const { holds } of others) {
    if (holds === base) continue;
    for (const [key, held] of holds) {
      if ((grown ?? base).has(key)) continue;
      grown ??= new Map(base);
      grown.set(key, held);
    }
  }
  return grown ?? base;
}

function summarise(children: Outline[], branches = 0): Summary {
  let rank: Rank = Rank.background;
  let { process, change } = NO_CHANGE;
  for (const child of children) {
    if (child.rank < rank) rank = child.rank;
    process = Math.min(process, child.branchesTo.process);
    change = Math.min(change, child.branchesTo.change);
  }
  return {
    holds: union(children),
    rank,
    forwards: children.some(({ forwards }) => forwards),
    branchesTo: { process: branches + process, change: branches + change },
  };
}

export const NO_CHANGE: Summary['branchesTo'] = { process: Number.POSITIVE_INFINITY, change: Number.POSITIVE_INFINITY };
const CHANGES: EffectKind[] = ['process', 'setting', 'storage', 'file'];

function changeBy({ event, wait }: Pick<Leaf, 'event' | 'wait'>): Summary['branchesTo'] {
  if (event.kind !== 'effect' || !CHANGES.includes(event.effect) || wait === 'bounded') return NO_CHANGE;
  return { process: event.effect === 'process' ? 0 : NO_CHANGE.process, change: 0 };
}

export function leaf(fields: Omit<Leaf, 'kind' | 'holds' | 'branchesTo'>): Leaf {
  const holds = new Map<string, Leaf>();
  const node: Leaf = { ...fields, kind: 'leaf', holds, branchesTo: changeBy(fields) };
  holds.set(node.key, node);
  return node;
}

export function call(fields: Pick<Call, 'at' | 'extension' | 'symbol' | 'target' | 'lead' | 'body'>): Call {
  const { at, extension, symbol, target, lead, body } = fields;
  return { kind: 'call', at, extension, symbol, target, lead, body, ...summarise(lead ? [lead, body] : [body]) };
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
function core(start: Outline): Outline | string {
  let node = start;
  while (node.kind === 'call' && !node.lead) node = node.body;
  return node.kind === 'leaf' ? node.key : node;
}

export const coversAllCases = ([first, second, third]: Condition[]): boolean =>
  !!first && !!second && !third && first.text === second.text && first.holds !== second.holds;

/** Arms that do the same are joined, and a test that makes no difference disappears. */
export function choice(candidates: (Omit<Arm, 'body'> & { body: Outline | undefined })[]): Outline | undefined {
  const joined = new Map<Outline | string, Arm>();
  for (const { tests, body, isRest } of candidates) {
    if (!body) continue;
    const key = core(body);
    const twin = joined.get(key);
    joined.set(
      key,
      twin ? { ...twin, tests: tests.length > 0 ? [...twin.tests, ...tests] : [] } : { tests, body, isRest },
    );
  }
  const arms = [...joined.values()];
  const [only] = arms;
  if (!only) return undefined;
  if (arms.length === 1 && coversAllCases(only.tests)) return only.body;
  if (arms.length > FAN_OUT) {
    return choice(chunks(arms).map((some) => ({ tests: some.flatMap(({ tests }) => tests), body: choice(some) })));
  }
  return {
    kind: 'choice',
    arms,
    ...summarise(
      arms.map(({ body }) => body),
      1,
    ),
  };
}

/** Alternatives with no known test between them. */
export const anyOf = (options: Outline[]): Outline | undefined =>
  choice(options.flatMap((body) => (body.kind === 'choice' && isUntested(body) ? body.arms : { tests: [], body })));

export const isPrompt = ({ event, wait }: Leaf): boolean =>
  event.kind === 'effect' && event.effect === 'ui' && wait === 'blocks';

/** A label stands for what its call plainly does, and not for all that lies in its reach. */
const PLAINLY = 2;

export function does({ event, branchesTo }: Leaf, what: keyof Summary['branchesTo']): boolean {
  const { process, change } = 'does' in event ? event.does : branchesTo;
  if (what === 'process') return process <= PLAINLY;
  // Looking something up fills caches and runs processes too. A write with no process before it is the point of a call.
  return change <= PLAINLY || (change <= 2 * PLAINLY && change < process);
}

export const isUntested = (node: Outline): boolean =>
  node.kind === 'choice' && node.arms.every(({ tests }) => tests.length === 0);
