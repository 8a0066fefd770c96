const NAME = '[#A-Za-z_$][A-Za-z0-9_$]*';
const DOTTED = `${NAME}(?:\\.${NAME})*`;
const WHICH = 'every|[1-9][0-9]*(?:st|nd|rd|th)';

/** It also goes into the JSON Schema, so it keeps to what every validator understands. */
export const POINTER = new RegExp(
  `^(?:(?:(${WHICH}) )?(call|read) (${DOTTED})(?: with (${DOTTED}|"[^"]+"))? in )?(${DOTTED})(?: \\((.+)\\))?$`,
);

export const POINTER_FORMS =
  '`fn`, `Class.method`, `call X in fn`, `read a.b in fn`, `call X with y in fn` or `every call X in fn`, ' +
  'each optionally followed by `(file.ts)`';

export interface Pointer {
  points: 'function' | 'call' | 'read';
  /** `fn` or `Owner.method`. */
  holder: string;
  /** The end of the path of the holder's file. */
  file?: string;
  /** The end of the dotted name that is called or read. */
  subject?: string;
  /** A name that stands in the call's arguments, or in quotes a part of a text there. */
  argument?: string;
  which?: number | 'every';
}

export function parsePointer(text: string): Pointer {
  const [, which, points, subject, argument, holder, file] = POINTER.exec(text) ?? [];
  if (!holder) throw new Error(`The profile's schema let a malformed pointer through: ${text}`);
  return {
    points: points === 'call' || points === 'read' ? points : 'function',
    holder,
    file,
    subject,
    argument,
    which: which === undefined || which === 'every' ? which : Number.parseInt(which, 10),
  };
}
