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

/** A text as it is drawn: without icons, spacing, and the markup of links, of which a part may hold only one end. */
const drawn = (text: string): string =>
  text
    .replace(/\$\([\w~-]+\)/g, '')
    .replace(/\]\([^)]*\)?|\[|^\)/g, '')
    .replace(/\s+/g, '');

/** The known parts of a text of the map, which puts what is unknown in braces, and `…` where it is cut short. */
function knownParts(template: string): string[] {
  let rest = template;
  for (let before = ''; before !== rest; ) [before, rest] = [rest, rest.replace(/\{[^{}]*\}/g, HOLE)];
  // The folders of an absolute path have been redacted in the real text.
  return rest.replace(/(?<![\w:/])\/[^\s"'`]*\/|…/g, HOLE).split(HOLE);
}

export const isExact = (template: string): boolean => knownParts(template).length === 1;

/** The first known part of the map's text that a real text lacks, if they are sought in order. */
export function missingPart(template: string, text: string): string | undefined {
  const real = drawn(text);
  let from = 0;
  return knownParts(template).find((part) => {
    const at = real.indexOf(drawn(part), from);
    from = at + drawn(part).length;
    return at === -1;
  });
}

export const fits = (template: string, text: string): boolean => missingPart(template, text) === undefined;

const hasWords = (label = ''): boolean => knownParts(label).some(drawn);

/** The route's blocking prompts that look like the one seen, and those of them that also read like it. */
export function promptsLike(route: Route, { kind, texts }: SeenPrompt): { looking: Effect[]; reading: Effect[] } {
  const looking = route.effects.filter(
    (effect) => isBlockingPrompt(effect) && (effect.byHost || (LOOKS[effect.widget ?? '']?.includes(kind) ?? true)),
  );
  // VS Code words its own prompts, and a dialog's label may be that of its button.
  const isWordedElsewhere = ({ byHost, widget = '' }: Effect) =>
    byHost || !(widget in LOOKS) || widget.endsWith('dialog');
  const named = looking.filter(({ label = '', otherLabels = [] }) =>
    [label, ...otherLabels].some((words) => hasWords(words) && fits(words, texts.join(' '))),
  );
  const unnamed = looking.filter((effect) => !hasWords(effect.label) || isWordedElsewhere(effect));
  return { looking, reading: named.length > 0 ? named : unnamed };
}

/** Whether the error is VS Code's own, for a tool that no manifest lists or no code has registered. */
export const isToolMissing = (tool: string, { kind, text }: Ending): boolean =>
  kind === 'error' &&
  [`Tool ${tool} was not contributed`, `Tool ${tool} does not have an implementation registered.`].includes(text);

const OUTCOMES: Record<Ending['kind'], Outcome['kind'][]> = {
  result: ['result'],
  error: ['error'],
  cancelled: ['cancellation', 'nothing'],
  timeout: [],
};

export const outcomesLike = ({ outcomes }: Route, { kind }: Ending): Outcome[] =>
  outcomes.filter((outcome) => OUTCOMES[kind].includes(outcome.kind));
