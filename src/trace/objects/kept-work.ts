// A cache or a queue keeps the promise of whatever function it is given. What one instance can hold is therefore found
// by running the calls on that instance, each with its own key and under its own guards, and not from the method alone.
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { allCallsOf } from '../../index/callers.ts';
import { indexOf } from '../../index/code-index.ts';
import { guardsAround } from '../../index/guards.ts';
import { bindingOf, isModuleLevel } from '../../index/scopes.ts';
import {
  bare,
  declaredName,
  enclosingFunction,
  type FunctionNode,
  isAssignment,
  isCallNode,
  isLiteral,
  walk,
} from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { allocate } from '../machine/heap.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { whereTruth } from '../values/logic.ts';
import { isLost, LOST, only } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { classNameOf, lineageOf } from './class-members.ts';
import { atPlace, evaluateInPlace, memberAround, thisAt } from './statics.ts';
import { mayBePromise } from './stored-values.ts';
import { makeClosure } from './variables.ts';

/** With more callers than this, the method is taken alone, with any function. */
const MAX_CALLERS = 24;

/** Whether an expression calls a parameter of the method around it, or uses a variable that does. */
function runsParameter(expression: ts.Node, method: ts.Node, seen = new Set<ts.Node>()): boolean {
  let found = false;
  walk(expression, (node) => {
    const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
    if (!binding || found || seen.has(binding)) return !found;
    if (ts.isParameter(binding) && binding.parent === method)
      found =
        (isCallNode(node.parent) && node.parent.expression === node) ||
        (binding.type !== undefined && ts.isFunctionTypeNode(binding.type));
    else if (ts.isVariableDeclaration(binding) && binding.initializer && enclosingFunction(binding) === method)
      found = runsParameter(binding.initializer, method, seen.add(binding));
    return !found;
  });
  return found;
}

type Keeper = ts.MethodDeclaration | ts.FunctionDeclaration;

function callersOf(m: Machine, keeper: Keeper): ts.CallExpression[] | undefined {
  const source = m.world.sourceOf(keeper);
  const name = declaredName(keeper) ?? '';
  const { calls, mentions } = indexOf(source);
  const isMethod = ts.isMethodDeclaration(keeper);
  const sites = isMethod ? (mentions.has(name) ? undefined : (calls.get(name) ?? [])) : allCallsOf(source, keeper);
  const isPlain = (site: ts.Node): site is ts.CallExpression =>
    ts.isCallExpression(site) &&
    (isMethod ? ts.isPropertyAccessExpression(bare(site.expression)) : typesOf(source).runs(site, keeper)) &&
    !site.arguments.some(ts.isSpreadElement);
  return sites && sites.length <= MAX_CALLERS && sites.every(isPlain) ? sites : undefined;
}

/** Any arguments under which a function comes to a place: records whose properties agree with the tests around it. */
function argumentsLeadingTo(m: Machine, site: ts.Node, holder: FunctionNode): Value[] | undefined {
  const records = new Map<ts.Node | undefined, Obj>();
  for (const { test, holds } of guardsAround(site)) {
    const subject = ts.isPropertyAccessExpression(test) ? bare(test.expression) : undefined;
    const binding = subject && ts.isIdentifier(subject) ? bindingOf(subject) : undefined;
    if (binding?.parent !== holder) continue;
    const record = records.get(binding) ?? allocate(m, binding, { rest: LOST });
    records.set(binding, record);
    record.fields.set((test as ts.PropertyAccessExpression).name.text, whereTruth(LOST, holds));
  }
  if (records.size === 0) return undefined;
  return holder.parameters.map((parameter) => {
    const record = records.get(parameter);
    return record ? only(record) : LOST;
  });
}

/** The arguments of each call of a plain function, if all are written out. */
function argumentsPassedTo(m: Machine, holder: FunctionNode): Value[][] | undefined {
  const sites = allCallsOf(m.world.sourceOf(holder), holder) ?? [];
  const lists = sites.map((site): readonly ts.Node[] => site.arguments ?? []);
  const isWrittenOut = (part: ts.Node): boolean =>
    ts.isObjectLiteralExpression(part)
      ? part.properties.every((one) => ts.isPropertyAssignment(one) && isWrittenOut(one.initializer))
      : isLiteral(part);
  if (sites.length === 0 || sites.length > MAX_CALLERS || !lists.flat().every(isWrittenOut)) return undefined;
  return lists.map((list) => list.map((part) => evaluateInPlace(m, part, { phase: 'call' })));
}

