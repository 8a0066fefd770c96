import { ts } from 'ts-morph';
import { changesArguments } from '../../index/aliases.ts';
import { cached } from '../../index/cached.ts';
import { bindingOf } from '../../index/scopes.ts';
import {
  bare,
  enclosingFunction,
  hasModifier,
  isAssignment,
  isFunctionNode,
  isIncrement,
  lastName,
  walk,
} from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { callBack } from '../async/tasks.ts';
import { readContents } from '../machine/collections.ts';
import type { State } from '../machine/frame.ts';
import { allocate } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { copyState, joinStates } from '../machine/paths.ts';
import { collect } from '../machine/steps.ts';
import { findMethod } from '../objects/class-members.ts';
import { isInstance } from '../objects/instance-test.ts';
import { join, mapAtoms } from '../values/join.ts';
import {
  atomIsNullish,
  boundsOf,
  equal,
  isNullish,
  truthOf,
  typeOfAtom,
  whereDefined,
  whereEqual,
  whereTruth,
  whereWithin,
} from '../values/logic.ts';
import { filter, NEVER, only, soleString, UNDEFINED, unknown } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { pathOf } from './references.ts';

/** The values that the parts of a test had when it was evaluated. */
export type Seen = Map<ts.Node, Value>;
interface Narrowing {
  m: Machine;
  state: State;
  seen: Seen;
}
type Refinement = (value: Value) => Value;
const { SyntaxKind: Kind } = ts;

const grownLists = cached((holder: ts.Node): Set<string | undefined> => {
  const names = new Set<string | undefined>();
  walk(holder, (node) => {
    if (ts.isPropertyAccessExpression(node) && /^(push|unshift|splice|pop|shift)$/.test(node.name.text))
      names.add(lastName(node.expression));
    return true;
  });
  return names;
});

/** A list that a guard has shown not to be empty, as a copy that says so to whoever it is passed to. */
function nonEmpty({ m }: Narrowing, list: ts.Node, value: Value): Value {
  const holder = enclosingFunction(list);
  if (!holder || grownLists(holder).has(lastName(list))) return value;
  return mapAtoms(value, (atom) => {
    if (atom.kind === 'unknown') return unknown({ ...atom, filled: true, defined: true, truth: true });
    if (atom.kind !== 'object' || atom.tag !== 'Array' || !atom.contents || atom.lasting !== undefined)
      return only(atom);
    const { entries, open } = atom.contents;
    if (entries.length === 0 || entries.some(({ sure }) => sure)) return only(atom);
    const any = mapAtoms({ atoms: entries.flatMap((entry) => entry.value.atoms) }, only);
    const further = open || entries.length > 1 ? entries : [];
    return only(
      allocate(m, atom.site, { tag: 'Array', contents: { entries: [{ value: any, sure: true }, ...further], open } }),
    );
  });
}

function canHave(atom: Atom, access: ts.Node, name: string, refinement: Refinement): boolean {
  if (atomIsNullish(atom)) return ts.isOptionalChain(access) && refinement(UNDEFINED).atoms.length > 0;
  if (atom.kind !== 'object' || atom.lasting !== undefined) return true;
  const isPlain = !atom.instanceOf && !atom.definition && !atom.tag && !atom.rest && !atom.spread;
  const field = atom.fields.get(name) ?? (isPlain ? UNDEFINED : undefined);
  return !field || field.atoms.some(({ kind }) => kind === 'function') || refinement(field).atoms.length > 0;
}

/** The properties that a function reads again after an `await`. */
const readAgainIn = cached((holder: ts.Node): Set<string | undefined> => {
  const [before, seen, again] = [
    new Set<string | undefined>(),
    new Set<string | undefined>(),
    new Set<string | undefined>(),
  ];
  walk(holder, (node) => {
    if (ts.isAwaitExpression(node)) for (const path of seen) before.add(path);
    if (ts.isPropertyAccessExpression(node)) (before.has(pathOf(node)) ? again : seen).add(pathOf(node));
    return true;
  });
  return again;
});

/** A flag of one of the host's objects changes while the code waits. */
function isLiveFlag(m: Machine, node: ts.Node): boolean {
  const holder = m.run.phase === 'call' && m.frame.isAsync ? m.frame.node : undefined;
  if (!holder || !ts.isPropertyAccessExpression(node) || !readAgainIn(holder).has(pathOf(node))) return false;
  const types = typesOf(m.world.sourceOf(node));
  return types.isTruthValue(node) && types.member(node).kind === 'vscode';
}

const isInFunctionThatWrites = (m: Machine, node: ts.Node): boolean =>
  !!ts.findAncestor(node, (outer) => isFunctionNode(outer) && changesArguments(m.world.sourceOf(node), outer));

const hasGetter = (holder: Atom, name: string): boolean =>
  holder.kind === 'object' && findMethod(holder.instanceOf ?? holder, name, 'get', !!holder.definition) !== undefined;

