import { ts } from 'ts-morph';
import { hasModifier } from '../../index/syntax.ts';
import { startBody } from '../async/polling.ts';
import { anyNumberOf, collection, concatenated, exactly } from '../machine/collections.ts';
import type { Frame } from '../machine/frame.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { initializeFields } from '../objects/classes.ts';
import { adopt } from '../objects/variables.ts';
import { atomsOf, LOST, NEVER, UNDEFINED } from '../values/make.ts';
import type { Closure } from '../values/value.ts';
import { noteKeptArguments } from './kept-arguments.ts';
import { conclude, returnValue } from './return.ts';

export const ownParameters = ({ parameters }: ts.SignatureDeclaration): readonly ts.ParameterDeclaration[] =>
  parameters[0] && ts.isIdentifier(parameters[0].name) && parameters[0].name.text === 'this'
    ? parameters.slice(1)
    : parameters;

function bindParameters(m: Machine, { node }: Closure, { args, more }: Call): void {
  ownParameters(node).forEach((parameter, index) => {
    if (parameter.dotDotDotToken) {
      m.bind(
        parameter,
        collection(m, parameter, concatenated([exactly(args.slice(index)), anyNumberOf(more ?? NEVER)])),
      );
    } else m.bind(parameter, args[index] ?? more ?? (ts.getDecorators(parameter) ? LOST : UNDEFINED));
  });
}

function takeFacts({ state }: Frame, { facts }: Call, hasCalled = false): void {
  for (const [path, fact] of facts ?? []) if (!hasCalled || !fact.fleeting || fact.isFlag) state?.facts.set(path, fact);
}

/** Runs a function's body in a frame of its own. */
export function runFunction(m: Machine, frame: Frame, closure: Closure, call: Call): void {
  const { node, home } = closure;
  const body = node.body as ts.Node;
  const { frame: caller, guard, suspendedAt } = m;
  const isGenerator = node.asteriskToken !== undefined;
  frame.closure = closure;
  frame.self = call.self;
  frame.home = home;
  frame.args = call.args;
  frame.calledAt = call.node;
  frame.isListener = call.trigger !== undefined;
  frame.isAsync = hasModifier(node, ts.SyntaxKind.AsyncKeyword);
  m.frame = frame;
  if (frame.phase === 'activation') m.world.activated.add(node);
  adopt(m, closure.captured);
  // A pattern takes its parts from these, and binding a name ends those about it.
  takeFacts(frame, call);
  bindParameters(m, closure, call);
  const [instance] = ts.isConstructorDeclaration(node) ? atomsOf(call.self, 'object') : [];
  if (instance && home && !home.definition?.base) initializeFields(m, home, instance);
  takeFacts(frame, call, frame.callees.length > 0);
  const { poll } = m;
  startBody(m, node);
  if (ts.isBlock(body)) {
    m.execute(body);
    noteKeptArguments(m);
    returnValue(m, UNDEFINED, body);
  } else returnValue(m, m.evaluate(body), body);
  m.poll = poll;
  conclude(m, isGenerator);
  frame.finish();
  m.frame = caller;
  m.guard = guard;
  m.suspendedAt = suspendedAt;
}
