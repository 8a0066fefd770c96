// A cache or a queue keeps the promise of whatever function it is given. What one instance can hold is therefore found
// by running the calls on that instance, each with its own key and under its own guards, and not from the method alone.
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { indexOf } from '../../index/code-index.ts';
import { guardsAround } from '../../index/guards.ts';
import { bindingOf } from '../../index/scopes.ts';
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

function callersOf(m: Machine, method: ts.MethodDeclaration): ts.CallExpression[] | undefined {
  const source = m.world.sourceOf(method);
  const name = declaredName(method) ?? '';
  const { calls, mentions } = indexOf(source);
  const sites = calls.get(name) ?? [];
  const isPlain = (site: ts.Node): site is ts.CallExpression =>
    ts.isCallExpression(site) &&
    ts.isPropertyAccessExpression(bare(site.expression)) &&
    !site.arguments.some(ts.isSpreadElement);
  return mentions.has(name) || sites.length > MAX_CALLERS || !sites.every(isPlain) ? undefined : sites;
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
  const { calls, mentions, renamed } = indexOf(m.world.sourceOf(holder));
  const name = (ts.isFunctionDeclaration(holder) && holder.name?.text) || '';
  const sites = name && !mentions.has(name) && !renamed.has(name) ? (calls.get(name) ?? []) : [];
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

/** Takes in a write of such a promise, and says whether it was one. */
export function takeInKeptWork(m: Machine, object: Obj, write: ts.Node): boolean {
  const method = memberAround(write);
  const isOwn = method && lineageOf(object.instanceOf).some(({ site }) => site === method.parent);
  const parts = isAssignment(write) ? [write.right] : ts.isCallExpression(write) ? write.arguments : [];
  if (!isOwn || !ts.isMethodDeclaration(method)) return false;
  // One queue that is made in one place has no keys and no fellows to keep apart.
  const made = indexOf(m.world.sourceOf(method)).calls.get(classNameOf(object) ?? '') ?? [];
  if (isAssignment(write) && made.length < 2) return false;
  const callers =
    parts.some((part) => runsParameter(part, method) && mayBePromise(m, bare(part))) && callersOf(m, method);
  if (!callers) return false;
  if (filled(object).has(method)) return true;
  filled(object).add(method);
  for (const site of callers) runCaller(m, object, site);
  return true;
}