function refine(n: Narrowing, expression: ts.Node, refinement: Refinement): void {
  const node = bare(expression);
  if (isAssignment(node)) {
    refine(n, node.left, refinement);
    return;
  }
  const { variables, facts } = n.state;
  const path = pathOf(node);
  const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
  const local = binding && variables.get(binding);
  const old = local ?? facts.get(path ?? '')?.value ?? n.seen.get(node);
  const narrowed = old && refinement(old);
  if (!narrowed?.atoms.length) return;
  if (binding && local) variables.set(binding, narrowed);
  const name = lastName(node);
  const parent =
    ts.isIdentifier(node) || name === undefined ? undefined : (node as ts.PropertyAccessExpression).expression;
  if (path && !local && path !== 'this') {
    const holders = parent && n.seen.get(bare(parent))?.atoms;
    const isData = holders?.every(({ kind }) => kind !== 'object') && !path.startsWith('this');
    const isOfInput = isData && holders?.every(({ kind }) => kind === 'input') && !isInFunctionThatWrites(n.m, node);
    const isFragile = holders?.some((holder) => hasGetter(holder, name ?? ''));
    facts.set(path, { value: narrowed, fleeting: !isData || isLiveFlag(n.m, node), isOfInput, isFragile });
  }
  if (!parent || name === undefined) return;
  const isPresent = refinement(UNDEFINED).atoms.length === 0;
  const isFilled = name === 'length' && (isPresent || isNullish(narrowed) === false) && boundsOf(narrowed)[0] > 0;
  refine(n, parent, (value) => {
    const possible = filter(value, (atom) => canHave(atom, node, name, refinement));
    return isFilled ? nonEmpty(n, parent, whereDefined(possible)) : isPresent ? whereDefined(possible) : possible;
  });
}

function narrowEquality(n: Narrowing, subject: ts.Node, other: ts.Node, equal: boolean, loose: boolean): void {
  const value = n.seen.get(bare(other));
  const inner = bare(subject);
  if (!value) return;
  if (!ts.isTypeOfExpression(inner)) {
    refine(n, inner, (old) => whereEqual(old, value, equal, loose));
    return;
  }
  const type = soleString(value);
  const fits = (atom: Atom): boolean => typeOfAtom(atom) === undefined || (typeOfAtom(atom) === type) === equal;
  const isThere = equal && type !== 'undefined' && type !== 'object';
  if (type) refine(n, inner.expression, (old) => (isThere ? whereDefined(filter(old, fits)) : filter(old, fits)));
}

function narrowOrder(n: Narrowing, small: ts.Node, large: ts.Node, gap: number): void {
  const [low, high] = [n.seen.get(bare(small)), n.seen.get(bare(large))];
  if (!low || !high) return;
  const defined: Refinement = (value) => filter(value, (atom) => atomIsNullish(atom) !== true);
  const [least, most] = [boundsOf(low)[0], boundsOf(high)[1]];
  const [min, max] = gap ? [Math.floor(least) + 1, Math.ceil(most) - 1] : [Math.ceil(least), Math.floor(most)];
  refine(n, small, (old) => whereWithin(old, -Infinity, max));
  refine(n, large, (old) => whereWithin(gap ? defined(old) : old, min, Infinity));
}

function narrowEither(n: Narrowing, { left, right }: ts.BinaryExpression, holds: boolean): void {
  const truthOfPart = (part: ts.Node): boolean | undefined => truthOf(n.seen.get(bare(part)) ?? { atoms: [] });
  const second =
    truthOfPart(left) === holds || truthOfPart(right) === !holds ? undefined : { ...n, state: copyState(n.state) };
  if (second) {
    narrow(second, left, !holds);
    narrow(second, right, holds);
  }
  if (second && truthOfPart(left) === !holds) Object.assign(n.state, second.state);
  else {
    narrow(n, left, holds);
    joinStates(n.state, second?.state);
  }
}

function narrowBinary(n: Narrowing, node: ts.BinaryExpression, holds: boolean): void {
  const {
    left,
    right,
    operatorToken: { kind },
  } = node;
  const isEqual = kind === Kind.EqualsEqualsEqualsToken || kind === Kind.EqualsEqualsToken;
  if (kind === Kind.AmpersandAmpersandToken || kind === Kind.BarBarToken) {
    if (holds !== (kind === Kind.AmpersandAmpersandToken)) narrowEither(n, node, holds);
    else for (const side of [left, right]) narrow(n, side, holds);
  } else if (isEqual || kind === Kind.ExclamationEqualsEqualsToken || kind === Kind.ExclamationEqualsToken) {
    const loose = kind === Kind.EqualsEqualsToken || kind === Kind.ExclamationEqualsToken;
    narrowEquality(n, left, right, holds === isEqual, loose);
    narrowEquality(n, right, left, holds === isEqual, loose);
  } else if (kind === Kind.InstanceOfKeyword) {
    const type = n.seen.get(bare(right));
    if (type) refine(n, left, (old) => filter(old, (atom) => isInstance(n.m, atom, type) !== !holds));
  } else if (kind === Kind.LessThanToken || kind === Kind.GreaterThanEqualsToken) {
    if (holds === (kind === Kind.LessThanToken)) narrowOrder(n, left, right, 1);
    else narrowOrder(n, right, left, 0);
  } else if (kind === Kind.GreaterThanToken || kind === Kind.LessThanEqualsToken) {
    if (holds === (kind === Kind.GreaterThanToken)) narrowOrder(n, right, left, 1);
    else narrowOrder(n, left, right, 0);
  } else refine(n, node, (old) => whereTruth(old, holds));
}

