import { locationKey } from '../../model/location.ts';
import type { Tool } from '../../model/tool.ts';
import { uniqueBy } from '../../summary/collections.ts';
import { postOrder } from '../../summary/graph.ts';
import type { Canvas } from '../canvas.ts';
import { type Call, childrenOf, isPrompt, isUntested, type Leaf, type Outline, Rank } from '../outline.ts';
import { fileKey } from '../places.ts';

/** How many times a tool may hand all its work on. */
const HAND_OVERS = 3;

/** A helper with this many prompts is one step, as a wizard is. */
const CROWD = 4;

const isReply = ({ event }: Leaf): boolean => event.kind === 'outcome';

const hasWork = ({ rank, branchesTo }: Outline): boolean =>
  rank <= Rank.wait || (rank <= Rank.change && Number.isFinite(branchesTo.change));

/** A label, or the name of a nested tool, says what the call is. */
const isNamed = ({ lead }: Call): boolean => !!lead?.label || lead?.rank === Rank.host;

/**
 * The part of a route whose decisions an overview draws: the files that hold the tool and the methods that the Chat
 * host calls. A call that leaves them is one step, so the same code gives the same steps in every state.
 */
export class OwnCode {
  private readonly files = new Set<string>();
  private readonly delegates = new Set<string>();
  private readonly opened = new Map<Outline, boolean>();
  private readonly uses: ReadonlyMap<string, number>;

  constructor(
    root: Outline,
    { implementation }: Tool,
    private readonly canvas: Canvas,
  ) {
    if (implementation) this.files.add(fileKey(implementation));
    const { flows } = canvas.map;
    for (const step of flows[canvas.route.flow ?? '']?.steps ?? []) {
      const callee = step.kind === 'call' && flows[step.flow];
      if (callee) this.files.add(fileKey(callee.at));
    }
    let nodes = postOrder(root, (node) => this.inside(node));
    for (let turn = 0; turn < HAND_OVERS && this.takeOver(nodes); turn++) {
      this.opened.clear();
      nodes = postOrder(root, (node) => this.inside(node));
    }
    this.uses = this.countUses(nodes);
  }

  /** Whether a node's children are drawn, where there is room. */
  opens(node: Outline): boolean {
    const known = this.opened.get(node) ?? this.isOwn(node);
    this.opened.set(node, known);
    return known;
  }

  /** The most steps of one call that can lead to a leaf. Caches and look-ups lie under many. */
  stepsLeadingTo({ key }: Leaf): number {
    return this.uses.get(key) ?? 0;
  }

  /** Where a tool hands all its work to one function, that function and its file are the tool's own too. */
  private takeOver(nodes: Outline[]): boolean {
    const working = nodes.filter((node): node is Call => node.kind === 'call' && !this.opens(node) && hasWork(node));
    const [only, other] = uniqueBy(working, ({ target }) => locationKey(target));
    if (!only || other || isNamed(only) || this.isWizard(only)) return false;
    this.files.add(fileKey(only.target));
    this.delegates.add(locationKey(only.target));
    return true;
  }

  private isWizard({ holds }: Call): boolean {
    const leaves = [...holds.values()];
    return !leaves.some(isReply) && this.canvas.isWizard(leaves.filter(isPrompt));
  }

  private inside(node: Outline): Outline[] {
    return this.opens(node) ? childrenOf(node) : [];
  }

  private isOwn(node: Outline): boolean {
    if (node.kind === 'leaf') return false;
    if (node.kind === 'series') return true;
    if (node.kind === 'choice') {
      if (isUntested(node)) return ![...node.holds.values()].every(isReply);
      // A call with several implementations is one step, unless one of them is the tool's.
      const isDispatch = node.arms.every(
        ({ tests }) => tests.length > 0 && tests.every(({ about }) => about === 'implementation'),
      );
      return !isDispatch || node.arms.some(({ body }) => body.kind === 'call' && this.opens(body));
    }
    if (!this.files.has(fileKey(node.target)) || isNamed(node)) return false;
    if (node.rank !== Rank.wait || this.delegates.has(locationKey(node.target))) return true;
    const leaves = [...node.holds.values()];
    return leaves.some(isReply) || (leaves.filter(isPrompt).length < CROWD && !this.isWizard(node));
  }

  /** `nodes` has each node after its children, and the root last. */
  private countUses(nodes: Outline[]): ReadonlyMap<string, number> {
    const counts = new Map<Outline, Map<string, number>>();
    let uses = new Map<string, number>();
    for (const node of nodes) {
      uses = new Map();
      if (!this.opens(node)) for (const key of node.holds.keys()) uses.set(key, 1);
      for (const child of this.inside(node)) {
        for (const [key, number] of counts.get(child) ?? []) {
          const before = uses.get(key) ?? 0;
          uses.set(key, node.kind === 'choice' ? Math.max(before, number) : before + number);
        }
      }
      counts.set(node, uses);
    }
    return uses;
  }
}
