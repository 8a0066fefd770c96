// What a package's decorators say about the extension's classes, for the model of a container.
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { indexOf } from '../../index/code-index.ts';
import { exportNamedBy } from '../../index/package-uses.ts';
import { bare, declaredName } from '../../index/syntax.ts';
import { modelledBy } from '../../source/code/models.ts';
import { packageOf } from '../../source/code/package-names.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { arg } from '../builtins/table.ts';
import { collection } from '../machine/collections.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { lineageOf } from '../objects/class-members.ts';
import { evaluateInPlace } from '../objects/statics.ts';
import { atomsOf, isLost, LOST, only, soleString } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';

interface Decoration {
  /** The package's own name for the decorator. */
  name: string;
  args: readonly ts.Expression[];
}

function decorationsOf(source: ExtensionSource, node: ts.Node, from: string): Decoration[] {
  return ((ts.canHaveDecorators(node) && ts.getDecorators(node)) || []).flatMap(({ expression }) => {
    const use = bare(expression);
    const named = exportNamedBy(source, ts.isCallExpression(use) ? use.expression : use);
    return named?.package === from ? { name: named.name, args: ts.isCallExpression(use) ? use.arguments : [] } : [];
  });
}

const decoratedMethods = cached((source: ExtensionSource) =>
  indexOf(source).classes.flatMap(({ members }) => members.filter(ts.isMethodDeclaration).filter(ts.getDecorators)),
);

const membersOf = ({ instanceOf }: Obj): ts.ClassElement[] =>
  lineageOf(instanceOf).flatMap(({ definition }) => [...(definition?.node.members ?? [])]);

const listOfAny = (m: Machine, node: ts.Node, values: Value[]): Value =>
  collection(m, node, { entries: values.map((value) => ({ value, sure: false })), open: false });

export function hooksOf(m: Machine, call: Call): Value {
  const { node } = call;
  const [service, decorator, from] = [arg(call, 0), soleString(arg(call, 1)), packageOf(modelledBy(node))];
  const isHook = (member: ts.ClassElement): boolean =>
    ts.isMethodDeclaration(member) &&
    decorationsOf(m.world.sourceOf(member), member, from).some(({ name }) => name === decorator);
  const anyOf = service.atoms.some(isLost) ? m.world.sources.flatMap(decoratedMethods).filter(isHook) : [];
  const objects = [service, ...anyOf.map(({ parent }) => heirsOf(m, parent))].flatMap((one) => atomsOf(one, 'object'));
  const hooks = [...new Set(objects)].flatMap((object) =>
    [...new Set(membersOf(object).filter(isHook).map(declaredName))].map((name) =>
      m.callMethod('bind', { node, self: name ? m.read(only(object), name, node) : LOST, args: [only(object)] }),
    ),
  );
  return listOfAny(m, node, hooks);
}

/** The instances of a class, and of those that extend it. */
function heirsOf(m: Machine, type: ts.Node): Value {
  const source = m.world.sourceOf(type);
  const family = new Set([type]);
  const baseOf = ({ heritageClauses }: ts.ClassLikeDeclaration): ts.Node | undefined => {
    const base = heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
    return base && source.checker().getTypeAtLocation(base).getSymbol()?.valueDeclaration;
  };
  for (const known of family)
    for (const other of indexOf(source).classes) if (baseOf(other) === known) family.add(other);
  return { atoms: [...family].flatMap((one) => m.instancesOf(one).atoms) };
}

export function keysNeededBy(m: Machine, call: Call): Value {
  const [from, injectors] = [packageOf(modelledBy(call.node)), call.args.slice(1).map(soleString)];
  const keysAt = (place: ts.Node): Value[] => {
    const injected = decorationsOf(m.world.sourceOf(place), place, from).find(({ name }) => injectors.includes(name));
    const { type } = place as ts.ParameterDeclaration;
    // Without a key, a parameter is given an instance of the class that it is declared with.
    const isByType = (injected || ts.isParameter(place)) && type && ts.isTypeReferenceNode(type);
    const key = injected?.args[0] ?? (isByType ? type.typeName : undefined);
    return key ? [ts.isQualifiedName(key) ? LOST : evaluateInPlace(m, key)] : [];
  };
  const places = atomsOf(arg(call, 0), 'object')
    .flatMap(membersOf)
    .flatMap((member): readonly ts.Node[] => (ts.isConstructorDeclaration(member) ? member.parameters : [member]));
  return listOfAny(m, call.node, [...new Set(places)].flatMap(keysAt));
}
