import type { Arm } from '../outline.ts';
import { type Block, type Item, type Message, under } from '../sequence.ts';
import { describeCondition, type Labels } from '../wording.ts';
import { clipMarked, distinct, listed } from '../words.ts';
import type { Spot } from './spots.ts';

const LABEL_LENGTH = 90;

function labelOf({ tests }: Arm, before: Arm | undefined, isLast: boolean, labels: Labels): string {
  const [test, earlier] = [tests[0], before?.tests[0]];
  if (!test) return before ? (earlier && isLast ? 'otherwise' : 'or') : isLast ? 'in some cases' : 'either';
  if (tests.length === 1 && before?.tests.length === 1 && earlier?.text === test.text && earlier.holds !== test.holds)
    return 'otherwise';
  return `if ${clipMarked(listed(distinct(tests.map((each) => describeCondition(each, labels))), 2, 'or'), LABEL_LENGTH)}`;
}

/** Whether every way through these items ends with the tool's reply, or throws. */
function ends(items: Item[]): boolean {
  const last = items.at(-1);
  if (last?.kind === 'message')
    return (last.style === 'reply' || last.style === 'failure') && !last.key.startsWith('gap ');
  return last?.kind === 'alt' && last.arms.at(-1)?.label === 'otherwise' && last.arms.every((arm) => ends(arm.items));
}

/** A frame that holds nothing but another becomes one frame. */
function optional(arm: Block['arms'][number]): Block {
  const [inner, other] = arm.items;
  const only = !other && inner?.kind === 'opt' ? inner.arms[0] : undefined;
  if (!only) return { kind: 'opt', arms: [arm] };
  if (arm.label === 'in some cases') return { kind: 'opt', arms: [only] };
  if (only.label === 'in some cases') return { kind: 'opt', arms: [arm] };
  const joined = `${arm.label}, and ${only.label.replace(/^if /, '')}`;
  return { kind: 'opt', arms: [joined.length <= LABEL_LENGTH ? { ...only, label: joined } : arm] };
}

/** The tool's decisions as frames around its steps. `labelUnder` gives the condition of a step, if it has its own. */
export function framed(spot: Spot, labels: Labels, labelUnder: (message: Message) => string | undefined): Item[] {
  const { node, children, messages } = spot;
  if (!children) return messages.map((message) => under(labelUnder(message), message));
  const inside = children.map((child) => framed(child, labels, labelUnder));
  if (node.kind !== 'choice') return inside.flat();
  const drawn = node.arms
    .map((arm, index) => ({ ...arm, items: inside[index] ?? [] }))
    .filter(({ items }) => items.length > 0);
  const rest = drawn.at(-1);
  // After an early reply the rest goes on at the same level, as it does in the source.
  const isGuard =
    !!rest?.isRest &&
    drawn.length > 1 &&
    drawn.slice(0, -1).every(({ items }) => ends(items)) &&
    (rest.items.length > 1 || rest.items[0]?.kind !== 'message');
  const framing = isGuard ? drawn.slice(0, -1) : drawn;
  const arms = framing.map((arm, index) => ({
    label: labelOf(arm, framing[index - 1], index === framing.length - 1, labels),
    items: arm.items,
  }));
  const [first, second] = arms;
  if (!first) return [];
  return [
    second ? { kind: 'alt', arms } : { ...optional(first), kind: isGuard ? 'break' : 'opt' },
    ...(isGuard && rest ? rest.items : []),
  ];
}
