// Finds the registrations that activation did not reach, as when a container starts a service by its type.

import { ts } from 'ts-morph';
import { append } from '../../index/cached.ts';
import { indexOf } from '../../index/code-index.ts';
import { ownName } from '../../index/names.ts';
import { isModuleLevel } from '../../index/scopes.ts';
import {
  type CallNode,
  enclosingFunction,
  type FunctionNode,
  isFunctionNode,
  outermostFunction,
  userOf,
} from '../../index/syntax.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { callBack } from '../async/tasks.ts';
import { areForwarded } from '../export/forwards.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { decorateMethod } from '../objects/decorators.ts';
import { classValue } from '../objects/instances.ts';
import { readModuleLevel } from '../objects/modules.ts';
import { atPlace, evaluateInPlace, thisAt } from '../objects/statics.ts';
import { closureOf, makeClosure } from '../objects/variables.ts';
import { acceptCommand, acceptTools } from '../packages/offers.ts';
import { atomsOf, LOST, stringsIn, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { isRunning } from './activation.ts';

const MAX_WRAPPERS = 4;
const MAX_CALLERS = 400;

/** Whether a call may run although activation did not follow it. One that activation went past does not. */
function isOpen({ world: { activated, skipped } }: Machine, site: ts.Node): boolean {
  if (activated.has(site)) return false;
  const holder = enclosingFunction(site);
  return (
    skipped.has(site) ||
    !holder ||
    !activated.has(holder) ||
    holder.parameters.length > 1 ||
    ts.findAncestor(site, (node) => ts.isIterationStatement(node, false)) !== undefined
  );
}

function search(m: Machine, node: ts.Node, run: () => Value): void {
  if (m.world.searched.has(node)) return;
  m.world.searched.add(node);
  atPlace(m, node, { phase: 'background', budget: BUDGET.search }, () => {
    m.run.followsTypes = true;
    return run();
  });
}

function runWithUnknownArguments(m: Machine, node: FunctionNode): void {
  search(m, node, () => {
    if (ts.isConstructorDeclaration(node))
      return m.call(classValue(m, node.parent), { node, self: UNDEFINED, args: [], more: LOST, isNew: true });
    const self = thisAt(m, node);
    const home = atomsOf(self, 'object')[0]?.instanceOf;
    const callee = ts.isClassLike(node.parent) ? closureOf(node, new Map(), home) : makeClosure(m, node);
    return callBack(m, callee, { node, self, args: [], more: LOST }, { waits: [], pace: 'ready' }, true).value;
  });
}

function callersOf(m: Machine, holder: FunctionNode): CallNode[] {
  const { calls, classes } = indexOf(m.world.sourceOf(holder));
  if (!ts.isConstructorDeclaration(holder)) return calls.get(ownName(holder) ?? '') ?? [];
  const name = ownName(holder.parent);
  const heirs = classes.filter(({ heritageClauses }) =>
    heritageClauses?.some(({ types }) => types[0]?.expression.getText() === name),
  );
  return [holder.parent, ...heirs].flatMap((type) => calls.get(ownName(type) ?? '') ?? []);
}

/** A function that makes decorators registers once it is applied. */
function applyDecorator(m: Machine, decorator: ts.Decorator): void {
  const member = decorator.parent;
  const holder = ts.isClassLike(member) ? member : member.parent;
  search(m, decorator, () => {
    const [type] = atomsOf(
      ts.isClassDeclaration(holder) && isModuleLevel(holder) ? readModuleLevel(m, holder) : LOST,
      'object',
    );
    return type && isFunctionNode(member)
      ? decorateMethod(m, type, member, decorator.expression, closureOf(member, new Map(), type))
      : UNDEFINED;
  });
}

/** Runs the function around a call. Where that is a wrapper whose arguments say what to register, runs its callers. */
function reach(m: Machine, site: ts.Node, depth: number): void {
  const { unnamed, tools } = m.world;
  const [outer, inner] = [outermostFunction(site), enclosingFunction(site)];
  const [before, count] = [
    unnamed.length,
    (): number => [...tools.values(), ...m.world.commands.values()].flat().length,
  ];
  const registered = count();
  const decorator = userOf(site);
  if (ts.isDecorator(decorator)) applyDecorator(m, decorator);
  else if (!outer || !inner) search(m, site, () => m.evaluate(site));
  else {
    runWithUnknownArguments(m, outer);
    if (unnamed.length === before && count() === registered) runWithUnknownArguments(m, inner);
  }
  const isVague =
    unnamed.length > before || [...tools.values()].flat().some(({ value }) => atomsOf(value, 'object').length === 0);
  const callers = outer && isVague && depth < MAX_WRAPPERS ? callersOf(m, outer).slice(0, MAX_CALLERS) : [];
  if (callers.length === 0) return;
  unnamed.length = before;
  for (const [name, all] of tools)
    tools.set(
      name,
      all.filter(({ value }) => atomsOf(value, 'object').length > 0 || all.length === 0),
    );
  for (const [name, all] of tools) if (all.length === 0) tools.delete(name);
  for (const caller of callers) if (isOpen(m, caller)) reach(m, caller, depth + 1);
}

/** Where a search finds every name that activation could not, the registration is no longer one with a computed name. */
function reachTool(m: Machine, site: ts.Node): void {
  const { unnamed, tools } = m.world;
  const count = (): number => [...tools.values()].flat().length;
  const [earlier, registered] = [unnamed.filter(({ node }) => node === site), count()];
  reach(m, site, 0);
  if (count() > registered)
    for (const entry of earlier.filter((one) => unnamed.includes(one))) unnamed.splice(unnamed.indexOf(entry), 1);
}

export function findTools(m: Machine, source: ExtensionSource): void {
  const isComplete = (): boolean =>
    source.tools.length > 0 && source.tools.every(({ name }) => m.world.tools.has(name));
  if (!isRunning(m, source)) return;
  const { calls } = indexOf(source);
  for (const site of [...(calls.get('registerTool') ?? []), ...(calls.get('registerToolDefinition') ?? [])]) {
    const outer = outermostFunction(site);
    if (isOpen(m, site)) reachTool(m, site);
    else if (outer)
      for (const caller of callersOf(m, outer)) if (!isComplete() && isOpen(m, caller)) reach(m, caller, 1);
  }
  acceptTools(m, source);
}

/** Runs the calls by this name that activation did not reach, once for each extension. */
export function findRegistrations(m: Machine, name: string): void {
  for (const source of m.world.sources)
    for (const site of indexOf(source).calls.get(name) ?? [])
      if (!m.world.searched.has(site) && isRunning(m, source) && isOpen(m, site))
        search(m, site, () => m.evaluate(site));
}

/** Lists the calls that register a command, through wrappers of any name, by the id that each is given. */
function listCommandSites(m: Machine, source: ExtensionSource): void {
  const { calls } = indexOf(source);
  const queue = ['registerCommand', 'registerTextEditorCommand']
    .flatMap((name) => calls.get(name) ?? [])
    .map((site) => ({ site, depth: 0 }));
  const seen = new Set(queue.map(({ site }) => site));
  for (const { site, depth } of queue) {
    const ids = (site.arguments ?? [])
      .slice(0, depth > 0 ? 3 : 1)
      .flatMap((part) =>
        ts.isFunctionLike(part) ? [] : stringsIn(evaluateInPlace(m, part, { budget: BUDGET.write })),
      );
    const holder = outermostFunction(site);
    const isWrapper = ids.length === 0 && (site.arguments ?? []).slice(0, 1).some((part) => areForwarded([part]));
    if (isOpen(m, site) && !isWrapper)
      for (const id of ids.length > 0 ? ids : ['']) append(m.world.commandSites, id, site);
    if (!isWrapper || !holder || depth >= MAX_WRAPPERS) continue;
    for (const caller of callersOf(m, holder).slice(0, MAX_CALLERS)) {
      if (!seen.has(caller)) queue.push({ site: caller, depth: depth + 1 });
      seen.add(caller);
    }
  }
}

export function findCommand(m: Machine, id: string): void {
  const { sources, searched, commandSites, commands } = m.world;
  // An id whose last part no string of a source holds cannot be registered there, which spares a search of all its code.
  const word = id.split(/[.:]/).at(-1) ?? id;
  for (const source of sources) {
    if (searched.has(source) || !isRunning(m, source) || !indexOf(source).strings.includes(word)) continue;
    searched.add(source);
    listCommandSites(m, source);
  }
  for (const site of commandSites.get(id) ?? []) {
    const decorator = userOf(site);
    const isInLoop = ts.findAncestor(site, (node) => ts.isIterationStatement(node, false)) !== undefined;
    if (ts.isDecorator(decorator) || isInLoop) reach(m, site, MAX_WRAPPERS);
    else search(m, site, () => m.evaluate(site));
  }
  // Where the manifest promises it, it can be registered from a table or under a computed name.
  const isPromised = sources.some((source) => source.commands.includes(id) && isRunning(m, source));
  for (const site of isPromised ? (commandSites.get('') ?? []) : [])
    if (!commands.has(id)) reach(m, site, MAX_WRAPPERS);
  acceptCommand(m, id);
}
