import { quote, shorten } from '../../index/names.ts';
import { listOf } from '../machine/collections.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { mayThrow } from '../machine/paths.ts';
import { foreignError } from '../machine/steps.ts';
import { joinAll, mapAtoms } from '../values/join.ts';
import { atomIsNullish } from '../values/logic.ts';
import {
  constant,
  DATA,
  isCallable,
  only,
  SOME_DATA,
  soleConstant,
  TRUTHY_DATA,
  text,
  withOrigin,
} from '../values/make.ts';
import type { Atom, Primitive, Value } from '../values/value.ts';
import { concatenate, literal, type Piece, spell } from '../values/wording.ts';
import { fixedPattern } from './patterns.ts';
import { runForEffects } from './side-effects.ts';
import { arg, argumentNode, handlers } from './table.ts';

/** Methods that are worked out where the string and all arguments are known. */
const COMPUTED =
  /^(to(Lower|Upper|LocaleLower|LocaleUpper)Case|trim(Start|End)?|startsWith|endsWith|includes|indexOf|lastIndexOf|slice|substring|substr|charAt|at|concat|replace(All)?|split|toString|valueOf)$/;
const KEEPS_WORDING = /^(toString|valueOf|normalize)$/;

export const isStringMethod = (name: string): boolean =>
  name in String.prototype || name in Number.prototype || name === 'test';

export function pieceAt(call: Call, index: number): Piece {
  const written = argumentNode(call, index);
  return { value: arg(call, index), name: written ? shorten(quote(written), 40) : '…' };
}

/** Fills the `{0}` places of a message from the arguments that follow it. */
export function formatted(template: Value, fill: (index: number) => Piece): Value {
  return mapAtoms(template, (atom) => {
    const parts = spell(atom)?.split(/\{(\d+)\}/);
    if (!parts) return TRUTHY_DATA;
    const filled = concatenate(parts.map((part, index) => (index % 2 ? fill(Number(part)) : literal(part))));
    return atom.kind === 'text' ? mapAtoms(filled, (each) => text(spell(each) ?? atom.text)) : filled;
  });
}

/** An argument that is a regular expression, where the method leaves no state in it. */
function patternAt(call: Call, index: number): { value: RegExp } | undefined {
  const value = call.name === 'replace' || call.name === 'split' ? fixedPattern(argumentNode(call, index)) : undefined;
  return value && { value };
}

/** With nothing but spaces between its unknown parts, nothing may be left. */
const trimmed = (known: string): Value => (/^(\s|\{[^{}"]*\})*$/.test(known) ? SOME_DATA : text(known.trim()));

function computed(m: Machine, atom: Atom, call: Call, name: string): Value {
  const args = call.args.map((value, index) => soleConstant(value) ?? patternAt(call, index));
  if (atom.kind === 'text' && name.startsWith('trim')) return trimmed(atom.text);
  if (atom.kind === 'text' && KEEPS_WORDING.test(name)) return only(atom);
  if (name === 'format') return formatted(only(atom), (index) => pieceAt(call, index));
  const isKnown =
    atom.kind === 'constant' && typeof atom.value === 'string' && COMPUTED.test(name) && args.every(Boolean);
  if (!isKnown) return /^(match|at|codePointAt)$/.test(name) ? DATA : SOME_DATA;
  const result: unknown = Reflect.apply(
    Reflect.get(String.prototype, name),
    atom.value,
    args.map((known) => known?.value),
  );
  return Array.isArray(result) ? listOf(m, call.node, result.map(constant)) : constant(result as Primitive);
}

export function callStringMethod(m: Machine, call: Call): Value {
  runForEffects(m, call, arg(call, 1), DATA);
  return mapAtoms(call.self, (atom) => computed(m, atom, call, call.name ?? ''));
}

const MAX_SHOWN_FIELDS = 8;

/** A tool's result is often a record, so what is known of it is kept. */
function asJson(atom: Atom, depth: number): string | undefined {
  if (atom.kind === 'constant') return JSON.stringify(atom.value);
  if (atom.kind === 'text') return `"${atom.text}"`;
  if (atom.kind !== 'object' || atom.tag || atom.instanceOf || depth === 0) return undefined;
  const fields = [...atom.fields]
    .filter(([, value]) => soleConstant(value)?.key !== 'undefined')
    .slice(0, MAX_SHOWN_FIELDS);
  const show = ({ atoms: [first, second] }: Value): string => (first && !second && asJson(first, depth - 1)) || '{…}';
  return `{ ${fields.map(([name, value]) => `"${name}": ${show(value)}`).join(', ')} }`;
}

export const STRING_FUNCTIONS = handlers({
  String: (_, call) => concatenate([pieceAt(call, 0)]),
  'JSON.parse'(m, call) {
    mayThrow(m, foreignError(m));
    runForEffects(m, call, arg(call, 1), DATA);
    return withOrigin(DATA, arg(call, 0).origin);
  },
  'JSON.stringify'(m, call) {
    if (arg(call, 0).atoms.some(({ kind }) => kind === 'unknown')) mayThrowIfCaught(m);
    noteHandedOver(m, call);
    runForEffects(m, call, arg(call, 1), DATA);
    return joinAll(
      arg(call, 0).atoms.map((atom) => {
        const json = asJson(atom, 2);
        // What is missing, or a function, has no text.
        return json ? text(json) : atomIsNullish(atom) !== false || isCallable(atom) ? DATA : SOME_DATA;
      }),
    );
  },
});
