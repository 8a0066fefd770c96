import type { Item, Sequence } from './sequence.ts';
import { ENDING_TITLES, tagOf } from './wording.ts';
import { oneLine } from './words.ts';

/** A diagram as indented plain text, for screen readers and terminals. `isAuto` adds what auto-approval does to a wait. */
export function toText({ participants, items, ending }: Sequence, isAuto = false): string {
  const titleOf = (role: string): string => participants.find((each) => each.role === role)?.title ?? role;

  function lines(item: Item): string[] {
    if (item.kind !== 'message') {
      return item.arms.flatMap((arm) => [`${arm.label}:`, ...arm.items.flatMap(lines).map((line) => `  ${line}`)]);
    }
    const who = item.from === item.to ? titleOf(item.from) : `${titleOf(item.from)} to ${titleOf(item.to)}`;
    const tag = tagOf(item);
    const fate = isAuto && item.waits ? (item.style === 'approval' && !item.modal ? ': goes away' : ': remains') : '';
    return [oneLine(`${item.number}. ${who}: ${tag ? `[${tag}${fate}] ` : ''}${item.text}`)];
  }

  const closing = (part: 'told' | 'happened'): string[] =>
    ending ? [`${ENDING_TITLES[part]}:`, ...ending[part].map((line) => `  ${oneLine(line)}`)] : [];
  return [...items.flatMap(lines), ...closing('told'), ...closing('happened')].join('\n');
}
