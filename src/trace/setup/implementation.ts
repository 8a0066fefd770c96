import { ts } from 'ts-morph';
import { append } from '../../index/cached.ts';
import { ownName } from '../../index/names.ts';
import { isFunctionNode } from '../../index/syntax.ts';
import { isInModel } from '../../source/code/models.ts';
import type { Frame } from '../machine/frame.ts';
import type { Registration } from '../machine/machine.ts';
import { findMethod } from '../objects/class-members.ts';
import { targetOf } from '../objects/proxies.ts';
import { atomsOf, only } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';

const DOES_THE_WORK = ['invoke', 'invokeImpl', 'call', 'execute', 'run', 'handler', 'handle'];
const MAX_DEPTH = 4;

const placeOf = (atom: Atom): ts.Node | undefined =>
  atom.kind === 'function'
    ? atom.node
    : atom.kind !== 'object' || atom.tag
      ? undefined
      : (atom.instanceOf ?? atom).site;

/** A model's adapter is never a tool's own code. */
function siteOf(atom: Atom): ts.Node | undefined {
  const site = placeOf(atom);
  return site && isInModel(site) ? undefined : site;
}

/** A whole module can be a tool, and an instance of a constructor function stands where its `invoke` does. */
function registeredSite(atom: Atom): ts.Node | undefined {
  if (atom.kind === 'namespace') return atom.blocks[0];
  if (atom.kind !== 'object') return undefined;
  const [target] = atomsOf(targetOf(atom), 'object');
  if (target) return registeredSite(target);
  const [prototype] = ts.isNewExpression(atom.site) ? atomsOf(atom.spread, 'object') : [];
  return atomsOf(prototype?.fields.get('invoke'), 'function')[0]?.node ?? siteOf(atom);
}

function partsOf(atom: Atom): Value[] {
  if (atom.kind === 'object') return [...atom.fields.values()];
  if (atom.kind === 'native') return atom.holds ? [atom.holds] : [];
  if (atom.kind === 'unknown') return atom.wraps ? [atom.wraps] : [];
  if (atom.kind !== 'function') return [];
  return [
    ...(atom.self ? [atom.self] : []),
    ...[...atom.captured.values()].map((held) => ('atoms' in held ? held : only(held))),
  ];
}

/** A registered value and what it holds, nearest first. */
function reachable(value: Value): Atom[] {
  const found = new Set(value.atoms);
  let level = [...found];
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    level = level
      .flatMap(partsOf)
      .flatMap(({ atoms }) => atoms)
      .filter((atom) => !found.has(atom) && found.add(atom));
  }
  return [...found];
}

const hasMember = (object: Obj, name: string): boolean =>
  object.fields.has(name) || findMethod(object.instanceOf, name, 'get', false) !== undefined;
const looksLikeTool = (atom: Atom): boolean =>
  atom.kind === 'object' && !atom.definition && DOES_THE_WORK.some((name) => hasMember(atom, name));

/** Each tool's own class, literal or function. An adapter that several tools share is looked through. */
export function findImplementations(tools: Map<string, Registration[]>): Map<string, ts.Node> {
  const parts = new Map([...tools].map(([name, [first]]) => [name, first ? reachable(first.value) : []]));
  const users = new Map<ts.Node | undefined, number>();
  for (const atoms of parts.values())
    for (const site of new Set(atoms.map(siteOf))) users.set(site, (users.get(site) ?? 0) + 1);
  const registered = [...tools.values()].map(([first]) => first?.value.atoms.map(registeredSite).find(Boolean));
  const found = new Map<string, ts.Node>();
  [...parts].forEach(([name, atoms], index) => {
    const outer = registered[index];
    const own = atoms.filter((atom) => siteOf(atom) && users.get(siteOf(atom)) === 1);
    const isShared = !outer || registered.filter((site) => site === outer).length > 1;
    const isAdapter =
      outer && ts.isObjectLiteralExpression(outer) && ts.findAncestor(outer, ts.isFunctionLike)?.parameters.length;
    const wrapped = isAdapter
      ? own.find((atom) => atom.kind === 'object' && atom.instanceOf && hasMember(atom, 'invoke'))
      : undefined;
    const inner = isShared ? (own.find(looksLikeTool) ?? own.find(({ kind }) => kind === 'function')) : wrapped;
    const site = (inner && siteOf(inner)) ?? outer ?? tools.get(name)?.[0]?.node;
    if (site) found.set(name, site);
  });
  return found;
}

/** The functions that a call runs, nearest first. */
function functionsRunBy(root: Frame): ts.Node[] {
  const frames = new Set([root]);
  for (const frame of frames) for (const callee of frame.callees) frames.add(callee);
  return [...new Set([...frames].map(({ node }) => node).filter((node) => isFunctionNode(node) && !isInModel(node)))];
}

/** Behind a shared dispatcher or a loader, a tool's own code is the first that it runs and the other tools do not. */
export function behindDispatchers(sites: Map<string, ts.Node>, calls: [string, Frame][]): Map<string, ts.Node> {
  const all = [...sites.values()];
  const runs = calls.flatMap(([name, root]) => {
    const site = sites.get(name) as ts.Node;
    const isShared = ts.isObjectLiteralExpression(site) && all.indexOf(site) !== all.lastIndexOf(site);
    return isShared || isFunctionNode(site) ? { name, isShared, functions: functionsRunBy(root) } : [];
  });
  const users = new Map<ts.Node, string[]>();
  for (const { name, functions } of runs) for (const node of functions) append(users, node, name);
  const found = new Map<string, ts.Node>();
  for (const { name, isShared, functions } of runs) {
    const own = functions.filter((node) => users.get(node)?.length === 1);
    const work = isShared
      ? (own.find((node) => DOES_THE_WORK.includes(ownName(node) ?? '')) ?? own[0])
      : own.slice(0, MAX_DEPTH).find((node) => ts.isClassLike(node.parent) && ownName(node) === 'invoke');
    if (work) found.set(name, ts.isClassLike(work.parent) ? work.parent : work);
  }
  return found;
}
