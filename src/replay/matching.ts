import type { Outcome } from '../model/flow.ts';
import type { Ending, PromptKind, SeenPrompt } from '../model/observation.ts';
import { type Effect, isBlockingPrompt, type Route } from '../model/route.ts';

/** How the map's widgets look in code-server, where a file dialog is a picker. One that is not here can look like any. */
const LOOKS: Record<string, PromptKind[]> = {
  'quick pick': ['quick-pick', 'input-box'],
  'folder pick': ['quick-pick'],
  'input box': ['input-box'],
  'open dialog': ['quick-pick', 'input-box'],
  'save dialog': ['quick-pick', 'input-box'],
  'modal message': ['dialog'],
  notification: ['notification', 'dialog'],
  webview: ['webview'],
};

const HOLE = '\0';

/** A text as it is drawn: without icons, the targets of links, and spacing. */
const drawn = (text: string): string =>
  text
    .replace(/\$\([\w~-]+\)/g, '')
    .replace(/\[([^\]]+)\]\([^)]*\)/g, '$1')
    .replace(/\s+/g, '');

/** The known parts of a text of the map, whose unknown parts are in braces. */
function knownParts(template: string): string[] {
  let rest = template;
  for (let before = ''; before !== rest; ) [before, rest] = [rest, rest.replace(/\{[^{}]*\}/g, HOLE)];
  // A path in a real text has been redacted.
  return drawn(rest.replace(/(?<![\w:/])\/[^\s"'`]*\//g, HOLE)).split(HOLE);
}

export const isExact = (template: string): boolean => knownParts(template).length === 1;

/** Whether a real text holds the known parts of the map's, in order. */
export function fits(template: string, text: string): boolean {
  const real = drawn(text);
  let from = 0;
  return knownParts(template).every((part) => {
    const at = real.indexOf(part, from);
    from = at + part.length;
    return at !== -1;
  });
}

/** The route's blocking prompts that look like the one seen, and those of them that also read like it. */
export function promptsLike(route: Route, { kind, texts }: SeenPrompt): { looking: Effect[]; reading: Effect[] } {
  const looking = route.effects.filter(
    (effect) => isBlockingPrompt(effect) && (effect.byHost || (LOOKS[effect.widget ?? '']?.includes(kind) ?? true)),
  );
  // VS Code words its own prompts, and a dialog's label may be that of its button.
  const isWordedElsewhere = ({ byHost, widget = '' }: Effect) =>
    byHost || !(widget in LOOKS) || widget.endsWith('dialog');
  const named = looking.filter(({ label }) => label && knownParts(label).join('') && fits(label, texts.join(' ')));
  const unnamed = looking.filter((effect) => !knownParts(effect.label ?? '').join('') || isWordedElsewhere(effect));
  return { looking, reading: named.length > 0 ? named : unnamed };
}

const OUTCOMES: Record<Ending['kind'], Outcome['kind'][]> = {
  result: ['result'],
  error: ['error'],
  cancelled: ['cancellation', 'nothing'],
  timeout: [],
};

export const outcomesLike = ({ outcomes }: Route, { kind }: Ending): Outcome[] =>
  outcomes.filter((outcome) => OUTCOMES[kind].includes(outcome.kind));
