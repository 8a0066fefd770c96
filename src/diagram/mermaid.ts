import { type Block, flagsOf, type Item, type Message, messagesOf, type Sequence } from './sequence.ts';
import { CURATED, ENDING_TITLES, tagOf } from './wording.ts';
import { clip, oneLine } from './words.ts';

/** Mermaid's default `maxTextSize`. Past it, Mermaid draws an error in the diagram's place, and does not throw. */
export const LONGEST_SOURCE = 50_000;

const LAYOUT = { width: 110, height: 44, actorMargin: 24, diagramMarginX: 16, boxMargin: 7 };

/** Past this many messages the roles are named again at the foot. Without that, Mermaid also cuts lifelines short. */
const LONG = 12;

/** Past this many, lanes are wider, so that fewer lines wrap. A page scales the picture down, and its type with it. */
const TALL = 18;

/** Long messages cross lifelines, and must stay readable there. */
const FAINT_LIFELINES = '.actor-line{opacity:.3}';

/** Mermaid starts a title, its only text with no class, near the middle, and lets it run off the edge. */
const CENTRED_TITLE = 'text:not([class]){text-anchor:middle;font-size:14px}';
const TITLE_CHARACTERS_A_ROLE = 30;

/** Past this, the text of a self-call on the last lifeline runs off the edge. A tall diagram has a margin for it. */
const EDGE_CHARACTERS = 40;
const EDGE_MARGIN = 110;

const LINE_CHARACTERS = 64;

/** An approval crosses the agent's narrow lane, which Mermaid does not widen for it. A prompt crosses every lane. */
const CHARACTERS: Partial<Record<Message['style'], number>> = { approval: 48, prompt: 110 };

/** Replies and lists of steps are long, and a narrow lane would make the diagram twice as tall. */
function leastWidth({ from, to, folded }: Message, isTall: boolean): number {
  if (from === 'agent' || to === 'agent') return isTall ? 34 : 0;
  if (from === 'host' || to === 'host' || (from === to && isTall)) return isTall ? LINE_CHARACTERS : 42;
  return to === 'process' && folded ? 30 : 0;
}

/** Characters of a line across the whole diagram. At Mermaid's type size they fill a GitHub page. */
const PAGE_CHARACTERS = 120;

/** A note does not widen the lanes under it, so it must fit the narrowest. */
const NOTE_CHARACTERS_A_LANE = 19;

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

/** The last three are what Mermaid itself writes in place of an entity while it parses. */
const SPECIAL = /[#;%<>&$:`\\ﬂ°¶]/g;

/** As many whole words as fit, or else as many characters. */
const lineOf = (width: number): RegExp => new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{1,${width}}`, 'gu');

function splitName(name: string, width: number): string {
  const lines = [''];
  for (const piece of name.split(/(?<=[._/-])(?=\w)/)) {
    const last = lines.pop() ?? '';
    lines.push(...(last && last.length + piece.length > width ? [last, piece] : [last + piece]));
  }
  return lines.join(' ');
}

function wrapped(text: string, width: number): string {
  // A name that is too long for a line breaks after a dot, a slash or an underscore.
  const breakable = oneLine(text).replace(/\S+/g, (word) => (word.length > width ? splitName(word, width) : word));
  const lines = Number.isFinite(width) ? (breakable.match(lineOf(width)) ?? []) : [breakable];
  return lines.map((line) => line.replace(SPECIAL, (char) => `#${char.charCodeAt(0)};`)).join('<br/>') || '#32;';
}

const tinted = (tint: string, lines: string[]): string[] => [
  `rect ${tint}`,
  ...lines.map((line) => `  ${line}`),
  'end',
];

/** `title` puts the title above a picture that stands alone. */
export function toMermaid(sequence: Sequence, options: { title?: boolean } = {}): string {
  const roles = sequence.participants.map(({ role }) => role);
  const id = (role: string): string => NAMED_ROLES.get(role) ?? `p${roles.indexOf(role)}`;
  const lane = Math.floor(PAGE_CHARACTERS / Math.max(roles.length - 1, 2));

  const messages = messagesOf(sequence.items);
  const isTall = messages.length > TALL;
  const isAtEdge = ({ from, to }: Message): boolean => from === to && from === roles.at(-1);
  // A folded part that has nothing but prompts says once that they wait.
  const isAllPrompts = !sequence.ending && messages.every(({ style }) => style === 'prompt');

  function message(item: Message, condition?: string): string[] {
    const span = Math.abs(roles.indexOf(item.from) - roles.indexOf(item.to));
    // Text above a self-call is centred on its lifeline, so it has half a lane on each side.
    const room = Math.max(span === 0 ? Math.round(lane * 1.5) : lane * span, leastWidth(item, isTall));
    const width = Math.min(
      isAtEdge(item) && !isTall ? EDGE_CHARACTERS : (CHARACTERS[item.style] ?? LINE_CHARACTERS),
      room,
    );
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
    return item.waits && !isAllPrompts ? tinted(item.style === 'approval' ? APPROVAL_TINT : WAIT_TINT, [line]) : [line];
  }

  function block({ kind, arms }: Block): string[] {
    // A frame around one message takes more room than the message.
    const [only, other] = arms[0]?.items ?? [];
    if (kind !== 'alt' && only?.kind === 'message' && !other) return message(only, arms[0]?.label);
    const lines = arms.flatMap((arm, index) => [
      `${index === 0 ? kind : 'else'} ${wrapped(arm.label, Number.POSITIVE_INFINITY)}`,
      ...items(arm.items),
    ]);
    return [...lines, 'end'];
  }

  function items(list: Item[]): string[] {
    return list.flatMap((item) => (item.kind === 'message' ? message(item) : block(item))).map((line) => `  ${line}`);
  }

  function note(title: string, lines: string[]): string {
    const width = Math.min(NOTE_CHARACTERS_A_LANE * (roles.length - 1), PAGE_CHARACTERS) + 4;
    const text = [title.toUpperCase(), ...lines].map((line) => wrapped(line, width)).join('<br/>');
    // From right to left: the other way round, Mermaid widens the last lane by half the note.
    return `  Note over ${id(roles.at(-1) ?? '')},${id(roles[0] ?? '')}: ${text}`;
  }

  const { ending } = sequence;
  const diagramMarginX = isTall && messages.some(isAtEdge) ? EDGE_MARGIN : LAYOUT.diagramMarginX;
  const themeCSS = FAINT_LIFELINES + (options.title ? CENTRED_TITLE : '');
  const title = clip(sequence.title, TITLE_CHARACTERS_A_ROLE * Math.max(roles.length, 2));
  return [
    `%%{init: ${JSON.stringify({ sequence: { ...LAYOUT, diagramMarginX, mirrorActors: messages.length > LONG }, themeCSS })}}%%`,
    'sequenceDiagram',
    ...(options.title ? [`  title ${wrapped(title, Number.POSITIVE_INFINITY)}`] : []),
    ...sequence.participants.map(
      ({ role, title }) => `  participant ${id(role)}${id(role) === title ? '' : ` as ${wrapped(title, 14)}`}`,
    ),
    ...(isAllPrompts
      ? tinted(
          WAIT_TINT,
          [note(EACH_WAITS, []), ...items(sequence.items)].map((line) => line.trimStart()),
        ).map((line) => `  ${line}`)
      : items(sequence.items)),
    ...(ending ? [note(ENDING_TITLES.told, ending.told), note(ENDING_TITLES.happened, ending.happened)] : []),
    '',
  ].join('\n');
}
