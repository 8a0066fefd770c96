import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { cached } from './cached.ts';
import { indexOf } from './code-index.ts';
import { possibleHeirs } from './heritage.ts';
import { requestedElement, requestedType } from './requested-type.ts';
import { bindingOf, isModuleLevel } from './scopes.ts';
import { bare, declaredName, hasModifier, isCallNode, isFunctionNode, isLetGo, returnedBy, userOf } from './syntax.ts';

export type Implementer = ts.ClassLikeDeclaration | ts.ObjectLiteralExpression;

/** What the declared type says about a member of a receiver whose value is not known. */
export type MemberOrigin =
  | { kind: 'project'; implementers: Implementer[] }
  | { kind: 'vscode'; path: string }
  | { kind: 'language' }
  /** The type comes from a package that is not installed. With `isAny`, there is none. */
  | { kind: 'untyped'; isAny: boolean };

export type Shape = 'promise' | 'function' | 'untyped' | 'other';

/** The questions that the tracer asks the checker when values run out. Each is answered once. */
export interface Types {
  member(access: ts.PropertyAccessExpression | ts.BindingElement): MemberOrigin;
  shape(expression: ts.Node): Shape;
  /** The classes and literals that the elements of a list can be, if they are services rather than data. */
  elements(list: ts.Node): Implementer[];
  /** Whether a property access names a member that this class or literal has. */
  accesses(access: ts.PropertyAccessExpression, holder: Implementer): boolean;
  /** Whether the type of an expression admits this class or literal. */
  fits(holder: Implementer, expression: ts.Node): boolean;
  /** Whether a call, or the read of a getter, can run a function of the same name. */
  runs(use: ts.Node, callee: ts.Node): boolean;
  /** Whether a property is declared as a string or a `Uri` that is always there. */
  isAlwaysThere(access: ts.PropertyAccessExpression): boolean;
  /** Whether the elements of a list are promises. */
  holdsPromises(list: ts.Node): boolean;
  /** The shape of the elements of a list. */
  elementShape(list: ts.Node): Shape | undefined;
  /** Whether an expression is a record of the extension's with a property that is a function. */
  hasCallback(expression: ts.Node): boolean;
  /** Whether the type of an expression has a method that the extension declares. */
  hasOwnMethod(expression: ts.Node): boolean;
  /** Whether a value has a property that is a promise, as a deferred does. */
  hasPromise(expression: ts.Node): boolean;
  /** Whether an expression is true or false, and may be either. */
  isTruthValue(expression: ts.Node): boolean;
  /** Whether an expression is declared as a text, a number or a truth value. */
  isPrimitive(expression: ts.Node): boolean;
  /** Whether a call's type is `void`, or has that beside a promise. */
  mayBeVoid(call: ts.Node): boolean;
  /** Whether a value can be disposed of, as a subscription can. */
  isDisposable(expression: ts.Node): boolean;
  /** Whether a call asks for an object by a key that is a type as well as a value, as `locator.get(IDialogs)` does. */
  looksUp(call: ts.CallExpression): boolean;
  hasOneMember(expression: ts.Node): boolean;
  hasMember(holder: Implementer, name: string): boolean;
  /** Whether a method of this class or literal can give a promise, whatever type it is declared with. */
  givesPromise(holder: Implementer, name: string): boolean;
}

const PRIMITIVE = ts.TypeFlags.StringLike | ts.TypeFlags.NumberLike | ts.TypeFlags.BooleanLike;

