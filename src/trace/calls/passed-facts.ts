// What a caller has tested, or has just set, still holds in the function that it calls.
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { bare, type FunctionNode, isCallNode, isReference, walk } from '../../index/syntax.ts';
import type { Fact } from '../machine/frame.ts';
import { isExact } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { isLocalPath, pathOf, variablePath } from '../syntax/references.ts';
import type { Closure, Value } from '../values/value.ts';
import { ownParameters } from './run-function.ts';

/** The paths that a function reads, and those that it hands on or takes apart. */
const usesIn = cached((holder: FunctionNode) => {
  const [read, whole] = [new Set<string | undefined>(), new Set<string | undefined>()];
  walk(holder, (node) => {
    if (ts.isPropertyAccessExpression(node) || (ts.isIdentifier(node) && isReference(node))) read.add(pathOf(node));
    else if (isCallNode(node)) for (const argument of node.arguments ?? []) whole.add(pathOf(argument));
    else if (ts.isSpreadAssignment(node)) whole.add(pathOf(node.expression));
    else if (ts.isVariableDeclaration(node) && node.initializer && ts.isObjectBindingPattern(node.name))
      whole.add(pathOf(node.initializer));
    else if (ts.isParameter(node) && ts.isObjectBindingPattern(node.name)) whole.add(variablePath(node));
    return true;
  });
  return { read, wholes: [...whole].flatMap((path) => (path ? `${path}.` : [])) };
});

const isOneObject = (a: Value, b: Value): boolean =>
  a.atoms.length === 1 && b.atoms.length === 1 && a.atoms[0] === b.atoms[0];

/** Pairs the caller's path of each argument and of the receiver with the callee's, where the call is as written. */
function renamings({ frame: { written } }: Machine, { node }: Closure, call: Call): [string, string][] {
  if (written?.args !== call.args) return [];
  const pair = (outer: ts.Node | undefined, inner: string): [string, string][] => {
    const path = outer && pathOf(outer);
    return path ? [[path, inner]] : [];
  };
  const pairs = ownParameters(node).flatMap((parameter, index) =>
    parameter.dotDotDotToken || parameter.initializer
      ? []
      : pair(written.node.arguments?.[index], variablePath(parameter)),
  );
  const callee = bare(written.node.expression);
  const isOnReceiver =
    ts.isMethodDeclaration(node) && written.self !== undefined && isOneObject(written.self, call.self);
  return isOnReceiver && ts.isPropertyAccessExpression(callee) ? [...pairs, ...pair(callee.expression, 'this')] : pairs;
}

/** A flag that was set just now is passed to any function, and any other fact only to one that can use it. */
export function factsFor(m: Machine, closure: Closure, call: Call, self: Value): Call['facts'] {
  const { frame } = m;
  if (!frame.state?.facts.size || m.run.phase !== 'call' || closure.node.asteriskToken) return undefined;
  const passed: [string, Fact][] = [];
  const pairs = isExact(m) ? renamings(m, closure, call) : [];
  const isOnSelf = isOneObject(self, frame.self);
  for (const [path, fact] of frame.state.facts) {
    const isAsItIs = isOnSelf || !path.startsWith('this');
    if (fact.isFlag && isAsItIs) passed.push([path, fact]);
    // What was shown of other data can be out of date, as an object of the host's changes while the code waits.
    if (!isExact(m) || !(fact.fleeting || fact.isOfInput)) continue;
    const { read, wholes } = usesIn(closure.node);
    const names = pairs.flatMap(([outer, inner]) =>
      path.startsWith(`${outer}.`) ? inner + path.slice(outer.length) : [],
    );
    if (!fact.isFlag && isAsItIs && !isLocalPath(path)) names.push(path);
    for (const name of names)
      if (read.has(name) || (fact.isOfInput && wholes.some((whole) => name.startsWith(whole))))
        passed.push([name, { ...fact, isFragile: !fact.isOfInput }]);
  }
  return passed.length > 0 ? passed : undefined;
}
