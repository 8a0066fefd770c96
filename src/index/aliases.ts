// Follows a value from one use of it to the places that change it under another name: a local variable, a parameter,
// a function's result, a field. Calls are found by spelling, and the checker confirms the few that lead to a write.
import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { append, cached } from './cached.ts';
import { writeTo } from './captures.ts';
import { indexOf } from './code-index.ts';
import { ownName } from './names.ts';
import { packageAtRoot } from './package-uses.ts';
import { bindingOf } from './scopes.ts';
import {
  bare,
  type CallNode,
  declaredName,
  enclosingFunction,
  type FunctionNode,
  isAssignment,
  isCallNode,
  isFunctionNode,
  isLetGo,
  isReference,
  lastName,
  userOf,
  walk,
} from './syntax.ts';
import { typesOf } from './types.ts';

/** In a path: any element of a collection, or any property of a record. */
export const ANY_PART = '*';

export interface AliasWrite {
  /** The assignment, or the call of something such as `push` or `Object.assign`. */
  node: ts.Node;
  /** What is assigned to, if the node is not a call. */
  target?: ts.Node;
  /** The way from the value to the object that changes. */
  path: string[];
}

/** How many calls, returns and fields a value is followed through. After that, only as a parameter that is passed on. */
const MAX_HOPS = 4;

const MUTATORS = new Set(['push', 'unshift', 'splice', 'pop', 'shift', 'set', 'add', 'delete', 'clear', 'fill']);
export const REORDERS = new Set(['sort', 'reverse']);
const GIVE_AN_ELEMENT = new Set(['get', 'find', 'findLast', 'at', 'pop', 'shift']);
const KEEP_ELEMENTS = new Set(['values', 'entries', 'filter', 'slice', 'sort', 'reverse', 'concat']);
const VISIT_ELEMENTS = new Set(['forEach', 'map', 'flatMap', 'filter', 'find', 'some', 'every']);
const WRITERS = new Set([
  'Object.assign',
  'Object.defineProperty',
  'Object.defineProperties',
  'Reflect.set',
  'Reflect.defineProperty',
  'Reflect.deleteProperty',
]);
const LISTERS = new Set(['Object.values', 'Object.entries', 'Array.from']);
const CHOICES = [ts.SyntaxKind.QuestionQuestionToken, ts.SyntaxKind.BarBarToken, ts.SyntaxKind.AmpersandAmpersandToken];

/** `Object.assign` for a call of it. */
export const builtInCalled = ({ expression }: CallNode): string | undefined =>
  ts.isPropertyAccessExpression(expression) &&
  ts.isIdentifier(expression.expression) &&
  !bindingOf(expression.expression)
    ? `${expression.expression.text}.${expression.name.text}`
    : undefined;

/** `push` for `….push.apply(list, …)`, and likewise with `call` and `bind`. */
export function borrowedMutator({ expression }: CallNode): string | undefined {
  const isBorrowed =
    ts.isPropertyAccessExpression(expression) && ['call', 'apply', 'bind'].includes(expression.name.text);
  const name = isBorrowed ? lastName(expression.expression) : undefined;
  return name && MUTATORS.has(name) ? name : undefined;
}

/** A package's function whose result is of no use may change what it is given first, as `merge(a, b)` does. */
export const fillsFirst = (source: ExtensionSource, call: CallNode): boolean =>
  ts.isCallExpression(call) &&
  call.arguments.length > 1 &&
  (isLetGo(call) || ts.isArrowFunction(userOf(call))) &&
  !call.arguments.some(isFunctionNode) &&
  packageAtRoot(source, call.expression) !== undefined;

function isParameter(argument: ts.Node | undefined): boolean {
  const node = argument && bare(argument);
  const binding = node && ts.isIdentifier(node) ? bindingOf(node) : undefined;
  return binding !== undefined && ts.isParameter(binding);
}

const under = (part: string, writes: AliasWrite[]): AliasWrite[] =>
  writes.map((write) => ({ ...write, path: [part, ...write.path] }));