const partsOf = (type: ts.Type): ts.Type[] => (type.isUnionOrIntersection() ? type.types.flatMap(partsOf) : [type]);
const isUntyped = (type: ts.Type): boolean => (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
const isNothing = (type: ts.Type): boolean => (type.flags & ts.TypeFlags.VoidLike) !== 0;
const canBeDisposed = (type: ts.Type): boolean =>
  type.getProperty('dispose') !== undefined && !type.getProperty('then');
const isService = (type: ts.Type): boolean => (type.flags & ts.TypeFlags.Object) !== 0 && !type.getProperty('then');

function shapeOf(type: ts.Type): Shape {
  const parts = partsOf(type);
  if (parts.some((part) => part.getProperty('then'))) return 'promise';
  return parts.some((part) => part.getCallSignatures().length > 0) ? 'function' : 'other';
}

export const typesOf = cached((source: ExtensionSource): Types => {
  const typeAt = (node: ts.Node): ts.Type => {
    const checker = source.checker();
    const declared = checker.getTypeAtLocation(node);
    const type = checker.getNonNullableType((isUntyped(declared) && requestedType(checker, node)) || declared);
    return checker.getBaseConstraintOfType(type) ?? type;
  };

  const symbolOf = (node: ts.Node): ts.Symbol | undefined => {
    const symbol = source.checker().getSymbolAtLocation(node);
    return symbol && symbol.flags & ts.SymbolFlags.Alias ? source.checker().getAliasedSymbol(symbol) : symbol;
  };

  /** A class or interface, and all that it extends or implements. */
  const lineage = cached((declaration: ts.Node): Set<ts.Node> => {
    const found = new Set([declaration]);
    for (const member of found) {
      const clauses = (member as ts.InterfaceDeclaration).heritageClauses ?? [];
      for (const named of clauses.flatMap((clause) => clause.types)) {
        for (const part of partsOf(source.checker().getTypeAtLocation(named))) {
          for (const parent of part.getSymbol()?.declarations ?? []) found.add(parent);
        }
      }
    }
    return found;
  });

  const heirs = cached((declaration: ts.Node): ts.ClassLikeDeclaration[] => {
    if (ts.isObjectLiteralExpression(declaration)) return [];
    return possibleHeirs(source, declaration).filter((node) => lineage(node).has(declaration));
  });

  const ownType = (node: Implementer): ts.Type => {
    const checker = source.checker();
    const type = checker.getTypeAtLocation(node);
    return ts.isClassExpression(node) ? checker.getDeclaredTypeOfSymbol(type.symbol) : type;
  };

  const expectedOf = cached((literal: ts.ObjectLiteralExpression): ts.Type[] =>
    partsOf(source.checker().getContextualType(literal) ?? ownType(literal)).flatMap((part) =>
      partsOf(source.checker().getAwaitedType(part) ?? part),
    ),
  );

  const isWrittenFor = (literal: ts.ObjectLiteralExpression, name: string, members: ts.Node[]): boolean =>
    expectedOf(literal).some((type) => type.getProperty(name)?.declarations?.some((one) => members.includes(one)));

  function findImplementers(receiver: ts.Type, name: string, members: ts.Node[]): Implementer[] {
    const named = partsOf(receiver).flatMap((part) => (part.getProperty(name) && part.getSymbol()?.declarations) || []);
    const owners = members.map((member) => (ts.isParameter(member) ? member.parent.parent : member.parent));
    const exact = named.flatMap(heirs);
    const classes = exact.length > 0 ? exact : owners.flatMap(heirs);
    if (owners.every(ts.isClassLike)) return [...new Set(classes)];
    const holders = indexOf(source).holders.get(name) ?? [];
    const literals = holders.filter(
      (node) => ts.isObjectLiteralExpression(node) && (owners.includes(node) || isWrittenFor(node, name, members)),
    );
    if (classes.length + literals.length > 0) return [...new Set([...classes, ...literals])];
    return holders.filter((node) => source.checker().isTypeAssignableTo(ownType(node), receiver));
  }

  const hasPromise = cached((type: ts.Type): boolean =>
    type
      .getProperties()
      .filter(({ flags }) => !(flags & ts.SymbolFlags.Method))
      .some((property) => partsOf(source.checker().getTypeOfSymbol(property)).some((part) => part.getProperty('then'))),
  );

  const hasCallback = cached((type: ts.Type): boolean =>
    type
      .getProperties()
      .flatMap(({ declarations = [] }) => declarations)
      .filter((member) => ts.isPropertySignature(member) && source.originOf(member.getSourceFile()) === 'project')
      .some((member) => shapeOf(typeAt(member)) === 'function'),
  );

  const hasOwnMethod = cached((type: ts.Type): boolean =>
    type
      .getProperties()
      .flatMap(({ declarations = [] }) => declarations)
      .filter((member) => ts.isFunctionLike(bare((member as ts.PropertyDeclaration).initializer ?? member)))
      .some((member) => source.originOf(member.getSourceFile()) === 'project'),
  );

  const membersOf = cached((_: ts.Type) => new Map<string, MemberOrigin>());

  function originOf(receiver: ts.Type, name: string): MemberOrigin {
    const apparent = partsOf(source.checker().getApparentType(receiver));
    const members = apparent.flatMap(
      (part) => source.checker().getApparentType(part).getProperty(name)?.declarations ?? [],
    );
    const from = (origin: string): ts.Declaration[] =>
      members.filter((member) => source.originOf(member.getSourceFile()) === origin);
    const [own, [host]] = [from('project'), from('vscode')];
    if (own.length > 0) return { kind: 'project', implementers: findImplementers(receiver, name, own) };
    if (!host && members.length > 0) return { kind: 'language' };
    if (!host) return { kind: 'untyped', isAny: receiver === source.checker().getAnyType() };
    const owner = ts.findAncestor(host.parent, (node) => declaredName(node) !== undefined);
    const ownerName = owner && declaredName(owner);
    return { kind: 'vscode', path: ownerName === 'vscode' ? `vscode.${name}` : `vscode.${ownerName}.${name}` };
  }

  return {
    member: cached((access: ts.PropertyAccessExpression | ts.BindingElement): MemberOrigin => {
      const [receiver, name] = ts.isBindingElement(access)
        ? [typeAt(access.parent), (access.propertyName ?? access.name).getText()]
        : [typeAt(access.expression), access.name.text];
      const known = membersOf(receiver);
      const origin = known.get(name) ?? originOf(receiver, name);
      known.set(name, origin);
      return origin;
    }),
    shape: cached((expression: ts.Node): Shape => {
      const declared = source.checker().getTypeAtLocation(expression);
      if (isUntyped(declared)) return 'untyped';
      // `T | PromiseLike<T>` only says that a promise would be accepted.
      if (declared.isUnion() && declared.types.some((part) => part.isTypeParameter())) return 'other';
      return shapeOf(typeAt(expression));
    }),
    elements: cached((list: ts.Node): Implementer[] => {
      const element = typeAt(list).getNumberIndexType() ?? requestedElement(source.checker(), list);
      const hasMethods = element?.getProperties().some(({ flags }) => flags & ts.SymbolFlags.Method);
      const declarations = (hasMethods && element?.getSymbol()?.declarations) || [];
      const isOwn = (node: ts.Node): boolean => source.originOf(node.getSourceFile()) === 'project';
      const method = element?.getProperties().find(({ flags }) => flags & ts.SymbolFlags.Method);
      const origin = element && method && declarations.some(isOwn) ? originOf(element, method.name) : undefined;
      if (origin?.kind === 'project') return origin.implementers;
      return origin ? [...new Set(declarations.filter(isOwn).flatMap(heirs))] : [];
    }),
    accesses(access, holder) {
      const members = typeAt(access.expression).getProperty(access.name.text)?.declarations;
      const ownerOf = (member: ts.Node): ts.Node => (ts.isParameter(member) ? member.parent.parent : member.parent);
      if (!members || ts.isClassLike(holder))
        return members?.some((member) => lineage(holder).has(ownerOf(member))) ?? false;
      return members.some((member) => member.parent === holder) || isWrittenFor(holder, access.name.text, members);
    },
    fits: (holder, expression) => source.checker().isTypeAssignableTo(ownType(holder), typeAt(expression)),
    runs(use, callee) {
      const named = bare(isCallNode(use) ? use.expression : use);
      const owner = ts.isConstructorDeclaration(callee) ? callee.parent : callee;
      const member =
        ts.isPropertyDeclaration(owner.parent) || ts.isPropertyAssignment(owner.parent) ? owner.parent : owner;
      const isMember = ts.isClassLike(member.parent) || ts.isObjectLiteralExpression(member.parent);
      if (isMember && !ts.isPropertyAccessExpression(named)) return false;
      const declarations = symbolOf(named)?.declarations ?? [];
      if (declarations.some((declaration) => declaration === owner || declaration === owner.parent)) return true;
      return (
        isMember &&
        declarations.length > 0 &&
        this.accesses(named as ts.PropertyAccessExpression, member.parent as Implementer)
      );
    },
    isAlwaysThere: cached((access: ts.PropertyAccessExpression): boolean => {
      const declarations = typeAt(access.expression).getProperty(access.name.text)?.declarations ?? [];
      const isRequiredString = ({ type, questionToken }: ts.PropertySignature): boolean =>
        /^(string|(vscode\.)?Uri)$/.test(type?.getText() ?? '') && !questionToken;
      return (
        declarations.length > 0 &&
        declarations.every((declaration) => isRequiredString(declaration as ts.PropertySignature))
      );
    }),
    holdsPromises: cached((list: ts.Node): boolean => {
      const element = typeAt(list).getNumberIndexType();
      return element !== undefined && partsOf(element).some((part) => part.getProperty('then'));
    }),
    elementShape: cached((list: ts.Node): Shape | undefined => {
      const element = typeAt(list).getNumberIndexType();
      return element && (isUntyped(element) ? 'untyped' : shapeOf(element));
    }),
    hasCallback: (expression) => partsOf(typeAt(expression)).some(hasCallback),
    hasOwnMethod: (expression) => partsOf(typeAt(expression)).some(hasOwnMethod),
    hasPromise: (expression) => partsOf(typeAt(expression)).some(hasPromise),
    isTruthValue: (expression) =>
      !ts.isAwaitExpression(bare(expression)) && (typeAt(expression).flags & ts.TypeFlags.Boolean) !== 0,
    isPrimitive: cached((expression: ts.Node) => partsOf(typeAt(expression)).every(({ flags }) => flags & PRIMITIVE)),
    mayBeVoid: cached((call: ts.Node): boolean => {
      const parts = partsOf(source.checker().getTypeAtLocation(call));
      return parts.some(isNothing) && parts.every((part) => isNothing(part) || part.getProperty('then'));
    }),
    isDisposable: cached((expression: ts.Node) => partsOf(typeAt(expression)).every(canBeDisposed)),
    looksUp: cached((call: ts.CallExpression): boolean => {
      const [key, other] = call.arguments;
      const binding = key && !other && ts.isIdentifier(key) ? bindingOf(key) : undefined;
      if (!key || !binding || !isModuleLevel(binding) || isLetGo(call) || ts.isAwaitExpression(userOf(call)))
        return false;
      const { flags = 0 } = symbolOf(key) ?? {};
      const isKey = flags & ts.SymbolFlags.Variable && flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias);
      return !!isKey && partsOf(typeAt(call)).every(isService);
    }),
    hasOneMember: (expression) => typeAt(expression).getProperties().length === 1,
    hasMember: (holder, name) => ownType(holder).getProperty(name) !== undefined,
    givesPromise(holder, name) {
      const members = ownType(holder).getProperty(name)?.declarations ?? [];
      const isPromising = (node: ts.Node): boolean =>
        isFunctionNode(node) &&
        (hasModifier(node, ts.SyntaxKind.AsyncKeyword) ||
          returnedBy(node).some((result) => this.shape(result) === 'promise'));
      return members.some((member) => isPromising(bare((member as ts.PropertyDeclaration).initializer ?? member)));
    },
  };
});
