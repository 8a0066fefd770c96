import { ts } from 'ts-morph';
import { indexOf } from '../../index/code-index.ts';
import { mentionsFunction } from '../../index/declared-types.ts';
import { ownName } from '../../index/names.ts';
import { type Binding, bindingsIn, isModuleLevel } from '../../index/scopes.ts';
import { enclosingFunction, isFunctionNode, isStatic, userOf } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { runTasks } from '../async/tasks.ts';
import { contentsOf, elementOf } from '../machine/collections.ts';
import { allocate, BOXED } from '../machine/heap.ts';
import { isolated, setupPhase } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine, Run } from '../machine/machine.ts';
import { joinAll } from '../values/join.ts';
import { atomsOf, LOST, UNDEFINED } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { usesThis } from './variables.ts';

/** The member of a class or literal that gives `this` its meaning at a node. */
export function memberAround(node: ts.Node): ts.Node | undefined {
  const setsThis = (at: ts.Node): boolean => (isFunctionNode(at) && !ts.isArrowFunction(at)) || ts.isClassElement(at);
  const member = ts.findAncestor(node, setsThis);
  return member && (ts.isClassLike(member.parent) || ts.isObjectLiteralExpression(member.parent)) ? member : undefined;
}

export function thisAt(m: Machine, node: ts.Node): Value {
  const member = memberAround(node);
  if (!member) return enclosingFunction(node) || isFunctionNode(node) ? LOST : UNDEFINED;
  const holder = member.parent;
  const self = isStatic(member) && ts.isClassLike(holder) ? m.evaluate(holder) : m.instancesOf(holder);
  return self.atoms.length > 0 ? self : LOST;
}

export interface Place {
  phase?: Run['phase'];
  budget?: number;
  self?: Value;
}

/** Runs code out of its context. Variables are worked out from their declarations, and parameters are unknown. */
export function atPlace(m: Machine, node: ts.Node, { phase, budget, self }: Place, run: () => Value): Value {
  return isolated(m, node, phase ?? setupPhase(m), budget ?? BUDGET.declaration, () => {
    m.frame.self = self ?? (usesThis(node) && !ts.isClassLike(node) ? thisAt(m, node) : LOST);
    m.frame.home = atomsOf(m.frame.self, 'object')[0]?.instanceOf;
    const value = run();
    runTasks(m);
    return value;
  });
}

export const evaluateInPlace = (m: Machine, node: ts.Node, place: Place = {}): Value =>
  atPlace(m, node, place, () => m.evaluate(node));

function initialValue(m: Machine, declaration: ts.VariableDeclaration): Value {
  if (declaration.initializer) return m.evaluate(declaration.initializer);
  const statement = declaration.parent.parent;
  if (ts.isForOfStatement(statement)) return elementOf(contentsOf(m, m.evaluate(statement.expression), statement));
  return ts.isVariableStatement(statement) ? UNDEFINED : LOST;
}

const MAX_CALLERS = 24;

/** A callback parameter is what the function's callers pass. Any other parameter is unknown. */
function functionsPassedAs(m: Machine, parameter: ts.ParameterDeclaration, binding: ts.Node): Value {
  const holder = parameter.parent;
  const isAny = parameter.type?.kind === ts.SyntaxKind.AnyKeyword && !ts.isClassElement(holder);
  if (binding !== parameter || !parameter.type || !(isAny || mentionsFunction(parameter.type))) return LOST;
  const name = ownName(ts.isConstructorDeclaration(holder) ? holder.parent : holder) ?? '';
  const { calls, mentions, renamed } = indexOf(m.world.sourceOf(holder));
  const sites = calls.get(name) ?? [];
  const isConstructor = ts.isConstructorDeclaration(holder);
  const isCalledOtherwise =
    renamed.has(name) || mentions.get(name)?.some((use) => !isConstructor || ts.isHeritageClause(userOf(use)));
  if (sites.length === 0 || sites.length > MAX_CALLERS || isCalledOtherwise) return LOST;
  const passed = sites.map((site) => site.arguments?.[holder.parameters.indexOf(parameter)]);
  const isFunction = (given?: ts.Node): boolean =>
    !!given && typesOf(m.world.sourceOf(given)).shape(given) === 'function';
  if (isAny && !passed.every(isFunction)) return LOST;
  return joinAll(passed.map((given) => (given ? evaluateInPlace(m, given, { budget: BUDGET.write }) : UNDEFINED)));
}

/** The box of a module's variable, or of a local one whose function is not running. It is filled on first use. */
export function staticBox(m: Machine, binding: Binding | ts.ExportAssignment): Obj {
  const { statics } = m.world;
  const known = statics.get(binding);
  if (known) return known;
  const declaration = ts.isBindingElement(binding) ? ts.walkUpBindingElementsAndPatterns(binding) : binding;
  const isVariable = ts.isVariableDeclaration(declaration);
  // While it is being worked out, a use of it sees an unknown value.
  isolated(m, binding, setupPhase(m), 0, () => {
    for (const each of isVariable ? bindingsIn(declaration) : [binding]) {
      statics.set(
        each,
        allocate(m, each, {
          fields: new Map([[BOXED, isVariable && !isModuleLevel(each) ? UNDEFINED : LOST]]),
          completed: new Set([BOXED]),
        }),
      );
    }
  });
  const box = statics.get(binding) as Obj;
  if (ts.isParameter(declaration)) box.fields.set(BOXED, functionsPassedAs(m, declaration, binding));
  else {
    atPlace(m, declaration, {}, () => {
      if (!enclosingFunction(declaration)) m.world.runOnce.add(m.run.lasting);
      if (!isVariable)
        box.fields.set(BOXED, m.evaluate(ts.isExportAssignment(declaration) ? declaration.expression : declaration));
      else {
        m.bind(declaration, initialValue(m, declaration));
        for (const each of bindingsIn(declaration)) {
          const value = m.frame.boxes?.get(each)?.fields.get(BOXED) ?? m.frame.state?.variables.get(each);
          statics.get(each)?.fields.set(BOXED, value?.atoms.length ? value : LOST);
        }
      }
      return UNDEFINED;
    });
  }
  for (const each of isVariable ? bindingsIn(declaration) : [binding]) statics.get(each)?.completed?.clear();
  return box;
}

/** An object that exists once for a node: the `module` of a CommonJS file, or the properties of a function. */
export function staticObject(m: Machine, node: ts.Node, field: string): Obj {
  const key = isFunctionNode(node) ? (node.body as ts.Node) : node;
  let object = m.world.statics.get(key);
  object ??= isolated(m, node, setupPhase(m), 0, () =>
    allocate(m, node, { fields: new Map([[field, { atoms: [allocate(m, node)] }]]) }),
  );
  m.world.statics.set(key, object);
  return object;
}
