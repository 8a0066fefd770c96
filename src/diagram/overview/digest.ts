import { locationKey } from '../../model/location.ts';
import { remembered, uniqueBy } from '../../summary/collections.ts';
import type { Canvas } from '../canvas.ts';
import { focus } from '../focus.ts';
import { childrenOf, does, isPrompt, type Leaf, type Outline, Rank } from '../outline.ts';
import type { Group } from '../parts.ts';
import { pathRanks } from '../path-rank.ts';
import { originOf } from '../select.ts';
import type { OwnCode } from './own-code.ts';

/** What a place that stays closed comes to, in the few steps that an overview gives it. */
export interface Digest {
  /** The step that announces the call: a command, a nested tool, another extension's API, or a label. */
  lead?: Leaf;
  /** The work under a label or a nested tool, which names it already. They open from it. */
  details: Leaf[];
  /** At most one group each of nested tools, approvals, prompts, unresolved calls, work and replies, in their order. */
  groups: Group[];
}

/** A prompt that this many steps of one call can lead to is drawn once, where its witness meets it. */
const MANY_STEPS = 3;
/** Limits on distance inside a call, where each branch and each doubling of the paths to a leaf counts one. */
const [AT_HAND, NEAR] = [1, 5];
const MOST_WORK = 6;

const ranksIn = remembered(pathRanks);

const branchesTo = (node: Outline, { key }: Leaf): number => ranksIn(node).get(key)?.branches ?? 0;

const distanceTo = (node: Outline, leaf: Leaf): number =>
  branchesTo(node, leaf) + Math.log2(ranksIn(node).get(leaf.key)?.ways ?? 1);

/** The cheapest first. A lone leaf is not costed, as that walks its whole call. */
function best(leaves: Leaf[], cost: (leaf: Leaf) => number): Leaf[] {
  if (leaves.length < 2) return leaves;
  const costs = new Map(leaves.map((leaf) => [leaf, cost(leaf)]));
  return leaves.toSorted((a, b) => (costs.get(a) ?? 0) - (costs.get(b) ?? 0));
}

function groupOf(leaves: Leaf[], cost: (leaf: Leaf) => number = () => 0): Group[] {
  const [head] = best(leaves, cost);
  return head ? [{ leaves, head }] : [];
}

const isSameStep = (a: Leaf, b: Leaf): boolean =>
  a.event.kind === b.event.kind && a.label === b.label && locationKey(a.at) === locationKey(b.at);

function leadOf(node: Outline): Leaf | undefined {
  if (node.kind === 'call') return node.lead;
  if (node.kind !== 'choice') return undefined;
  // The implementations of one call share its label.
  const firsts = childrenOf(node).flatMap(({ holds }) => holds.values().next().value ?? []);
  const [lead] = best(firsts, ({ wait }) => Number(wait !== 'blocks'));
  return lead?.label && firsts.every((other) => isSameStep(other, lead)) ? lead : undefined;
}

const isToolCall = ({ event }: Leaf): boolean => event.kind === 'effect' && event.effect === 'tool';

function isWork(leaf: Leaf): boolean {
  const { event, label } = leaf;
  if (isPrompt(leaf) || isToolCall(leaf) || event.kind === 'unresolved') return false;
  return event.kind === 'effect' ? event.target !== 'setContext' : !!label;
}

const Purpose = { process: 0, change: 1, other: 2, notice: 3 };

/** The lower, the more likely a step is what its call is for. What nothing waits for comes later. */
function purposeOf(leaf: Leaf): number {
  const aside = leaf.wait === 'detached' || leaf.wait === 'bounded' ? Purpose.other : 0;
  if (does(leaf, 'process')) return Purpose.process + aside;
  if (does(leaf, 'change')) return Purpose.change + aside;
  return (leaf.event.kind === 'effect' && leaf.event.effect === 'ui' ? Purpose.notice : Purpose.other) + aside;
}

/** Digests the closed places of one route. */
export class Digester {
  readonly digest = remembered((node: Outline) => this.read(node));
  private readonly replies: Set<string>;
  /** The profile names steps of this route, so those that it leaves unnamed are not what the tool is for. */
  private readonly isLabelled: boolean;

  constructor(
    root: Outline,
    private readonly own: OwnCode,
    canvas: Canvas,
  ) {
    this.replies = new Set(canvas.route.outcomes.map(originOf));
    this.isLabelled = [...root.holds.values()].some(({ label }) => label);
  }

  isEverywhere(leaf: Leaf): boolean {
    return leaf.rank === Rank.wait && this.own.stepsLeadingTo(leaf) >= MANY_STEPS;
  }

