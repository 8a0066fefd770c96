// A package that is handed a name and some of the extension's code may register that as a tool or a command.
import { append, cached } from '../../index/cached.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import type { Call, Machine, Registration, World } from '../machine/machine.ts';
import { only, stringsIn, unknown } from '../values/make.ts';
import type { Unknown, Value } from '../values/value.ts';
import { inventoryOf, keep, newHolding, ownAmong } from './holding.ts';
import { hasMethod } from './methods.ts';

const offers = cached((_: World) => ({
  named: new Map<string, Registration[]>(),
  /** Those of an object that has the method of a tool. */
  tools: [] as Registration[],
  /** The packages that turned out to register something, and so have access to `vscode`. */
  registrars: new Set<string>(),
}));

export const hasRegistered = (m: Machine, name: string): boolean => offers(m.world).registrars.has(name);

/** The package calls what it registers in a way of its own, so the handler is a value of the package's. */
function handlerOf(m: Machine, { package: from }: Unknown, { node }: Call, values: Value[]): Registration {
  const [holding, own] = [newHolding(m, node), ownAmong(values)];
  keep(m, holding, own);
  const wraps = { atoms: inventoryOf(m, own).functions.flatMap(({ callee, self }) => (self ? [] : callee)) };
  return { node, value: unknown({ package: from, holding, wraps, stage: 'settled', defined: true, truth: true }) };
}

export function noteOffer(m: Machine, made: Unknown, call: Call): void {
  const { named, tools } = offers(m.world);
  const { objects } = inventoryOf(
    m,
    ownAmong(call.args).filter(({ kind }) => kind !== 'unknown'),
  );
  for (const name of call.args.flatMap(stringsIn)) append(named, name, handlerOf(m, made, call, call.args));
  for (const object of objects.filter(({ definition }) => !definition)) {
    for (const [key, field] of object.fields) {
      for (const name of stringsIn(field)) append(named, name, handlerOf(m, made, call, [only(object)]));
      if (ownAmong([field]).length > 0) append(named, key, handlerOf(m, made, call, [field]));
    }
    if (hasMethod(object, 'invoke')) tools.push(handlerOf(m, made, call, [only(object)]));
  }
}

function accept(m: Machine, registry: Map<string, Registration[]>, name: string): void {
  const { named, registrars } = offers(m.world);
  const offer = named.get(name)?.at(-1);
  if (!offer || registry.has(name)) return;
  registry.set(name, [offer]);
  for (const atom of offer.value.atoms) if (atom.kind === 'unknown' && atom.package) registrars.add(atom.package);
}

/** For a command that the extension itself does not register. */
export const acceptCommand = (m: Machine, id: string): void => accept(m, m.world.commands, id);

/** For the contributed tools that the extension itself does not register. */
export function acceptTools(m: Machine, { tools }: ExtensionSource): void {
  for (const { name } of tools) accept(m, m.world.tools, name);
  const taken = new Set([...m.world.tools.values()].flat().map(({ node }) => node));
  const left = offers(m.world).tools.filter(({ node }) => !taken.has(node));
  if (tools.some(({ name }) => !m.world.tools.has(name)))
    m.world.unnamed.push(...left.map((offer) => ({ kind: 'tool' as const, ...offer })));
}
