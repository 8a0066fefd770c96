import { noCase } from 'change-case';

/** Line breaks, control characters and the marks that reorder text all become a space. */
export const spaced = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ');

export const oneLine = (text: string): string => spaced(text).trim();

export function clip(text: string, length: number): string {
  const characters = [...oneLine(text)];
  if (characters.length <= length) return characters.join('');
  const kept = characters.slice(0, length - 1).join('');
  return `${kept.replace(/(?<=.{12}) \S{0,12}$/, '')}…`;
}

/** The same for text in which backticks mark code. A cut through code closes it. */
export function clipMarked(text: string, length: number): string {
  const kept = clip(text, length);
  return kept.split('`').length % 2 === 0 ? `${kept}\`` : kept;
}

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${number} ${number === 1 ? noun : plural}`;

export const distinct = <T>(values: Iterable<T>): T[] => [...new Set(values)];

/** "a, b and c", or "a, b and 3 more" past the limit. */
export function listed(parts: string[], limit = Number.POSITIVE_INFINITY, joiner = 'and'): string {
  const shown = parts.length > limit ? [...parts.slice(0, limit), `${parts.length - limit} more`] : parts;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${joiner} ${shown.at(-1)}`;
}

/** `hasComposeFile` becomes "has compose file". */
const humanise = (name: string): string => noCase(name, { locale: false }) || name;

const SAYS_LITTLE = /^(invoke|run|execute|handle|call|get|set|create|resolve|initialize|show|start)(Impl|Async)?$/;

/** A function's name in words. Its class is named too where the method alone says little. */
export function humaniseSymbol(symbol: string): string {
  const [name = symbol, owner] = symbol.split('.').reverse();
  const words = humanise(name.replace(/(?<=.)(Impl|Async|Internal)$/, ''));
  if (owner && words === 'invoke') return humanise(owner);
  return owner && SAYS_LITTLE.test(name) ? `${humanise(owner)} (${words})` : words;
}

/** The unknown parts of a text are expressions in braces. A reader needs only their last name. */
export function plainText(text: string): string {
  return oneLine(text)
    .replace(/\[([^\]]+)\]\(command:[^)]*\)/g, '$1')
    .replace(/\{((?:[^{}]|\{[^{}]*\})*)\}/g, (_, expression: string) => {
      if (/^\s*["']?\w+["']?\s*:/.test(expression)) return `{ ${plainText(expression)} }`;
      const [, name] =
        /^(?:[\w$]+[?!]?\.)*?([A-Za-z_$][\w$]*)(?:\??\.(?:fsPath|(?:join|toString)\(.*\)))?$/.exec(expression) ?? [];
      return name ? `‹${humanise(name)}›` : '‹…›';
    })
    .replace(/‹…›(?:[ /]*‹…›)+/g, '‹…›');
}

/** A text as a reader should see it, unless nothing of it is known. */
export function knownText(text: string | undefined, length = Number.POSITIVE_INFINITY): string | undefined {
  const plain = plainText(text ?? '');
  return /\p{L}/u.test(plain.replace(/‹.*?›/g, '')) ? clip(plain, length) : undefined;
}