function distinct(writes: AliasWrite[]): AliasWrite[] {
  const paths = new Map<ts.Node, Set<string>>();
  return writes.filter(({ node, path }) => {
    const known = paths.get(node) ?? new Set<string>();
    paths.set(node, known);
    return known.size < known.add(path.join()).size;
  });
}

/** The uses of each variable, and of each `this.name`, under a node. */
const usesUnder = cached((root: ts.Node): Map<unknown, ts.Node[]> => {
  const uses = new Map<unknown, ts.Node[]>();
  walk(root, (node) => {
    if (ts.isIdentifier(node) && isReference(node)) append(uses, bindingOf(node), node);
    if (ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword)
      append(uses, node.name.text, node);
    return true;
  });
  return uses;
});

class Aliases {
  private readonly known = Array.from({ length: MAX_HOPS + 1 }, () => new Map<object, AliasWrite[]>());
  private readonly source: ExtensionSource;
  /** The same search by spelling alone, which only says whether there may be a write. Undefined in that search itself. */
  private readonly scout: Aliases | undefined;
  constructor(source: ExtensionSource, scout?: Aliases) {
    this.source = source;
    this.scout = scout;
  }

  private through(use: ts.Node, callee: FunctionNode, find: (aliases: Aliases) => AliasWrite[]): AliasWrite[] {
    if (!this.scout) return find(this);
    return find(this.scout).length > 0 && typesOf(this.source).runs(use, callee) ? find(this) : [];
  }

  private ofElements(writes: AliasWrite[]): AliasWrite[] {
    return this.scout ? writes.filter(({ path }) => path[0] === ANY_PART) : writes;
  }

  private once(node: object, hops: number, find: () => AliasWrite[]): AliasWrite[] {
    const known = this.known[hops];
    if (!known || known.has(node)) return known?.get(node) ?? [];
    known.set(node, []);
    const writes = this.scout ? distinct(find()) : find().slice(0, 1);
    known.set(node, writes);
    return writes;
  }

  private ofField(place: ts.Node, name: string, hops: number): AliasWrite[] {
    const type = ts.findAncestor(place, ts.isClassLike);
    const uses = (type && usesUnder(type).get(name)) ?? [];
    return this.once(uses, hops, () => uses.flatMap((use) => this.of(use, hops + 1)));
  }

  ofVariable(binding: ts.Node, hops: number): AliasWrite[] {
    return this.once(binding, hops, () => {
      const { name } = binding as ts.BindingElement;
      if (name && !ts.isIdentifier(name)) return this.ofPattern(name, hops);
      const uses = usesUnder(enclosingFunction(binding) ?? binding.getSourceFile()).get(binding) ?? [];
      const isField = ts.isParameter(binding) && ts.isParameterPropertyDeclaration(binding, binding.parent);
      return [...uses.flatMap((use) => this.of(use, hops)), ...(isField ? this.ofField(binding, name.text, hops) : [])];
    });
  }

  private ofPattern(pattern: ts.BindingPattern, hops: number): AliasWrite[] {
    return (pattern.elements as readonly ts.Node[]).filter(ts.isBindingElement).flatMap((element) => {
      const part = ts.isObjectBindingPattern(pattern) && lastName(element.propertyName ?? element.name);
      return element.dotDotDotToken ? [] : under(part || ANY_PART, this.ofVariable(element, hops));
    });
  }

  /** The variable of a loop. One that takes a pair apart gets the value of a map's entry last. */
  private ofElement(variable: ts.VariableDeclaration | ts.ParameterDeclaration, hops: number): AliasWrite[] {
    const writes = this.ofVariable(variable, hops);
    return [...under(ANY_PART, writes), ...(ts.isArrayBindingPattern(variable.name) ? writes : [])];
  }

  private ofMethodCall(call: ts.CallExpression, name: string, hops: number): AliasWrite[] {
    const callback = VISIT_ELEMENTS.has(name) && call.arguments[0] ? bare(call.arguments[0]) : undefined;
    const [element] = callback && isFunctionNode(callback) ? callback.parameters : [];
    return [
      ...(MUTATORS.has(name) || REORDERS.has(name) ? [{ node: call, path: [] }] : []),
      ...(GIVE_AN_ELEMENT.has(name) ? under(ANY_PART, this.of(call, hops)) : []),
      ...(KEEP_ELEMENTS.has(name) ? this.ofElements(this.of(call, hops)) : []),
      ...(element ? this.ofElement(element, hops) : []),
    ];
  }

