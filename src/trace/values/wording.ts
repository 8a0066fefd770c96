import { joinAll } from './join.ts';
import { constant, SOME_DATA, text } from './make.ts';
import { bothOrigins } from './origin.ts';
import type { Atom, Value } from './value.ts';

const MAX_SPELLINGS = 8;

export function spell(atom: Atom): string | undefined {
  if (atom.kind === 'constant') return String(atom.value);
  return atom.kind === 'text' ? atom.text : undefined;
}

/** A part of a string, and how to write it where it is not known. */
export interface Piece {
  value: Value;
  name: string;
}
export const literal = (known: string): Piece => ({ value: constant(known), name: '' });

export function concatenate(pieces: Piece[]): Value {
  let spellings = [{ known: '', exact: true, filled: false }];
  for (const { value, name } of pieces) {
    const options = value.atoms.map((atom) => ({ known: spell(atom), exact: atom.kind === 'constant' }));
    const isKnown = options.length > 0 && options.every(({ known }) => known !== undefined);
    const parts =
      isKnown && options.length * spellings.length <= MAX_SPELLINGS ? options : [{ known: undefined, exact: false }];
    spellings = spellings.flatMap((start) =>
      parts.map(({ known, exact }) => ({
        known: start.known + (known ?? `{${name}}`),
        exact: start.exact && exact,
        filled: start.filled || Boolean(known),
      })),
    );
  }
  const { atoms } = joinAll(
    spellings.map(({ known, exact, filled }) => (exact ? constant(known) : filled ? text(known) : SOME_DATA)),
  );
  return { atoms, origin: pieces.map(({ value }) => value.origin).reduce(bothOrigins, undefined) };
}

/** Each way that a string can read, as far as it is known. */
export function wordings(value: Value | undefined): string[] {
  const strings = (value?.atoms ?? []).filter((atom) => atom.kind !== 'constant' || typeof atom.value === 'string');
  return strings.map(spell).filter((known): known is string => Boolean(known));
}
