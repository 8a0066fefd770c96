import { layoutOf, soleMessage } from './mermaid-layout.ts';
import { wrapped } from './mermaid-text.ts';
import { type Block, flagsOf, type Item, type Message, messagesOf, type Sequence } from './sequence.ts';
import { CURATED, ENDING_TITLES, tagOf } from './wording.ts';
import { clip } from './words.ts';

/** Mermaid's default `maxTextSize`. Past it, Mermaid draws an error in the diagram's place, and does not throw. */
export const LONGEST_SOURCE = 50_000;

/** Long messages cross lifelines, and must stay readable there. */
const FAINT_LIFELINES = '.actor-line{opacity:.3}';

/** Mermaid starts a title, its only text with no class, near the middle, and lets it run off the edge. */
const CENTRED_TITLE = 'text:not([class]){text-anchor:middle;font-size:14px}';
const TITLE_CHARACTERS_A_ROLE = 30;

/** Roles whose title is a safe id, and needs no alias. */
const NAMED_ROLES = new Map([
  ['user', 'User'],
  ['agent', 'Agent'],
  ['process', 'Processes'],
]);

const ARROWS: Record<Message['style'], string> = {
  request: '->>',
  reply: '-->>',
  action: '->>',
  approval: '<<-->>',
  prompt: '<<->>',
  notice: '-)',
  failure: '--x',
  unresolved: '-)',
};

const EACH_WAITS = 'Each of these waits';

// Translucent, so that text stays readable on light and dark pages.
const APPROVAL_TINT = 'rgba(56,139,253,0.2)';
const WAIT_TINT = 'rgba(240,136,62,0.28)';

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

const tinted = (tint: string, lines: string[]): string[] => [`rect ${tint}`, ...lines, 'end'];

/** `title` puts the title above a picture that stands alone. */
export function toMermaid(sequence: Sequence, options: { title?: boolean } = {}): string {
  const roles = sequence.participants.map(({ role }) => role);
  const id = (role: string): string => NAMED_ROLES.get(role) ?? `p${roles.indexOf(role)}`;
  const { settings, widthOf, noteWidth } = layoutOf(sequence);
  // A folded part that has nothing but prompts says once that they wait.
  const isAllPrompts = !sequence.ending && messagesOf(sequence.items).every(({ style }) => style === 'prompt');

  function message(item: Message, condition?: string): string[] {
    const width = widthOf(item);
    // Mermaid's own numbers are discs that cover arrowheads and the text of a self-call.
    const tag = !isAllPrompts && tagOf(item);
    const text = item.labelled ? `${item.text}${CURATED}` : item.text;
    const parts = tag
      ? [`${item.number}. ${tag}`, text]
      : [`${item.number}. ${item.stage ? `${item.stage.toUpperCase()} · ` : ''}${text}`];
    if (item.flags) parts[0] += ` ${flagsOf(item)}`;
    if (condition) {
      // A condition shares a line where that has room for it, since height is what a screen lacks.
      const short = parts.findIndex((part) => part.length + condition.length + 3 <= width);
      if (short < 0) parts.push(`[${condition}]`);
      else parts[short] += ` [${condition}]`;
    }
    const line = `${id(item.from)}${ARROWS[item.style]}${id(item.to)}: ${parts.map((part) => wrapped(part, width)).join('<br/>')}`;
    return item.waits && !isAllPrompts
      ? tinted(item.style === 'approval' ? APPROVAL_TINT : WAIT_TINT, indented([line]))
      : [line];
  }

  function block(frame: Block): string[] {
    const { kind, arms } = frame;
    const only = soleMessage(frame);
    if (only) return message(only, arms[0]?.label);
    const lines = arms.flatMap((arm, index) => [
      `${index === 0 ? kind : 'else'} ${wrapped(arm.label)}`,
      ...items(arm.items),
    ]);
    return [...lines, 'end'];
  }

  function items(list: Item[]): string[] {
    return indented(list.flatMap((item) => (item.kind === 'message' ? message(item) : block(item))));
  }

  function note(title: string, lines: string[]): string {
    const text = [title.toUpperCase(), ...lines].map((line) => wrapped(line, noteWidth)).join('<br/>');
    // From right to left: the other way round, Mermaid widens the last lane by half the note.
    return `  Note over ${id(roles.at(-1) ?? '')},${id(roles[0] ?? '')}: ${text}`;
  }

  const { ending } = sequence;
  const body = items(sequence.items);
  const themeCSS = FAINT_LIFELINES + (options.title ? CENTRED_TITLE : '');
  const title = clip(sequence.title, TITLE_CHARACTERS_A_ROLE * Math.max(roles.length, 2));
  return [
    `%%{init: ${JSON.stringify({ sequence: settings, themeCSS })}}%%`,
    'sequenceDiagram',
    ...(options.title ? [`  title ${wrapped(title)}`] : []),
    ...sequence.participants.map(
      ({ role, title }) => `  participant ${id(role)}${id(role) === title ? '' : ` as ${wrapped(title, 14)}`}`,
    ),
    ...(isAllPrompts ? indented(tinted(WAIT_TINT, [note(EACH_WAITS, []), ...body])) : body),
    ...(ending ? [note(ENDING_TITLES.told, ending.told), note(ENDING_TITLES.happened, ending.happened)] : []),
    '',
  ].join('\n');
}