  private ofAccess(access: ts.Node, hops: number): AliasWrite[] {
    const [name, node, user] = [lastName(access), writeTo(access), userOf(access)];
    if (node) return [{ node, target: access, path: [] }];
    if (ts.isCallExpression(user) && bare(user.expression) === access) return this.ofMethodCall(user, name ?? '', hops);
    return under(name ?? ANY_PART, this.of(access, hops));
  }

  private ofArgument(call: CallNode, position: number, hops: number): AliasWrite[] {
    const builtIn = builtInCalled(call) ?? '';
    if (WRITERS.has(builtIn) || borrowedMutator(call)) return position === 0 ? [{ node: call, path: [] }] : [];
    if (position === 0 && fillsFirst(this.source, call)) return [{ node: call, path: [] }];
    if (LISTERS.has(builtIn)) return this.ofElements(this.of(call, hops));
    if (hops >= MAX_HOPS && !isParameter(call.arguments?.[position])) return [];
    const next = Math.min(hops + 1, MAX_HOPS);
    return (indexOf(this.source).functions.get(lastName(call.expression) ?? '') ?? []).flatMap((callee) => {
      const parameter = callee.parameters.filter((one) => declaredName(one) !== 'this')[position];
      return parameter && !parameter.dotDotDotToken
        ? this.through(call, callee, (aliases) => aliases.ofVariable(parameter, next))
        : [];
    });
  }

  private ofResult(callee: FunctionNode | undefined, hops: number): AliasWrite[] {
    const name = callee && hops < MAX_HOPS && ownName(callee);
    if (!callee || !name) return [];
    const { calls, reads } = indexOf(this.source);
    const uses: ts.Node[] = (ts.isGetAccessor(callee) ? reads : calls).get(name) ?? [];
    return this.once(this.scout ? callee : uses, hops, () =>
      uses.flatMap((use: ts.Node) => this.through(use, callee, (aliases) => aliases.of(use, hops + 1))),
    );
  }

  private ofAssigned(target: ts.Node, hops: number): AliasWrite[] {
    const binding = ts.isIdentifier(target) ? bindingOf(target) : undefined;
    if (binding) return this.ofVariable(binding, hops);
    const isField = ts.isPropertyAccessExpression(target) && target.expression.kind === ts.SyntaxKind.ThisKeyword;
    return isField ? this.ofField(target, target.name.text, hops) : [];
  }

  private ofProperty(property: ts.ObjectLiteralElement, hops: number): AliasWrite[] {
    return this.of(property.parent, hops).flatMap(({ path: [part, ...path], ...write }) =>
      part === declaredName(property) || !this.scout ? { ...write, path } : [],
    );
  }

  of(value: ts.Node, hops: number): AliasWrite[] {
    if (hops > MAX_HOPS) return [];
    const user = userOf(value);
    const is = (part: ts.Node | undefined): boolean => part !== undefined && bare(part) === value;
    if (ts.isPropertyAccessExpression(user) || ts.isElementAccessExpression(user))
      return is(user.expression) ? this.ofAccess(user, hops) : [];
    if (isCallNode(user)) {
      const position = user.arguments?.findIndex(is) ?? -1;
      return position < 0 ? [] : this.ofArgument(user, position, hops);
    }
    if (ts.isVariableDeclaration(user) || ts.isParameter(user)) return this.ofVariable(user, hops);
    if (ts.isPropertyDeclaration(user)) return this.ofField(user, declaredName(user) ?? '', hops);
    if (ts.isReturnStatement(user)) return this.ofResult(enclosingFunction(user), hops);
    if (ts.isArrowFunction(user)) return this.ofResult(user, hops);
    if (ts.isPropertyAssignment(user) || ts.isShorthandPropertyAssignment(user)) return this.ofProperty(user, hops);
    if (ts.isSpreadElement(user) && ts.isArrayLiteralExpression(user.parent))
      return this.ofElements(this.of(user.parent, hops));
    if (ts.isArrayLiteralExpression(user))
      return this.of(user, hops).flatMap(({ path: [part, ...path], ...write }) =>
        part === ANY_PART || !this.scout ? { ...write, path } : [],
      );
    if (ts.isForOfStatement(user) && ts.isVariableDeclarationList(user.initializer))
      return user.initializer.declarations.flatMap((variable) => this.ofElement(variable, hops));
    if (isAssignment(user) && is(user.right))
      return [...this.ofAssigned(bare(user.left), hops), ...this.of(user, hops)];
    const isChoice =
      ts.isAwaitExpression(user) ||
      (ts.isConditionalExpression(user) && !is(user.condition)) ||
      (ts.isBinaryExpression(user) && CHOICES.includes(user.operatorToken.kind)) ||
      (isAssignment(user) && user.operatorToken.kind !== ts.SyntaxKind.EqualsToken);
    return isChoice ? this.of(user, hops) : [];
  }
}

