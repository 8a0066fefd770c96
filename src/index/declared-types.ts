// What a type annotation says by its form alone. These spare the checker, which is asked wherever they do not answer.
import { ts } from 'ts-morph';
import { cached } from './cached.ts';

const { SyntaxKind: Kind } = ts;
const KEYWORDS = [Kind.StringKeyword, Kind.NumberKeyword, Kind.BooleanKeyword, Kind.UndefinedKeyword, Kind.LiteralType];

const nameOf = ({ typeName }: ts.TypeReferenceNode): string =>
  (ts.isIdentifier(typeName) ? typeName : typeName.right).text;

const some = (type: ts.Node, test: (part: ts.Node) => boolean): boolean =>
  test(type) || ts.forEachChild(type, (part) => some(part, test)) === true;

/** Text, numbers and `Uri`s, and collections of those. */
export function isPlainData(type: ts.TypeNode): boolean {
  if (ts.isUnionTypeNode(type)) return type.types.every(isPlainData);
  if (ts.isArrayTypeNode(type)) return isPlainData(type.elementType);
  if (!ts.isTypeReferenceNode(type)) return KEYWORDS.includes(type.kind);
  return (
    nameOf(type) === 'Uri' ||
    (['Map', 'Set'].includes(nameOf(type)) && (type.typeArguments?.every(isPlainData) ?? false))
  );
}

export const mentionsFunction = cached((type: ts.TypeNode): boolean => some(type, ts.isFunctionTypeNode));

export const mentionsPromise = cached((type: ts.TypeNode): boolean =>
  some(type, (part) => ts.isTypeReferenceNode(part) && ['Promise', 'PromiseLike', 'Thenable'].includes(nameOf(part))),
);
