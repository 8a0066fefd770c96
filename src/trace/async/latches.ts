// `if (answered && late) resolve()`: a timer that comes to this test cannot pass it by itself.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { localWrites } from '../../index/captures.ts';
import { guardsAround } from '../../index/guards.ts';
import { bindingOf, isModuleLevel } from '../../index/scopes.ts';
import { enclosingFunction, isAssignment } from '../../index/syntax.ts';
import type { Frame } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';

const { TrueKeyword, FalseKeyword } = ts.SyntaxKind;

/** For each local flag that has to have changed before a node is reached, the functions that can change it so. */
const openersOf = cached((node: ts.Node): (ts.Node | undefined)[][] =>
  guardsAround(node).flatMap(({ test, holds }) => {
    const flag = ts.isIdentifier(test) ? bindingOf(test) : undefined;
    const closed = holds ? FalseKeyword : TrueKeyword;
    if (!flag || isModuleLevel(flag) || !ts.isVariableDeclaration(flag)) return [];
    if (flag.initializer ? flag.initializer.kind !== closed : !holds) return [];
    return [
      localWrites(flag)
        .filter((write) => !isAssignment(write) || write.right.kind !== closed)
        .map(enclosingFunction),
    ];
  }),
);

/** Whether the current code has come here past a flag that only other code sets. */
export function needsOthersFlag(m: Machine, site: ts.Node, since: number): boolean {
  const frames: Frame[] = [];
  for (let frame: Frame | undefined = m.frame; frame && frame.id > since; frame = frame.parent) frames.push(frame);
  return [site, ...frames.flatMap(({ calledAt }) => calledAt ?? [])]
    .flatMap(openersOf)
    .some((openers) => !frames.some(({ node }) => openers.includes(node)));
}
