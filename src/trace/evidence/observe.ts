// The rules need facts that do not bear on who waits for what. They are gathered here, by watching what the interpreter
// does, and are left in the flows as notes. Nothing here changes which paths are followed.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { readExitCode } from '../builtins/processes.ts';
import type { Call, Handler, Machine } from '../machine/machine.ts';
import { note } from '../machine/steps.ts';
import { atomsOf } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { noteSentinel } from './cancel-sentinels.ts';
import { markQuietFailure, noteDropped, noteDroppedByReaction } from './dropped-values.ts';
import { noteSubscription } from './event-waits.ts';
import { noteOutputRead } from './exit-codes.ts';
import { noteUsedWhole, partBehind, partsIn, readPart } from './input-parts.ts';
import { noteInputUse } from './input-uses.ts';
import { noteSecret } from './secrets.ts';
import { noteResultLiteral } from './tool-results.ts';

const { SyntaxKind: Kind } = ts;

/** `'name' in input` reads that input. */
function noteMembership(m: Machine, node: ts.Node, value: Value): void {
  const { left, operatorToken, right } = node.parent as ts.BinaryExpression;
  if (operatorToken.kind !== Kind.InKeyword || right !== node) return;
  const name = ts.isStringLiteralLike(left) ? left.text : undefined;
  if (value.atoms.some(({ kind }) => kind === 'input')) note(m, node, 'reads-input', name ?? '*');
  else if (name) readPart(m, value, name, node, value);
}

export function observeValue(m: Machine, node: ts.Node, value: Value): Value {
  if (m.run.phase !== 'call') return value;
  if (node.kind === Kind.ObjectLiteralExpression) noteResultLiteral(m, value);
  const user = node.parent?.kind;
  if (user === Kind.ExpressionStatement || user === Kind.VariableDeclaration) noteDropped(m, node, value);
  else if (user === Kind.BinaryExpression) {
    noteMembership(m, node, value);
    noteSentinel(m, node, value);
  } else if (user === Kind.SpreadAssignment || user === Kind.ForInStatement || user === Kind.JsxExpression)
    noteUsedWhole(m, node, [value]);
  return value;
}

const READS_OUTPUT = new Set(['stdout', 'stdio', 'output']);

export function observeRead(m: Machine, receiver: Value, name: string, node: ts.Node, value: Value): Value {
  if (m.run.phase !== 'call') return value;
  if (READS_OUTPUT.has(name)) noteOutputRead(receiver);
  if (name === 'failed' || name === 'code')
    for (const object of atomsOf(receiver, 'object')) if (object.tag === 'Process') readExitCode(object);
  const part = partBehind(receiver);
  if (!part) return value;
  if (part.isUri && name === 'scheme') note(m, node, 'tests-input', part.path, 'parsed');
  return readPart(m, receiver, name, node, value);
}

/** The methods of lists and maps, and promises, keep what they are given where the tracer still follows it. */
const KEEPS_ARGUMENTS = /^(Promise|Array|Set|Map)\b|^(push|unshift|concat|add|set|then|catch|resolve|console\.\w+)$/;

/** `path` is that of an API function, or the bare name of a method. */
export function observeCall(m: Machine, path: string, call: Call, run: Handler): Value {
  if (m.run.phase !== 'call') return run(m, call);
  if (path === 'then') noteDroppedByReaction(m, call);
  noteSecret(m, path, call);
  const scheduled = m.frame.tasks.length;
  const result = run(m, call);
  if (!m.frame.state) return result;
  if (m.frame.tasks.length > scheduled) noteSubscription(m, path, call, m.frame.tasks.slice(scheduled));
  if (!KEEPS_ARGUMENTS.test(path)) noteUsedWhole(m, call.node, call.args);
  const hasInput = partBehind(call.self) !== undefined || partsIn(call.args, 1).length > 0;
  return markQuietFailure(path, call, hasInput ? noteInputUse(m, path, call, result) : result);
}

/** The same handler always gets the same stand-in, since receivers are grouped by their handler. */
export const observedMethod = cached(
  (handler: Handler): Handler =>
    (m, call) =>
      observeCall(m, call.name ?? '', call, handler),
);
