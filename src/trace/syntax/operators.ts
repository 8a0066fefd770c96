import { ts } from 'ts-morph';
import { quote, shorten } from '../../index/names.ts';
import { bare, isAssignment, isIncrement } from '../../index/syntax.ts';
import { isLate } from '../async/late-writes.ts';
import { readField } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { findMethod } from '../objects/class-members.ts';
import { isInstance } from '../objects/instance-test.ts';
import { mapAtoms } from '../values/join.ts';
import { equal, holdsForAll, isNullish, lessThan, not, type Truth, truthOf, typeOfAtom } from '../values/logic.ts';
import {
  atomsOf,
  constant,
  fromTruth,
  NEVER,
  only,
  SOME_DATA,
  soleConstant,
  soleString,
  UNDEFINED,
  withOrigin,
} from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { concatenate, type Piece } from '../values/wording.ts';
import { assign } from './assignment.ts';
import { coalesce, noteIfAssumed, shortCircuit } from './conditions.ts';
import { pathOf } from './references.ts';

const { SyntaxKind: Kind } = ts;

export const pieceOf = (node: ts.Node, value: Value): Piece => ({ value, name: shorten(quote(bare(node)), 40) });

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '|': (a, b) => a | b,
  '&': (a, b) => a & b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '>>>': (a, b) => a >>> b,
  '**': (a, b) => a ** b,
};

const isString = (atom: Atom): boolean => typeOfAtom(atom) === 'string';

function calculate(m: Machine, operator: string, { left, right }: ts.BinaryExpression, a: Value, b: Value): Value {
  const [x, y] = [soleConstant(a)?.value, soleConstant(b)?.value];
  const apply = ARITHMETIC[operator];
  if (apply && typeof x === 'number' && typeof y === 'number') return constant(apply(x, y));
  if (operator !== '+' || !(a.atoms.some(isString) || b.atoms.some(isString))) return SOME_DATA;
  // A string that grows in a loop would never stop changing.
  return concatenate([pieceOf(left, m.repeatingAt > 0 && a.atoms.length > 1 ? SOME_DATA : a), pieceOf(right, b)]);
}

function hasProperty(m: Machine, atom: Atom, name: string | undefined): Truth {
  if (atom.kind !== 'object' || name === undefined) return undefined;
  const field = readField(m, atom, name);
  if (field) return isNullish(field) === false ? true : undefined;
  if (findMethod(atom.instanceOf, name, 'get', false)) return true;
  return atom.rest || atom.spread || atom.tag || atom.instanceOf || atom.lasting !== undefined ? undefined : false;
}

const COMPARISONS: Record<string, (a: Value, b: Value, m: Machine) => Truth> = {
  '===': (a, b) => equal(a, b),
  '!==': (a, b) => not(equal(a, b)),
  '==': (a, b) => equal(a, b, true),
  '!=': (a, b) => not(equal(a, b, true)),
  '<': (a, b) => lessThan(a, b, false),
  '<=': (a, b) => lessThan(a, b, true),
  '>': (a, b) => lessThan(b, a, false),
  '>=': (a, b) => lessThan(b, a, true),
  instanceof: (a, b, m) => holdsForAll(a, (atom) => isInstance(m, atom, b)),
  in: (a, b, m) => holdsForAll(b, (atom) => hasProperty(m, atom, soleString(a))),
};

/** Callbacks that count in one field are traced in one order, and can run in any. */
function countAt(m: Machine, place: ts.Node): Value {
  const value = m.evaluate(place);
  const isShared =
    m.suspendedAt > 0 && ts.isPropertyAccessExpression(place) && typeof soleConstant(value)?.value === 'number';
  const holders = isShared && pathOf(place) ? atomsOf(m.evaluate(place.expression), 'object') : [];
  return holders.some((holder) => isLate(m, holder)) ? SOME_DATA : value;
}

function evaluateAssignment(m: Machine, node: ts.BinaryExpression, operator: string): Value {
  const { left, right } = node;
  const store = (value: Value): Value => {
    assign(m, left, value);
    return value;
  };
  const storeRight = (): Value => store(m.evaluate(right));
  if (m.run.phase === 'activation') m.world.activated.add(node);
  if (operator === '=') return storeRight();
  if (operator === '??=') return coalesce(m, left, right, storeRight, false);
  if (operator === '||=' || operator === '&&=')
    return shortCircuit(m, left, operator === '&&=', right, storeRight, false);
  return store(calculate(m, operator.slice(0, -1), node, countAt(m, left), m.evaluate(right)));
}

export function evaluateBinary(m: Machine, node: ts.BinaryExpression): Value {
  const { left, right } = node;
  const operator = ts.tokenToString(node.operatorToken.kind) as string;
  if (isAssignment(node as ts.Node)) return evaluateAssignment(m, node, operator);
  if (operator === '??') return coalesce(m, left, right, () => m.evaluate(right));
  if (operator === '&&' || operator === '||')
    return shortCircuit(m, left, operator === '&&', right, () => m.evaluate(right));
  const [a, b] = [m.evaluate(left), m.evaluate(right)];
  if (!m.frame.state) return NEVER;
  if (operator === ',') return b;
  const compare = COMPARISONS[operator];
  const truth = compare?.(a, b, m);
  if (truth !== undefined && truthOf(b) === false) noteIfAssumed(m, left, a);
  if (truth !== undefined && truthOf(a) === false) noteIfAssumed(m, right, b);
  return withOrigin(compare ? fromTruth(truth) : calculate(m, operator, node, a, b), a.origin ?? b.origin);
}

export function evaluateUnary(m: Machine, node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): Value {
  const { operator, operand } = node;
  const value = isIncrement(node as ts.Node) ? countAt(m, operand) : m.evaluate(operand);
  if (operator === Kind.ExclamationToken) {
    noteIfAssumed(m, operand, value);
    return mapAtoms(value, (atom) => fromTruth(not(truthOf(only(atom)))));
  }
  const known = soleConstant(value)?.value;
  const apply = (change: (number: number) => number): Value =>
    typeof known === 'number' ? constant(change(known)) : SOME_DATA;
  if (operator !== Kind.PlusPlusToken && operator !== Kind.MinusMinusToken) {
    return apply((number) =>
      operator === Kind.MinusToken ? -number : operator === Kind.TildeToken ? ~number : number,
    );
  }
  const next = apply((number) => number + (operator === Kind.PlusPlusToken ? 1 : -1));
  assign(m, operand, next);
  return ts.isPrefixUnaryExpression(node) ? next : value;
}

export const evaluateTypeOf = (m: Machine, node: ts.TypeOfExpression): Value =>
  mapAtoms(m.evaluate(node.expression), (atom) => {
    const type = typeOfAtom(atom);
    return type ? constant(type) : SOME_DATA;
  });

export function evaluateDelete(m: Machine, node: ts.DeleteExpression): Value {
  assign(m, node.expression, UNDEFINED);
  return SOME_DATA;
}
