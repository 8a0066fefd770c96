import type { Item, Sequence } from './sequence.ts';
import { ENDING_TITLES, oneLine, tagOf } from './wording.ts';

/** A diagram as indented plain text, for screen readers and terminals. */
export function toText({ participants, items, ending }: Sequence): string {
  const titleOf = (role: string): string => participants.find((each) => each.role === role)?.title ?? role;

  function lines(item: Item): string[] {
    if (item.kind !== 'message') {
      return item.arms.flatMap((arm) => [`${arm.label}:`, ...arm.items.flatMap(lines).map((line) => `  ${line}`)]);
    }
    const who = item.from === item.to ? titleOf(item.from) : `${titleOf(item.from)} to ${titleOf(item.to)}`;
    const tag = tagOf(item);
    return [oneLine(`${item.number}. ${who}: ${tag ? `[${tag}] ` : ''}${item.text}`)];
  }

  const closing = (part: 'told' | 'happened'): string[] =>
    ending ? [`${ENDING_TITLES[part]}:`, ...ending[part].map((line) => `  ${oneLine(line)}`)] : [];
  return [...items.flatMap(lines), ...closing('told'), ...closing('happened')].join('\n');
}
