import { assemble } from './assemble.ts';
import type { Canvas } from './canvas.ts';
import { wordGroup, wordWork } from './fold-message.ts';
import { does, isPrompt, type Leaf } from './outline.ts';
import { entriesOf, SMALLEST_WIZARD } from './part-entries.ts';
import { type Message, messagesOf, type Sequence, under } from './sequence.ts';
import { count } from './words.ts';

const MOST = 2 / 3;

/** Leaves that fold into one step. */
export interface Group {
  leaves: Leaf[];
  /** The leaf whose words and source the step shows. */
  head: Leaf;
  /** The profile's words for the whole. */
  name?: string;
  /** The leaves to spell out, where they are steps that a call may or may not take. */
  named?: Leaf[];
}

/** Draws what lies inside folded steps. Equal parts are one diagram, shared by every tool, state and scenario. */
export class Parts {
  private readonly drawn = new Map<string, { part: Sequence; lines: Map<string, Leaf>; head: string }>();

  constructor(private readonly name: (wanted: string) => string) {}

  /** One message for a group, which opens where the group has several leaves. */
  step(group: Group, canvas: Canvas, part?: Sequence): Message {
    const { leaves, head, name, named } = group;
    if (leaves.length === 1) return canvas.step(head);
    const own = canvas.step(head);
    return {
      ...own,
      ...wordGroup(own, leaves, name, canvas),
      ...(named && {
        text: wordWork(
          named.map((leaf) => canvas.step(leaf).text),
          leaves.length,
        ),
      }),
      key: `group ${head.key}`,
      ...(name && { labelled: true }),
      ...(leaves.some((leaf) => does(leaf, 'change')) && { changes: true }),
      ...canvas.references(leaves),
      folded: part ?? this.of(group, canvas),
    };
  }

  /** The leaves in their order, each prompt with the trigger of its witness. */
  of({ leaves, head, name }: Group, canvas: Canvas): Sequence {
    const triggerOf = canvas.triggersInPart(leaves);
    const lines = new Map(leaves.map((leaf) => [`${leaf.key} ${canvas.step(leaf).text} ${triggerOf(leaf)}`, leaf]));
    const key = JSON.stringify([...lines.keys()].sort());
    const known = this.drawn.get(key);
    if (known) return known.part;
    const shared = this.drawnAmong(lines);
    const rest = entriesOf(
      leaves.filter((leaf) => !shared?.alike.includes(leaf)),
      canvas,
    );
    const items = rest.map((entry) => {
      const group = { leaves: entry, head: entry[0] as Leaf };
      const hasTrigger = entry.length === 1 || canvas.isWizard(entry);
      return under(hasTrigger ? triggerOf(group.head) : undefined, this.step(group, canvas));
    });
    if (shared) items.push(this.step(shared, canvas, shared.part));
    const first = canvas.step(head).text;
    const title =
      name ?? `${first} and ${count(leaves.length - 1, leaves.every(isPrompt) ? 'more prompt' : 'more step')}`;
    // Only a part with a wait becomes a file, and needs a name to be known by.
    const wanted = messagesOf(items).some(({ waits }) => waits) ? (name ?? first).replace(/^[^“]*“|”.*$/g, '') : 'list';
    const part = assemble(canvas.map, { id: this.name(wanted.slice(0, 48)), title, items });
    this.drawn.set(key, { part, lines, head: head.key });
    return part;
  }

  /**
   * Where most of these prompts have a diagram already, they are one step that opens it. It stands for those that read
   * `alike` there. The others are still listed, in the words and with the trigger that they have here.
   */
  private drawnAmong(own: Map<string, Leaf>): (Group & { part: Sequence; alike: Leaf[] }) | undefined {
    const byKey = new Map([...own.values()].map((leaf) => [leaf.key, leaf]));
    for (const { part, lines, head: key } of this.drawn.values()) {
      const alike = [...lines.keys()].flatMap((line) => own.get(line) ?? []);
      if (alike.length < Math.max(SMALLEST_WIZARD, own.size * MOST)) continue;
      const leaves = [...lines.values()].flatMap((leaf) => byKey.get(leaf.key) ?? []);
      const head = [...lines.values()].find((leaf) => leaf.key === key);
      if (head && leaves.length === lines.size && leaves.every(isPrompt)) return { leaves, head, part, alike };
    }
    return undefined;
  }
}