const scoutOf = cached((source: ExtensionSource) => new Aliases(source));
const aliasesOf = cached((source: ExtensionSource) => new Aliases(source, scoutOf(source)));

/** False where spelling alone shows that nothing changes what an expression gives. */
export const mayBeWrittenThrough = (source: ExtensionSource, use: ts.Node): boolean =>
  scoutOf(source).of(use, 0).length > 0;

/** The writes that can change what an expression gives, or something inside that. */
export const writesThrough = (source: ExtensionSource, use: ts.Node): AliasWrite[] => aliasesOf(source).of(use, 0);

/** Whether a function changes something that it is given, or hands it to one that does. */
export const changesArguments = (source: ExtensionSource, { parameters }: FunctionNode): boolean =>
  parameters.some((parameter) => aliasesOf(source).ofVariable(parameter, 0).length > 0);

/** `value[key] = …` or `Object.assign(value, …)`, if that is how a value is used. */
export function unnamedWriteTo(value: ts.Node): AliasWrite | undefined {
  const user = userOf(value);
  const write = ts.isElementAccessExpression(user) && bare(user.expression) === value && writeTo(user);
  if (write) return { node: write, target: user, path: [] };
  const isFirst = isCallNode(user) && user.arguments?.[0] && bare(user.arguments[0]) === value;
  return isFirst && WRITERS.has(builtInCalled(user) ?? '') ? { node: user, path: [] } : undefined;
}

/** The same, also where a function that is given the value does so to its parameter. */
export function unnamedWritesThrough(source: ExtensionSource, value: ts.Node): AliasWrite[] {
  const [direct, call] = [unnamedWriteTo(value), userOf(value)];
  if (direct || !isCallNode(call)) return direct ? [direct] : [];
  const position = call.arguments?.findIndex((argument) => bare(argument) === value) ?? -1;
  return (indexOf(source).functions.get(lastName(call.expression) ?? '') ?? []).flatMap((callee) => {
    const parameter = callee.parameters[position];
    const writes = (parameter && usesUnder(callee).get(parameter))?.flatMap((use) => unnamedWriteTo(use) ?? []) ?? [];
    return writes.length > 0 && typesOf(source).runs(call, callee) ? writes : [];
  });
}

const writesToThis = (find: (self: ts.Node) => AliasWrite | undefined) =>
  cached((type: ts.Node): AliasWrite[] => {
    const writes: AliasWrite[] = [];
    walk(type, (node) => {
      const write = node.kind === ts.SyntaxKind.ThisKeyword && find(node);
      if (write) writes.push(write);
      return !ts.isConstructorDeclaration(node) && (node === type || !ts.isClassLike(node));
    });
    return writes;
  });

/** The writes that a class makes to properties of `this` that it does not name. */
export const unnamedWritesIn = writesToThis(unnamedWriteTo);

/** The calls with which a class that extends a collection changes its entries. */
export const entryWritesIn = writesToThis((self) => {
  const call = userOf(userOf(self));
  const isChange =
    ts.isCallExpression(call) && call.expression === userOf(self) && MUTATORS.has(lastName(call.expression) ?? '');
  return isChange ? { node: call, path: [] } : undefined;
});
