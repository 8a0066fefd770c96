import wrapAnsi from 'wrap-ansi';
import type { Block, Item, Message, Sequence } from './sequence.ts';
import { ENDING_TITLES, oneLine, tagOf } from './wording.ts';

export interface MermaidOptions {
  /** Numbers of the messages to mark as differing from another diagram. */
  marked?: ReadonlySet<number>;
  /** Show the Chat host's approvals as skipped. Their messages stay, so the numbers do not change. */
  autoApprove?: boolean;
  /** False leaves out the closing notes, for a page that shows them itself. */
  ending?: boolean;
  /** Put the title above the diagram, for a picture that stands alone. */
  title?: boolean;
}

const LAYOUT = { mirrorActors: false, width: 110, height: 44, actorMargin: 24, diagramMarginX: 16, boxMargin: 8 };

/** Characters of a line across the whole diagram. At Mermaid's type size they fill a GitHub page. */
const PAGE_CHARACTERS = 104;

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

// Translucent, so that text stays readable on light and dark pages.
const APPROVAL_TINT = 'rgba(56, 139, 253, 0.2)';
const WAIT_TINT = 'rgba(240, 136, 62, 0.28)';
const MARKED_TINT = 'rgba(163, 113, 247, 0.2)';

/** The last three are what Mermaid itself writes in place of an entity while it parses. */
const SPECIAL = /[#;%<>&$:`\\ﬂ°¶]/g;

function wrapped(text: string, width: number): string {
  const lines = wrapAnsi(oneLine(text), width, { hard: true }).split('\n');
  return lines.map((line) => line.replace(SPECIAL, (char) => `#${char.charCodeAt(0)};`)).join('<br/>') || '#32;';
}

export function toMermaid(sequence: Sequence, options: MermaidOptions = {}): string {
  const roles = sequence.participants.map(({ role }) => role);
  const id = (role: string): string => `p${roles.indexOf(role)}`;
  const lane = Math.floor(PAGE_CHARACTERS / Math.max(roles.length - 1, 2));

  function message(item: Message): string[] {
    const span = Math.abs(roles.indexOf(item.from) - roles.indexOf(item.to));
    // Text above a self-call is centred on its lifeline, so it has half a lane on each side.
    const width = Math.min(64, span === 0 ? Math.round(lane * 1.5) : lane * span);
    const skipped = item.style === 'approval' && options.autoApprove;
    const marked = options.marked?.has(item.number);
    const tags = [marked && 'DIFFERS', skipped ? 'AUTO-APPROVED' : tagOf(item)].filter(Boolean).join(' · ');
    const text = [tags, item.text].filter(Boolean).map((part) => wrapped(part, width));
    const line = `${id(item.from)}${ARROWS[item.style]}${id(item.to)}: ${text.join('<br/>') || '#32;'}`;
    const waitTint = item.style === 'approval' ? APPROVAL_TINT : WAIT_TINT;
    const tint = item.waits && !skipped ? waitTint : marked && MARKED_TINT;
    return tint ? [`rect ${tint}`, `  ${line}`, 'end'] : [line];
  }

  function block({ kind, arms }: Block): string[] {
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
    const width = Math.min(lane * (roles.length - 1), PAGE_CHARACTERS) - 8;
    const text = [title.toUpperCase(), ...lines].map((line) => wrapped(line, Math.max(width, lane))).join('<br/>');
    return `  Note over p0,p${roles.length - 1}: ${text}`;
  }

  const ending = options.ending === false ? undefined : sequence.ending;
  return [
    `%%{init: ${JSON.stringify({ sequence: LAYOUT })}}%%`,
    'sequenceDiagram',
    ...(options.title ? [`  title ${wrapped(sequence.title, Number.POSITIVE_INFINITY)}`] : []),
    '  autonumber',
    ...sequence.participants.map(({ role, title }) => `  participant ${id(role)} as ${wrapped(title, 14)}`),
    ...items(sequence.items),
    ...(ending ? [note(ENDING_TITLES.told, ending.told), note(ENDING_TITLES.happened, ending.happened)] : []),
    '',
  ].join('\n');
}
