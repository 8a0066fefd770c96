import type { Finding } from '../model/finding.ts';
import { locationKey } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import type { Effect, Reason, Route } from '../model/route.ts';
import { groupBy } from '../summary/collections.ts';
import { wordLeaf } from './leaf-message.ts';
import { effectKey } from './leaves.ts';
import { type Call, does, isPrompt, type Leaf } from './outline.ts';
import { fileKey } from './places.ts';
import { triggerOf } from './reasons.ts';
import { type Message, plainMessage } from './sequence.ts';
import { describeCondition, type Labels } from './wording.ts';
import { distinct } from './words.ts';

export const keyOfEffect = ({ kind, target, location, wait }: Effect): string =>
  `${effectKey(kind, target, location)} ${wait}`;

/** One route, as its diagrams see it. It ties leaves to the route's effects, which hold each prompt's witness. */
export class Canvas {
  readonly labels: Labels;
  /** Where the tests stand that the diagram shows as frames. A prompt under one does not repeat it as its trigger. */
  readonly framedTests = new Set<string>();
  /** A wrapper can show one of several prompts for a call, which is one step. */
  private readonly effects: Map<string, Effect[]>;

  constructor(
    readonly map: ToolMap,
    readonly tool: string,
    readonly route: Route,
  ) {
    this.labels = map.narrative?.labels ?? [];
    this.effects = new Map(groupBy(route.effects, keyOfEffect).map((same) => [keyOfEffect(same[0]), same]));
  }

  effectOf({ key }: Leaf): Effect | undefined {
    return this.effects.get(key)?.[0];
  }

  effectIds(leaves: Leaf[]): string[] {
    return distinct(leaves.flatMap(({ key }) => this.effects.get(key)?.map(({ id }) => id) ?? []));
  }

  isAfterPrompt(prompt: Leaf): boolean {
    return !!this.effectOf(prompt)?.afterPrompt;
  }

  /** One prompt leads to all the others. */
  isWizard(prompts: Leaf[]): boolean {
    return prompts.length > 1 && prompts.filter((prompt) => !this.isAfterPrompt(prompt)).length <= 1;
  }

  reaches({ reach }: Finding): boolean {
    return reach.some(({ tool, states }) => tool === this.tool && states.includes(this.route.state));
  }

  /** The gap is in a manifest, as an input that nothing reads is, so it lies on no path. */
  isDeclared({ locations: [at] }: Finding): boolean {
    return this.map.extensions.some(({ manifest }) => manifest.checkout === at?.checkout && manifest.file === at.file);
  }

  /** What a step that stands for these leaves refers to. */
  references(leaves: Leaf[]): Pick<Message, 'effects' | 'findings'> {
    const effects = this.effectIds(leaves);
    const waits = this.effectIds(leaves.filter(isPrompt));
    const gaps = leaves.flatMap(({ event }) => (event.kind === 'gap' ? event.finding.id : []));
    const covering = this.map.findings.filter(({ prompts }) => prompts.some((id) => waits.includes(id)));
    return { effects, findings: distinct([...gaps, ...covering.map(({ id }) => id)]) };
  }

  /** `caller` is the role that called the tool in which the leaf lies. */
  step(leaf: Leaf, caller = 'agent'): Message {
    const effect = isPrompt(leaf) ? this.effectOf(leaf) : undefined;
    // A prompt that its callers word differently keeps the words that it has here.
    const isOwn = leaf.event.kind === 'effect' && effect?.otherLabels?.includes(leaf.event.label ?? '');
    const label = isOwn ? undefined : effect?.label;
    const wording = wordLeaf(
      label && leaf.event.kind === 'effect' ? { ...leaf, event: { ...leaf.event, label } } : leaf,
      caller,
    );
    return {
      kind: 'message',
      number: 0,
      key: leaf.key,
      ...wording,
      ...(leaf.label && wording.text.startsWith(leaf.label) && { labelled: true }),
      ...(does(leaf, 'change') && { changes: true }),
      ...(leaf.abandoned && { abandoned: true }),
      at: leaf.at,
      ...this.references([leaf]),
    };
  }

  /** A call of the tool's own that no label names. A callback bears the name of the function around it, hence "in". */
  callStep({ symbol, at, extension }: Call): Message {
    return {
      ...plainMessage(extension, extension, 'action', `Run code in \`${symbol}\``),
      key: `call ${locationKey(at)}`,
      at,
    };
  }

  /** The label under a prompt: the first condition of its witness's trigger that no frame shows. */
  triggerLabel(prompt: Leaf): string | undefined {
    return this.labelUnless(prompt, (trigger) => this.isFramed(trigger));
  }

  /**
   * The same for the prompts of a folded part. It is shared by all that leads to it, so it leaves out a trigger that is
   * tested before it begins, and, in code beyond one file, a test of the tool itself, which its overview draws.
   */
  triggersInPart(leaves: Leaf[]): (prompt: Leaf) => string | undefined {
    const [first = [], ...others] = leaves.map((leaf) => this.effectOf(leaf)?.path.map(locationKey) ?? []);
    const start = first.findIndex((key, depth) => others.some((path) => path[depth] !== key));
    const isOfTool = ({ at }: Reason): boolean =>
      this.map.tools.some(({ implementation }) => implementation && fileKey(implementation) === fileKey(at));
    const spansFiles = leaves.some(({ at }) => fileKey(at) !== fileKey((leaves[0] as Leaf).at));
    return (prompt) =>
      this.labelUnless(prompt, (trigger) => {
        const { depth = Number.POSITIVE_INFINITY } = trigger;
        return depth < start || (spansFiles && isOfTool(trigger));
      });
  }

  private isFramed({ at }: Reason): boolean {
    return this.framedTests.has(locationKey(at));
  }

  private labelUnless(prompt: Leaf, isLeftOut: (trigger: Reason) => boolean): string | undefined {
    const effect = isPrompt(prompt) ? this.effectOf(prompt) : undefined;
    const first = effect && triggerOf(effect).find((trigger) => !isLeftOut(trigger));
    return first && `when ${describeCondition(first, this.labels)}`;
  }
}