function runCaller(m: Machine, object: Obj, site: ts.CallExpression): void {
  const access = bare(site.expression) as ts.PropertyAccessExpression;
  const { atoms } = evaluateInPlace(m, access.expression, { budget: BUDGET.write });
  const isAlike = atoms.some((atom) => atom.kind === 'object' && atom.site === object.site);
  const mayBeIt = atoms.some(isLost) || !atoms.some(({ kind }) => kind === 'object' || kind === 'unknown');
  if (
    !isAlike &&
    !(mayBeIt && typesOf(m.world.sourceOf(site)).accesses(access, object.instanceOf?.site as ts.ClassLikeDeclaration))
  )
    return;
  const holder = enclosingFunction(site);
  const guarded = holder && atoms.includes(object) && !ts.isConstructorDeclaration(holder);
  const any = guarded ? argumentsLeadingTo(m, site, holder) : undefined;
  for (const args of (holder && any && (argumentsPassedTo(m, holder) ?? [any])) ?? [undefined]) {
    atPlace(m, site, { phase: 'call', budget: BUDGET.route, self: thisAt(m, site) }, () => {
      if (holder && args) return m.call(makeClosure(m, holder), { node: holder, self: m.frame.self, args });
      const given = site.arguments.map((part) => m.evaluate(part));
      return m.callMethod(access.name.text, { node: site, self: only(object), args: given });
    });
  }
}

const filled = cached((_: Obj) => new Set<ts.Node>());

/** The method of the object, or the function of the module whose variable it is, that makes a write. */
function keeperOf(m: Machine, object: Obj, write: ts.Node): Keeper | undefined {
  const [method, holder] = [memberAround(write), enclosingFunction(write)];
  if (holder && ts.isFunctionDeclaration(holder) && ts.isVariableDeclaration(object.site))
    return holder.name && !isAssignment(write) && isModuleLevel(holder) && isModuleLevel(object.site)
      ? holder
      : undefined;
  const isOwn = method && lineageOf(object.instanceOf).some(({ site }) => site === method.parent);
  if (!isOwn || !ts.isMethodDeclaration(method)) return undefined;
  // One queue that is made in one place has no keys and no fellows to keep apart.
  const made = indexOf(m.world.sourceOf(method)).calls.get(classNameOf(object) ?? '') ?? [];
  return isAssignment(write) && made.length < 2 ? undefined : method;
}

/** Whether a stored value is, or is a record of, what a parameter gives, and that may be a promise. */
function isWorkOf(m: Machine, stored: ts.Node, keeper: Keeper): boolean {
  const node = bare(stored);
  if (ts.isObjectLiteralExpression(node))
    return node.properties.some((one) => ts.isPropertyAssignment(one) && isWorkOf(m, one.initializer, keeper));
  const isUntyped = (): boolean =>
    ts.isCallExpression(node) && typesOf(m.world.sourceOf(node)).shape(node) === 'untyped';
  return runsParameter(node, keeper) && (mayBePromise(m, node) || isUntyped());
}

/** For a write of such a promise, what takes it in. That comes after the other writes, which its tests may read. */
export function keptWorkAt(m: Machine, object: Obj, write: ts.Node): (() => void) | undefined {
  const keeper = keeperOf(m, object, write);
  const parts = isAssignment(write) ? [write.right] : ts.isCallExpression(write) ? write.arguments : [];
  const callers = keeper && parts.some((part) => isWorkOf(m, part, keeper)) && callersOf(m, keeper);
  if (!callers) return undefined;
  return () => {
    if (filled(object).has(keeper)) return;
    filled(object).add(keeper);
    for (const site of callers)
      if (ts.isMethodDeclaration(keeper)) runCaller(m, object, site);
      else evaluateInPlace(m, site, { phase: 'call', budget: BUDGET.route });
  };
}
