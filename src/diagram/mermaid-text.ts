import { oneLine } from './words.ts';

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

/** Any text as text of Mermaid's, in lines of at most `width` characters. */
export function wrapped(text: string, width = Number.POSITIVE_INFINITY): string {
  // A name that is too long for a line breaks after a dot, a slash or an underscore.
  const breakable = oneLine(text).replace(/\S+/g, (word) => (word.length > width ? splitName(word, width) : word));
  const lines = Number.isFinite(width) ? (breakable.match(lineOf(width)) ?? []) : [breakable];
  return lines.map((line) => line.replace(SPECIAL, (char) => `#${char.charCodeAt(0)};`)).join('<br/>') || '#32;';
}
