// Which objects a write goes to, where no type says so.

import { ts } from 'ts-morph';
import { type AliasWrite, writesThrough } from '../../index/aliases.ts';
import { append, cached } from '../../index/cached.ts';
import { indexOf, type Write } from '../../index/code-index.ts';
import { ownName } from '../../index/names.ts';
import { bindingOf } from '../../index/scopes.ts';
import { enclosingFunction, isFunctionNode, lastName } from '../../index/syntax.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { join } from '../values/join.ts';
import { atomsOf, LOST, NEVER } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { evaluateInPlace } from './statics.ts';
import { isActivationOnly } from './stored-values.ts';

const found = cached((_: Machine['world']) => new Map<ts.Node, Value>());

/** What the receiver of a write can be, without the callers of its function. */
export function receiverAt(m: Machine, receiver: ts.Node): Value {
  const known = found(m.world);
  if (!known.has(receiver)) {
    known.set(receiver, NEVER);
    known.set(receiver, evaluateInPlace(m, receiver, { budget: BUDGET.write }));
  }
  return known.get(receiver) ?? NEVER;
}

/** The properties of a function or a CommonJS module, or its `prototype` or `exports`. */
export const isStaticRecord = ({ site }: Obj): boolean => isFunctionNode(site) || ts.isSourceFile(site);

/** `this` in a plain function can be whatever a function of the same file has constructed. */
export const isBuiltBeside = ({ site, spread }: Obj, place: ts.Node): boolean =>
  ts.isNewExpression(site) &&
  atomsOf(spread, 'object').some((prototype) => prototype.site.getSourceFile() === place.getSourceFile());

const prototypeUses = cached((source: ExtensionSource) => {
  const uses = new Map<string | undefined, ts.Node[]>();
  for (const use of indexOf(source).reads.get('prototype') ?? [])
    if (ts.isPropertyAccessExpression(use)) append(uses, lastName(use.expression), use);
  return uses;
});

const patches = new WeakMap<ts.Node, AliasWrite[]>();

/** The writes that reach `Class.prototype`. */
export function patchesOf(m: Machine, { site }: Obj): AliasWrite[] {
  const known = patches.get(site);
  if (known) return known;
  const source = m.world.sourceOf(site);
  const writes = (prototypeUses(source).get(ownName(site) ?? '') ?? []).flatMap((use) => writesThrough(source, use));
  patches.set(site, writes);
  return writes;
}

/** What the code has put on `globalThis` under a name. Of what a command puts there, nothing is known. */
export function readOwnGlobal(m: Machine, name: string, node: ts.Node): Value | undefined {
  const patched = m.world.patches.get(name);
  if (!patched || m.run.phase === 'activation') return patched;
  const isLate = ({ target, node: write }: Write): boolean =>
    (!ts.isIdentifier(target) || !bindingOf(target)) && !!enclosingFunction(write) && !isActivationOnly(m, write);
  return indexOf(m.world.sourceOf(node)).assignments.get(name)?.some(isLate) ? join(patched, LOST) : patched;
}
