import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import type { Frame } from '../machine/frame.ts';
import { FOR_GOOD, letEscape } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { keep, recall } from '../machine/recall.ts';
import type { Closure } from '../values/value.ts';
import { generalized } from './costs.ts';

import { enter, MAX_RERUNS } from './memo.ts';
import { runningFrames } from './recursion.ts';

/**
 * A run with the data forgotten stands for this one, provided that it too does nothing of note. What it would have
 * changed in its arguments is allowed for by treating them as long-lived from here on.
 */
export function callGeneralized(m: Machine, closure: Closure, exact: Call): Frame | undefined {
  if (runningFrames(m, closure.node).length > 0 || ts.isConstructorDeclaration(closure.node)) return undefined;
  const { call, key } = generalized(closure, exact, m.isNeutral);
  const known = recall(m, key);
  const isUsable =
    known &&
    known.staleFor !== FOR_GOOD &&
    !(m.idleAmong && known.outdated) &&
    (!known.outdated || m.isNeutral || known.reruns >= MAX_RERUNS);
  const frame = isUsable ? known : enter(m, closure, call, key, false);
  keep(m, key, frame);
  if ((frame.matters && !m.isNeutral) || frame.tasks.length > 0) return undefined;
  const objects = [
    ...(isUsable && frame.staleFor !== Infinity ? [exact.self] : []),
    ...(mayChangeArguments(closure.node) ? exact.args : []),
  ];
  for (const value of objects) letEscape(value);
  return frame;
}

const mayChangeArguments = cached((node: ts.FunctionLikeDeclaration): boolean => {
  const names = node.parameters.flatMap(({ name }) => (ts.isIdentifier(name) ? name.text.replaceAll('$', '') : []));
  return new RegExp(`\\b(${names.join('|')})(\\.(push|unshift|add|set)\\(|(\\.\\w+|\\[.*\\]) =[^=])`).test(
    node.getText(),
  );
});
