// What `@types/vscode` declares. It says which members are functions, events and data, so no name has to.
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { declaredName, isStatic } from '../../index/syntax.ts';
import { libraryFile, VSCODE_TYPES } from '../../source/code/library.ts';

export interface Declaration {
  kind: 'function' | 'event' | 'data';
  /** It is or gives a promise, or something that is iterated with `await`. */
  isAsync: boolean;
  /** The one type that it is or gives, `undefined` aside. */
  type: string | undefined;
  /** What it is or gives is always an object. */
  isObject: boolean;
  /** It is a member of an enum, or a static one of a class. */
  isConstant: boolean;
}

const ASYNC_TYPES = ['Thenable', 'Promise', 'ProviderResult', 'AsyncIterable'];

function describe(member: ts.Node & { type?: ts.TypeNode }): Declaration {
  const partsOf = (type: ts.TypeNode | undefined): ts.TypeNode[] => {
    if (type && (ts.isFunctionTypeNode(type) || ts.isParenthesizedTypeNode(type))) return partsOf(type.type);
    return type && ts.isUnionTypeNode(type) ? type.types.flatMap(partsOf) : type ? [type] : [];
  };
  const parts = partsOf(member.type);
  const names = parts.filter(ts.isTypeReferenceNode).map(({ typeName }) => typeName.getText());
  return {
    kind: ts.isFunctionLike(member) ? 'function' : names[0] === 'Event' ? 'event' : 'data',
    isAsync: names.some((name) => ASYNC_TYPES.includes(name)),
    type: names.length === 1 ? names[0] : undefined,
    isObject: parts.length === 1 && names.length === 1,
    isConstant: ts.isEnumMember(member) || isStatic(member),
  };
}

function membersOf(owner: ts.Node): readonly ts.Node[] {
  if (ts.isInterfaceDeclaration(owner) || ts.isClassDeclaration(owner) || ts.isEnumDeclaration(owner))
    return owner.members;
  const statements = ts.isModuleDeclaration(owner) ? (owner.body as ts.ModuleBlock).statements : [];
  return statements.flatMap<ts.Node>((node) =>
    ts.isVariableStatement(node) ? [...node.declarationList.declarations] : node,
  );
}

const declaredIn = cached((file: ts.SourceFile): Map<string, Declaration> => {
  const owners = file.statements.filter(ts.isModuleDeclaration).flatMap(membersOf);
  const pairs = owners.flatMap((owner) =>
    membersOf(owner)
      .filter((member) => declaredName(member))
      .map((member) => [`${declaredName(owner)}.${declaredName(member)}`, describe(member)] as const),
  );
  return new Map(pairs);
});

/** By `namespace.member` or `Type.member`. */
export const declarations = (): Map<string, Declaration> => declaredIn(libraryFile(VSCODE_TYPES) as ts.SourceFile);
