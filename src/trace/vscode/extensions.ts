import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isResultOfAsync, mayBeAwaited } from '../../index/result-uses.ts';
import { userOf } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { arg, handlers } from '../builtins/table.ts';
import { anyNumberOf, collection } from '../machine/collections.ts';
import { record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { note, perhapsPromised, unresolved } from '../machine/steps.ts';
import { join, joinAll, makePromise, mapAtoms } from '../values/join.ts';
import {
  api,
  atomsOf,
  constant,
  DATA,
  FALSE,
  FOREIGN_ERROR,
  SOME_DATA,
  soleString,
  TRUE,
  UNDEFINED,
  unknown,
} from '../values/make.ts';
import type { Obj, Unknown, Value } from '../values/value.ts';
import { manifestValue } from './manifest.ts';
import { asAssumed, FILE_URI, resource } from './resources.ts';
import { rowIn } from './tables/row.ts';

const idOfExtension = ({ fields }: Obj): string | undefined => soleString(fields.get('id'))?.toLowerCase();
const sourceWithId = (m: Machine, id: string | undefined): ExtensionSource | undefined =>
  m.world.sources.find(({ info }) => info.id === id);

/** What an extension's `activate` gives. Without a value, it fails. */
function exportsOf(m: Machine, extension: Obj): Value {
  const id = idOfExtension(extension);
  const source = sourceWithId(m, id);
  if (id && m.world.setup.extensions[id] === 'fails') return { atoms: [] };
  return source ? m.activate(source) : unknown({ extension: id ?? 'an extension whose id is computed' });
}

export function readExtension(m: Machine, extension: Obj, name: string, node: ts.Node): Value | undefined {
  const source = sourceWithId(m, idOfExtension(extension));
  if (name === 'packageJSON') return source ? manifestValue(m, source, node) : SOME_DATA;
  if (name !== 'exports' && name !== 'isActive') return undefined;
  const exported = exportsOf(m, extension);
  if (name === 'exports') return exported.atoms.length > 0 ? exported : UNDEFINED;
  return exported.atoms.length > 0 ? join(TRUE, FALSE) : FALSE;
}

/** A promise in a property of an extension that is not mapped, such as `exports.ready`, can wait for anything. */
export function readExported(m: Machine, { extension, lost }: Unknown, node: ts.Node): Value | undefined {
  const isInCall = m.run.phase === 'call';
  if (!extension || (!isInCall && ts.isAwaitExpression(userOf(node)))) return undefined;
  const source = m.world.sourceOf(node);
  const shape = typesOf(source).shape(ts.isBindingElement(node) ? node.name : node);
  if (isInCall && shape === 'untyped' && isResultOfAsync(node))
    note(m, node, 'assumes', `${quote(node)} is no promise`);
  if (shape !== 'promise' && !(shape === 'untyped' && mayBeAwaited(source, node))) return undefined;
  const value = unknown({ extension, lost });
  if (isInCall) return perhapsPromised(unresolved(m, node, 'missing-extension', extension), value);
  // One that is kept for the calls to come is a promise that nothing known settles.
  return join(value, m.read(m.callApi('Promise.withResolvers', { node, self: UNDEFINED, args: [] }), 'promise', node));
}

export const EXTENSION_METHODS = handlers({
  activate: (m, call) =>
    joinAll(
      atomsOf(call.self, 'object').map((extension) => {
        const value = exportsOf(m, extension);
        return makePromise(value.atoms.length > 0 ? { value, pace: 'work' } : { error: FOREIGN_ERROR, pace: 'work' });
      }),
    ),
});

function getExtension(m: Machine, call: Call): Value {
  return mapAtoms(arg(call, 0), (atom) => {
    const id = soleString({ atoms: [atom] });
    const name = id?.toLowerCase();
    const presence = name === m.world.sourceOf(call.node).info.id ? 'present' : m.world.setup.extensions[name ?? ''];
    const extension = record(m, call.node, { id: id ? constant(id) : SOME_DATA }, 'Extension');
    const { atoms } = presence === 'absent' ? UNDEFINED : presence ? extension : join(extension, UNDEFINED);
    return { atoms, origin: { about: 'setting', decides: name ? { kind: 'extension', name } : undefined } };
  });
}

export const allExtensions = (m: Machine, node: ts.Node): Value =>
  collection(m, node, anyNumberOf(record(m, node, { id: SOME_DATA }, 'Extension')));

export const EXTENSION_FUNCTIONS = handlers({
  'vscode.extensions.getExtension': getExtension,
  'vscode.Extension.activate': () => makePromise({ value: unknown({ lost: true }), pace: 'work' }),
});

/** On the desktop, VS Code serves what lies in the user's profile under a scheme of its own. */
const USER_DATA = join(FILE_URI, resource({ type: 'Uri', scheme: 'vscode-userdata' }));

const FOLDERS = {
  extensionUri: FILE_URI,
  globalStorageUri: USER_DATA,
  logUri: FILE_URI,
  storageUri: join(USER_DATA, UNDEFINED),
};

/** A folder of a context that is known only by its declared type, as one that an injector hands out is. */
export function readByType(m: Machine, name: string, node: ts.Node): Value | undefined {
  const folder = rowIn(FOLDERS, name);
  if (!folder || !ts.isPropertyAccessExpression(node)) return undefined;
  const origin = typesOf(m.world.sourceOf(node)).member(node);
  if (origin.kind !== 'vscode' || origin.path !== `vscode.ExtensionContext.${name}`) return undefined;
  return asAssumed(folder);
}

export function extensionContext(m: Machine, { info }: ExtensionSource, node: ts.Node): Value {
  const storage = record(m, node, {}, 'Memento');
  const extension = record(m, node, { id: constant(info.id) }, 'Extension');
  const fields = {
    globalState: storage,
    workspaceState: storage,
    secrets: storage,
    extension,
    subscriptions: DATA,
    ...FOLDERS,
  };
  return record(m, node, { ...fields, extensionMode: api('vscode.ExtensionMode.Production') }, 'ExtensionContext');
}
