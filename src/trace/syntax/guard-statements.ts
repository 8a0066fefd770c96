import { ts } from 'ts-morph';
import { ownName } from '../../index/names.ts';
import { bare, isFunctionNode } from '../../index/syntax.ts';
import { ASSERTS } from '../builtins/assertions.ts';
import type { Machine } from '../machine/machine.ts';
import { isNullish, truthOf, whereDefined } from '../values/logic.ts';
import { ofValue } from '../values/signature.ts';
import type { Value } from '../values/value.ts';
import { narrowed, refined, type Seen } from './narrow.ts';

const isPrimitive = ({ atoms }: Value): boolean =>
  atoms.every(({ kind }) => kind === 'constant' || kind === 'text' || kind === 'range');

export const mayBeGuard = ({ arguments: given }: ts.CallExpression): boolean =>
  given.length > 0 && !given.some((one) => ts.isSpreadElement(one) || isFunctionNode(one));

/** A run that stands for many calls had other arguments than this one. */
function isAsGiven(value: Value, seen: Seen, call: ts.CallExpression, index: number): boolean {
  const argument = call.arguments[index];
  const given = argument && seen.get(argument);
  return given !== undefined && ofValue(given, 'exact') === ofValue(value, 'exact');
}

function learn(m: Machine, seen: Seen, argument: ts.Node, kept: Value): void {
  if (truthOf(kept)) m.frame.state = narrowed(m, seen, argument, true);
  else if (isNullish(kept) === false) m.frame.state = refined(m, seen, argument, whereDefined);
  if (isPrimitive(kept)) m.frame.state = refined(m, seen, argument, () => kept);
}

/** Runs a statement that is one call. If that throws unless its arguments are of some kind, they are from here on. */
export function executeGuard(m: Machine, call: ts.CallExpression): void {
  const { frame } = m;
  const [seen, calls]: [Seen, number] = [new Map(), frame.callees.length];
  frame.values = seen;
  m.evaluate(call);
  frame.values = undefined;
  const callee = bare(call.expression);
  const isMethod = ts.isPropertyAccessExpression(callee);
  const [target, other] = seen.get(isMethod ? bare(callee.expression) : callee)?.atoms ?? [];
  if (!target || other || ts.isOptionalChain(call)) return;
  if (target.kind === 'api' && ASSERTS.includes(isMethod ? `${target.path}.${callee.name.text}` : target.path))
    frame.state = narrowed(m, seen, call.arguments[0] as ts.Node, true);
  const last = frame.callees.length > calls ? frame.callees.at(-1) : undefined;
  const isCallee = isMethod
    ? last && ownName(last.node) === callee.name.text
    : target.kind === 'function' && target.node === last?.node;
  if (
    !last?.kept ||
    !isCallee ||
    last.isSummary ||
    last.args.some((value, index) => !isAsGiven(value, seen, call, index))
  )
    return;
  call.arguments.forEach((argument, index) => {
    const kept = last.kept?.[index];
    if (kept) learn(m, seen, argument, kept);
  });
}
