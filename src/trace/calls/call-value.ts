import { ts } from 'ts-morph';
import { ownName, quote, symbolAt } from '../../index/names.ts';
import { isCallNode } from '../../index/syntax.ts';
import type { Test } from '../machine/frame.ts';
import { allocate } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { fork } from '../machine/paths.ts';
import { construct } from '../objects/classes.ts';
import { filter, NEVER, only } from '../values/make.ts';
import type { Atom, Closure, Origin, Value } from '../values/value.ts';
import { withSuppositions } from './assumptions.ts';
import { callClosure } from './call-closure.ts';
import { callOutside, callUnknown } from './outside.ts';

export interface Target {
  /** How the condition that leads to it reads. */
  text: Test['text'];
  form?: Test['form'];
  origin?: Origin;
  run(): Value;
}

/** Follows each of the things that a call can reach. */
export function callEach(m: Machine, node: ts.Node, targets: Target[]): Value {
  const [first] = targets;
  const { state } = m.frame;
  if (!first || !state) return NEVER;
  if (targets.length === 1) return first.run();
  m.steps += targets.length;
  // A call changes no local variable, so the arms can share one state.
  return fork(
    m,
    targets.map(({ text, form, origin, run }) => ({ test: { node, holds: true, text, form, origin }, state, run })),
  );
}

export const canBeCalled = (atom: Atom): boolean =>
  atom.kind === 'function' ||
  atom.kind === 'native' ||
  atom.kind === 'api' ||
  (atom.kind === 'unknown' && atom.truth !== false) ||
  (atom.kind === 'object' && atom.definition !== undefined);

/** `new` on a plain function. */
function constructWithFunction(m: Machine, closure: Closure, call: Call): Value {
  const self = only(allocate(m, call.node, { spread: m.read(only(closure), 'prototype', call.node) }));
  const returned = filter(callClosure(m, closure, { ...call, self }), ({ kind }) => kind === 'object');
  return returned.atoms.length > 0 ? returned : self;
}

function callAtom(m: Machine, callee: Atom, call: Call): Value {
  switch (callee.kind) {
    case 'function':
      if (call.isNew) return constructWithFunction(m, callee, call);
      if (!m.supposed.marked.has(callee.node)) return callClosure(m, callee, call);
      return withSuppositions(m, callee.node, call.node, () => callClosure(m, callee, call));
    case 'native':
      return callee.run(m, call);
    case 'api':
      return m.callApi(callee.path, call);
    case 'object':
      return construct(m, callee, call);
    default:
      return callee.kind === 'unknown' ? callUnknown(m, callee, call) : NEVER;
  }
}

export function describeCallee(atom: Atom, { node }: Call): string {
  const name =
    atom.kind === 'function' ? (ownName(atom.node) ?? `a function in ${symbolAt(atom.node)}`) : 'something else';
  return `${isCallNode(node) ? quote(node.expression) : 'the callback'} is ${name}`;
}

export function callValue(m: Machine, callee: Value, call: Call): Value {
  if (!m.frame.state) return NEVER;
  const [first] = callee.atoms;
  if (first && callee.atoms.length === 1 && canBeCalled(first)) return callAtom(m, first, call);
  const atoms = callee.atoms.filter(canBeCalled);
  if (atoms.length === 0) return callOutside(m, call, { lost: true });
  const origin = callee.origin?.about === 'answer' ? callee.origin : undefined;
  return callEach(
    m,
    call.node,
    atoms.map((atom) => ({
      text: () => describeCallee(atom, call),
      form: { runs: atom },
      origin,
      run: () => callAtom(m, atom, call),
    })),
  );
}

export const isOptionalCall = ({ node }: Call): boolean =>
  ts.isCallExpression(node) && node.questionDotToken !== undefined;
