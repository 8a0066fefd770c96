/** Control characters but tab and newline, and the marks that reorder text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Analysed text must not move the cursor, nor pass for a command to the runner of a CI job. */
export const neutralise = (text: string): string =>
  text
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/^(\s*):(?=:)/gm, '$1\\:')
    .replaceAll('##[', '##\\[');

const asLines = (text: string) => neutralise(text.endsWith('\n') ? text : `${text}\n`);

export const CLEAR_LINE = '\r\u001b[K';

/** Whether stderr can redraw a line. */
export const isTerminal: boolean = process.stderr.isTTY === true && process.env.TERM !== 'dumb';

/** Progress, summaries and errors. On a terminal they take the place of the status line. */
export const log = (text: string): void => void process.stderr.write((isTerminal ? CLEAR_LINE : '') + asLines(text));

/** A command's result. Stdout can be the terminal that holds the status line. */
export function print(text: string): void {
  process.stdout.write((isTerminal && process.stdout.isTTY ? CLEAR_LINE : '') + asLines(text));
}