const MAX_ALTERNATIVES = 24;

/** A function of one parameter that writes nothing, so that it can be asked again. */
const onlyLooks = cached((node: ts.FunctionLikeDeclaration): boolean => {
  let isPure = !hasModifier(node, Kind.AsyncKeyword) && node.parameters.length === 1;
  walk(node, (inner) => {
    isPure &&=
      !isAssignment(inner) && !isIncrement(inner) && !ts.isExpressionStatement(inner) && !ts.isNewExpression(inner);
    return isPure;
  });
  return isPure;
});

const isPredicate = (atom: Atom): boolean =>
  atom.kind === 'function' ? onlyLooks(atom.node) : atom.kind === 'api' && atom.path === 'Array.isArray';

/** Where `list.includes(x)` or `set.has(x)` holds and all the members are constants, `x` is one of them. */
function narrowByMembership(n: Narrowing, { expression, arguments: [subject] }: ts.CallExpression): void {
  const callee = bare(expression);
  if (!subject || !ts.isPropertyAccessExpression(callee) || !['has', 'includes'].includes(callee.name.text)) return;
  const lists = n.seen.get(bare(callee.expression))?.atoms ?? [];
  const members = lists.flatMap((list) =>
    list.kind === 'object' && list.contents && !list.instanceOf
      ? readContents(n.m, list).entries.flatMap(({ key, value }) => (key ?? value).atoms)
      : [undefined],
  );
  if (!members.every((member) => member?.kind === 'constant')) return;
  refine(n, subject, (old) => ({
    atoms: members.filter((one) => equal(old, only(one)) !== false),
    origin: old.origin,
  }));
}

/** A text of which something is left after `trim` is not empty. */
function narrowByTrimming(n: Narrowing, { expression }: ts.CallExpression): void {
  const callee = bare(expression);
  if (ts.isPropertyAccessExpression(callee) && callee.name.text === 'trim')
    refine(n, callee.expression, (old) => whereTruth(old, true));
}

/** What is not known of the input is asked about once as present, and once as not. */
const alternativesOf = (value: Value): Value =>
  value.origin?.about === 'input' ? join(whereTruth(value, true), whereTruth(value, false)) : value;

/** Asks a predicate such as `isCancellation(error)` about each thing that its argument can be. */
function narrowByPredicate(n: Narrowing, node: ts.CallExpression, holds: boolean): void {
  const { m } = n;
  const [subject] = node.arguments;
  if (!subject || node.arguments.length > 1 || (!pathOf(node.expression) && lastName(node.expression) !== 'isArray'))
    return;
  const count = alternativesOf(n.seen.get(bare(subject)) ?? NEVER).atoms.length;
  if (count < 2 || count > MAX_ALTERNATIVES) return;
  const actions = m.frame.actions.length;
  const callee = bare(node.expression);
  collect(m, () => {
    const predicate = m.evaluate(callee);
    if (!predicate.atoms.every(isPredicate)) return;
    const self = (ts.isPropertyAccessExpression(callee) && n.seen.get(bare(callee.expression))) || UNDEFINED;
    const answer = (atom: Atom): Value =>
      callBack(m, predicate, { node, self, args: [only(atom)] }, { waits: [], pace: 'ready' }).value;
    refine(n, subject, (old) => {
      const all = alternativesOf(old);
      const fitting = filter(all, (atom) => truthOf(answer(atom)) !== !holds);
      return fitting === all ? old : fitting;
    });
  });
  m.frame.actions.length = actions;
}

function narrow(n: Narrowing, expression: ts.Node, holds: boolean): void {
  const node = bare(expression);
  if (ts.isPrefixUnaryExpression(node) && node.operator === Kind.ExclamationToken) narrow(n, node.operand, !holds);
  else if (ts.isBinaryExpression(node)) narrowBinary(n, node, holds);
  else if (ts.isCallExpression(node)) {
    if (holds) narrowByMembership(n, node);
    if (holds) narrowByTrimming(n, node);
    narrowByPredicate(n, node, holds);
  } else refine(n, node, (old) => whereTruth(old, holds));
}

/** What holds on the side of a test where it is true, or false. */
export function narrowed(m: Machine, seen: Seen, test: ts.Node, holds: boolean): State | undefined {
  const state = m.frame.state && copyState(m.frame.state);
  if (state) narrow({ m, state, seen }, test, holds);
  return state;
}

/** What holds where an expression is known to have only part of its value. */
export function refined(m: Machine, seen: Seen, expression: ts.Node, refinement: Refinement): State | undefined {
  const state = m.frame.state && copyState(m.frame.state);
  if (state) refine({ m, state, seen }, expression, refinement);
  return state;
}