  /** An error that is caught, or a result that is dropped, reaches no caller. */
  private isReplied({ event }: Leaf): boolean {
    return event.kind === 'outcome' && this.replies.has(originOf(event.outcome));
  }

  /** Of the tool's own lines, all but the gaps, which are marks on other steps. */
  private isDrawn(leaf: Leaf): boolean {
    const { event } = leaf;
    if (event.kind === 'outcome') return this.isReplied(leaf);
    if (event.kind === 'unresolved') return leaf.rank === Rank.wait;
    return event.kind === 'effect' ? event.target !== 'setContext' : event.kind !== 'gap';
  }

  private read(node: Outline): Digest {
    if (node.kind === 'leaf') return { details: [], groups: groupOf(this.isDrawn(node) ? [node] : []) };
    const lead = leadOf(node);
    const leaves = [...node.holds.values()].filter((leaf) => !lead || !isSameStep(leaf, lead));
    const waits = this.waitsIn(node, leaves, lead);
    const work = this.workIn(node, leaves, lead).filter(({ label }) => !label || label !== waits[0]?.name);
    const isNamed = !!lead && (lead.event.kind === 'label' || isToolCall(lead));
    const start = ({ head, leaves: [first = head] }: Group): number => leaves.indexOf(isWork(head) ? head : first);
    const steps = [
      ...groupOf(leaves.filter((leaf) => isToolCall(leaf) && leaf.rank === Rank.host)),
      ...groupOf(leaves.filter(({ event, rank }) => event.kind === 'approval' && rank === Rank.host)),
      ...waits,
      ...workGroup(node, isNamed ? [] : work),
    ].sort((a, b) => start(a) - start(b));
    const replies = lead && isToolCall(lead) ? [] : leaves.filter((leaf) => this.isReplied(leaf));
    const isFailure = ({ event }: Leaf): boolean => event.kind === 'outcome' && event.outcome.kind !== 'result';
    return {
      lead,
      details: isNamed ? work : [],
      groups: [...steps, ...groupOf(replies, (leaf) => Number(isFailure(leaf)))],
    };
  }

  /** Prompts go by the one that is hardest to avoid. With none, the calls that were not resolved give the verdict. */
  private waitsIn(node: Outline, leaves: Leaf[], lead: Leaf | undefined): Group[] {
    const waits = leaves.filter((leaf) => leaf.rank === Rank.wait && !this.isEverywhere(leaf));
    const prompts = waits.filter(isPrompt);
    const { named } = prompts.length > 1 ? focus(node, prompts) : {};
    const name = named && named.key !== lead?.key ? named.label : undefined;
    return groupOf(prompts.length > 0 ? prompts : waits, (leaf) => branchesTo(node, leaf)).map((group) => ({
      ...group,
      name,
    }));
  }

  /** What a call is for: what it does at once, and what no other step of the tool can lead to. Labels say it best. */
  private workIn(node: Outline, leaves: Leaf[], lead: Leaf | undefined): Leaf[] {
    const isAtHand = (leaf: Leaf): boolean =>
      !lead && node.branchesTo.change <= AT_HAND && distanceTo(node, leaf) <= AT_HAND;
    const own = leaves.filter(
      (leaf) => isWork(leaf) && (this.own.stepsLeadingTo(leaf) < (leaf.label ? MANY_STEPS : 2) || isAtHand(leaf)),
    );
    const labelled = uniqueBy(
      best(
        own.filter(({ label }) => label),
        purposeOf,
      ),
      ({ label }) => label,
    );
    const isTelling = (leaf: Leaf): boolean =>
      (!this.isLabelled && purposeOf(leaf) <= Purpose.change) || distanceTo(node, leaf) <= NEAR;
    const pool = labelled.length > 0 || lead?.event.kind === 'label' ? labelled : own.filter(isTelling);
    const chosen = best(pool, (leaf) => workCost(node, leaf)).slice(0, MOST_WORK);
    return own.filter((leaf) => chosen.includes(leaf));
  }
}

/** Purpose decides, and then distance. */
const workCost = (node: Outline, leaf: Leaf): number => purposeOf(leaf) * 1000 + branchesTo(node, leaf);

/** The step that does most speaks for the work, and beside it the labelled change that is hardest to avoid. */
function workGroup(node: Outline, work: Leaf[]): Group[] {
  const changes = work.filter((leaf) => leaf.label && does(leaf, 'change') && !does(leaf, 'process'));
  const [nearest] = best(changes, (leaf) => branchesTo(node, leaf));
  return groupOf(work, (leaf) => workCost(node, leaf)).map((group) => ({
    ...group,
    named: work.filter((leaf) => work.length === 2 || leaf === group.head || leaf === nearest),
  }));
}
