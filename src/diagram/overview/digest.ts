import { locationKey } from '../../model/location.ts';
import { remembered } from '../../summary/collections.ts';
import type { Canvas } from '../canvas.ts';
import { focus } from '../focus.ts';
import { childrenOf, isPrompt, type Leaf, type Outline, Rank } from '../outline.ts';
import type { Group } from '../parts.ts';
import { pathRanks } from '../path-rank.ts';
import { originOf } from '../select.ts';
import type { OwnCode } from './own-code.ts';
import { AT_HAND, changesAtHand, isToolCall, isWork, workOf } from './work.ts';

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

function groupOf(leaves: Leaf[], cost: (leaf: Leaf) => number = () => 0): Group[] {
  const [head] = leaves.toSorted((a, b) => cost(a) - cost(b));
  return head ? [{ leaves, head }] : [];
}

const isSameStep = (a: Leaf, b: Leaf): boolean =>
  a.event.kind === b.event.kind && a.label === b.label && locationKey(a.at) === locationKey(b.at);

function leadOf(node: Outline): Leaf | undefined {
  if (node.kind === 'call') return node.lead;
  if (node.kind !== 'choice') return undefined;
  // The implementations of one call share its label.
  const firsts = childrenOf(node).flatMap(({ holds }) => holds.values().next().value ?? []);
  const lead = firsts.find(({ wait }) => wait === 'blocks') ?? firsts[0];
  return lead?.label && firsts.every((other) => isSameStep(other, lead)) ? lead : undefined;
}

/** A label, or the name of a nested tool, says what the work under it is. */
const isNamed = (lead: Leaf): boolean => lead.event.kind === 'label' || isToolCall(lead);

/** Digests the closed places of one route. */
export class Digester {
  readonly digest = remembered((node: Outline) => this.read(node));
  private readonly replies: Set<string>;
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

  /** About how many steps a digest has. It ranks nothing, as most places are only sized, and then opened. */
  readonly sizeOf = remembered((node: Outline): number => {
    if (node.kind === 'leaf') return Number(this.isDrawn(node));
    const lead = leadOf(node);
    const kinds = new Set<string>();
    for (const leaf of node.holds.values()) {
      if (leaf === lead || this.isEverywhere(leaf)) continue;
      if (leaf.rank === Rank.wait) kinds.add('wait');
      else if (leaf.event.kind === 'approval' || isToolCall(leaf)) kinds.add(leaf.event.kind);
      else if (lead && isNamed(lead)) continue;
      else if (this.isReplied(leaf)) kinds.add('reply');
      else if (isWork(leaf) && (this.isParticular(leaf) || node.branchesTo.change <= AT_HAND)) kinds.add('work');
    }
    return kinds.size + Number(!!lead);
  });

  /** No other step of the tool leads to it, or few, if the profile names it. */
  private isParticular(leaf: Leaf): boolean {
    return this.own.stepsLeadingTo(leaf) < (leaf.label ? MANY_STEPS : 2);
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
    const work = this.workIn(
      node,
      leaves.filter(({ label }) => !label || label !== waits[0]?.name),
      lead,
    );
    const isTold = !!lead && isNamed(lead);
    const start = ({ head, leaves: [first = head] }: Group): number => leaves.indexOf(isWork(head) ? head : first);
    const steps = [
      ...groupOf(leaves.filter((leaf) => isToolCall(leaf) && leaf.rank === Rank.host)),
      ...groupOf(leaves.filter(({ event, rank }) => event.kind === 'approval' && rank === Rank.host)),
      ...waits,
      ...(work && !isTold ? [work] : []),
    ].sort((a, b) => start(a) - start(b));
    const replies = lead && isToolCall(lead) ? [] : leaves.filter((leaf) => this.isReplied(leaf));
    const isFailure = ({ event }: Leaf): boolean => event.kind === 'outcome' && event.outcome.kind !== 'result';
    return {
      lead,
      details: (isTold && work?.leaves) || [],
      groups: [...steps, ...groupOf(replies, (leaf) => Number(isFailure(leaf)))],
    };
  }

  /** Prompts go by the one that is hardest to avoid. With none, the calls that were not resolved give the verdict. */
  private waitsIn(node: Outline, leaves: Leaf[], lead: Leaf | undefined): Group[] {
    const waits = leaves.filter((leaf) => leaf.rank === Rank.wait && !this.isEverywhere(leaf));
    const prompts = waits.filter(isPrompt);
    const { named } = prompts.length > 1 ? focus(node, prompts) : {};
    const name = named && named.key !== lead?.key ? named.label : undefined;
    const shown = prompts.length > 0 ? prompts : waits;
    const ranks = shown.length > 1 ? pathRanks(node, shown) : undefined;
    return groupOf(shown, ({ key }) => ranks?.get(key)?.branches ?? 0).map((group) => ({ ...group, name }));
  }

  /** What a call does at once, and what no other step of the tool can lead to. A label needs nothing unlabelled under it. */
  private workIn(node: Outline, leaves: Leaf[], lead: Leaf | undefined): Group | undefined {
    const atHand = lead ? undefined : changesAtHand(node);
    const candidates = leaves.filter(
      (leaf) =>
        isWork(leaf) &&
        (this.isParticular(leaf) || atHand?.has(leaf.key)) &&
        (leaf.label || lead?.event.kind !== 'label'),
    );
    return workOf(node, candidates, this.isLabelled);
  }
}
