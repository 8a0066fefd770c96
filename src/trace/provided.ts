// Everything that is not the extension's own code comes through here: the language, Node and VS Code.
import type { ts } from 'ts-morph';
import { ARRAY_CALLBACK_METHODS } from './builtins/array-callbacks.ts';
import { ARRAY_FUNCTIONS, ARRAY_METHODS, sizeOf } from './builtins/arrays.ts';
import { EMITTER_FUNCTIONS, EMITTER_METHODS } from './builtins/events.ts';
import { KEYED_FUNCTIONS, KEYED_METHODS } from './builtins/keyed-collections.ts';
import { callNode, NODE_FUNCTIONS } from './builtins/node.ts';
import { FUNCTION_METHODS, OBJECT_FUNCTIONS } from './builtins/objects.ts';
import { PROCESS_FUNCTIONS, PROCESS_METHODS, readExitCode } from './builtins/processes.ts';
import { PROMISE_METHODS } from './builtins/promise-chains.ts';
import { PROMISE_FUNCTIONS } from './builtins/promises.ts';
import { callStringMethod, isStringMethod, STRING_FUNCTIONS } from './builtins/strings.ts';
import { arg, type Handlers } from './builtins/table.ts';
import { TIMER_FUNCTIONS } from './builtins/timers.ts';
import { canBeCalled } from './calls/call-value.ts';
import { callbacksIn, callOutside, noteHandedOver } from './calls/outside.ts';
import { elementOf, partOf, readContents } from './machine/collections.ts';
import { record } from './machine/heap.ts';
import type { Call, Handler, Machine } from './machine/machine.ts';
import { perhapsPromised, unresolved } from './machine/steps.ts';
import { TOKEN_PATH } from './machine/token.ts';
import { joinAll } from './values/join.ts';
import {
  api,
  atomsOf,
  constant,
  DATA,
  LOST,
  only,
  range,
  SOME_DATA,
  TRUTHY_DATA,
  UNDEFINED,
  unknown,
  withOrigin,
} from './values/make.ts';
import type { Atom, Obj, Unknown, Value } from './values/value.ts';
import { COMMAND_FUNCTIONS } from './vscode/commands.ts';
import { DISPLAY_FUNCTIONS } from './vscode/display.ts';
import { EXTENSION_FUNCTIONS, EXTENSION_METHODS, readExtension } from './vscode/extensions.ts';
import {
  listenForEvent,
  listenForPerson,
  listenToOwnToken,
  readCancellation,
  TOKEN_FUNCTIONS,
  TOKEN_SOURCE_METHODS,
} from './vscode/listeners.ts';
import { PICKER_FUNCTIONS, PICKER_METHODS, readPicker } from './vscode/pickers.ts';
import { PROMPT_FUNCTIONS } from './vscode/prompts.ts';
import { CONFIGURATION_METHODS, readSetting, SETTING_FUNCTIONS, STORAGE_METHODS } from './vscode/settings.ts';
import { WINDOW_SURFACE } from './vscode/surface.ts';
import { TOOL_FUNCTIONS } from './vscode/tools.ts';

const FUNCTIONS: Handlers = new Map(
  [
    ARRAY_FUNCTIONS,
    KEYED_FUNCTIONS,
    OBJECT_FUNCTIONS,
    STRING_FUNCTIONS,
    PROMISE_FUNCTIONS,
    TIMER_FUNCTIONS,
    EMITTER_FUNCTIONS,
    PROCESS_FUNCTIONS,
    NODE_FUNCTIONS,
    COMMAND_FUNCTIONS,
    DISPLAY_FUNCTIONS,
    EXTENSION_FUNCTIONS,
    PICKER_FUNCTIONS,
    PROMPT_FUNCTIONS,
    SETTING_FUNCTIONS,
    TOKEN_FUNCTIONS,
    TOOL_FUNCTIONS,
  ].flatMap((table) => [...table]),
);

const METHODS: Record<string, Handlers | undefined> = {
  Array: ARRAY_METHODS,
  Map: KEYED_METHODS,
  Set: KEYED_METHODS,
  EventEmitter: EMITTER_METHODS,
  Process: PROCESS_METHODS,
  ProcessStream: PROCESS_METHODS,
  QuickPick: PICKER_METHODS,
  InputBox: PICKER_METHODS,
  WorkspaceConfiguration: CONFIGURATION_METHODS,
  Memento: STORAGE_METHODS,
  CancellationTokenSource: TOKEN_SOURCE_METHODS,
  Extension: EXTENSION_METHODS,
  WeakRef: new Map([
    ['deref', (m, { self }) => joinAll(atomsOf(self, 'object').map((ref) => elementOf(readContents(m, ref))))],
  ]),
};

const fromWebview: Handler = (m, call) => listenForPerson(m, call, 'Webview.onDidReceiveMessage');

/** Members that are known by their name alone, whatever they are called on. */
const BY_NAME: Handlers = new Map([
  ['onDidReceiveMessage', fromWebview],
  ['onCancellationRequested', listenToOwnToken],
  ['sendText', FUNCTIONS.get('vscode.Terminal.sendText') as Handler],
]);

const isEvent = (name: string): boolean => /^on(Did|Will)[A-Z]/.test(name);
const IS_SYNCHRONOUS =
  /^(create|register|get|as(?!External)|from|parse|file|joinPath|with|append|replace|report|dispose|reveal|show$|hide|clear|cancel|trace|debug|info|warn|error|log|match|to[A-Z]|is[A-Z])/;

function callVsCode(m: Machine, path: string, call: Call): Value {
  const name = call.name ?? '';
  const known = BY_NAME.get(name) ?? (isEvent(name) ? listenForEvent : undefined);
  if (known) return known(m, call);
  if (call.isNew)
    return callbacksIn(call.args).atoms.length > 0 && name === 'Disposable'
      ? record(m, call.node, { dispose: arg(call, 0) })
      : TRUTHY_DATA;
  // A later version of VS Code can have prompts that the table does not know.
  if (/^vscode\.window\.show\w+$/.test(path) && !Object.hasOwn(WINDOW_SURFACE, name))
    return perhapsPromised(unresolved(m, call.node, 'unknown-callee', path), DATA);
  if (/^(register|create)/.test(name) || path.startsWith('vscode.Uri.')) return TRUTHY_DATA;
  if (IS_SYNCHRONOUS.test(name)) return DATA;
  return callOutside(m, call, {});
}

export function callApi(m: Machine, path: string, given: Call): Value {
  const call = { ...given, name: path.slice(Math.max(path.lastIndexOf('.'), path.lastIndexOf(':')) + 1) };
  const handler = FUNCTIONS.get(path);
  if (handler) return handler(m, call);
  if (path.startsWith('vscode.')) return callVsCode(m, path, call);
  if (path.startsWith('node:')) return callNode(m, path, call);
  if (/^(fetch|process\.(on|once))$/.test(path)) return callOutside(m, call, {});
  if (!path.startsWith('console.')) noteHandedOver(m, call);
  return withOrigin(SOME_DATA, call.args[0]?.origin);
}

/** A method of something that is not known, or of one of VS Code's objects that no table describes. */
const callOpaque: Handler = (m, call) => {
  const name = call.name ?? '';
  const atoms = atomsOf(call.self, 'unknown');
  const traits: Partial<Unknown> = {
    ...atoms.find(({ extension }) => extension),
    ...atoms.find((atom) => atom.package),
  };
  const lost = atoms.some((atom) => atom.lost);
  const builtIn = atoms.every((atom) => !atom.lost || atom.builtIn);
  m.frame.writesToUnknown ||= lost && /^(push|unshift|splice|set|add)$/.test(name);
  const hasCallbacks = callbacksIn(call.args).atoms.length > 0;
  const isText = isStringMethod(name)
    ? name !== 'search' && (!hasCallbacks || name.startsWith('replace'))
    : m.world.patches.has(`String.prototype.${name}`);
  if (isText)
    return withOrigin(
      /^(slice|at|concat)$/.test(name) ? joinAll([SOME_DATA, ...atoms.map(partOf)]) : DATA,
      call.self.origin,
    );
  if (name === 'executeCommand' && !lost && !traits.package && !traits.extension)
    return m.callApi('vscode.TerminalShellIntegration.executeCommand', call);
  if (!lost && !traits.package && !traits.extension && !hasCallbacks && IS_SYNCHRONOUS.test(name))
    return withOrigin(DATA, call.self.origin);
  return callOutside(m, call, { lost, builtIn, package: traits.package, extension: traits.extension });
};

const callUnknownList: Handler = (m, call) => {
  const isListMethod =
    call.name === 'concat'
      ? atomsOf(arg(call, 0), 'object').length > 0
      : arg(call, 0).atoms.some((atom) => canBeCalled(atom) && atom.kind !== 'unknown');
  return ((isListMethod && ARRAY_METHODS.get(call.name ?? '')) || callOpaque)(m, call);
};

const callPatch =
  (type: string): Handler =>
  (m, call) =>
    m.call(m.world.patches.get(`${type}.prototype.${call.name}`) ?? DATA, call);
const [callPromisePatch, callArrayPatch] = [callPatch('Promise'), callPatch('Array')];
const callPath: Handler = (m, call) =>
  joinAll(
    atomsOf(call.self, 'api').map(({ path }) => m.call(readApi(m, path, call.name ?? '', call.node, true), call)),
  );

function methodOfUnknown(m: Machine, name: string): Handler {
  if (m.world.patches.has(`Promise.prototype.${name}`)) return callPromisePatch;
  if (ARRAY_CALLBACK_METHODS.has(name) || name === 'concat') return callUnknownList;
  return (
    PROMISE_METHODS.get(name) ??
    BY_NAME.get(name) ??
    (name === 'bind' ? FUNCTION_METHODS.get(name) : undefined) ??
    (isEvent(name) ? listenForEvent : callOpaque)
  );
}

export function method(m: Machine, receiver: Atom, name: string): Handler | undefined {
  switch (receiver.kind) {
    case 'unknown':
      return (receiver.wraps && FUNCTION_METHODS.get(name)) || methodOfUnknown(m, name);
    case 'object': {
      const patch =
        receiver.tag === 'Array' && m.world.patches.has(`Array.prototype.${name}`) ? callArrayPatch : undefined;
      return (
        METHODS[receiver.tag ?? '']?.get(name) ??
        patch ??
        BY_NAME.get(name) ??
        (isEvent(name) ? listenForEvent : callOpaque)
      );
    }
    case 'promise':
      return (
        PROMISE_METHODS.get(name) ?? (m.world.patches.has(`Promise.prototype.${name}`) ? callPromisePatch : undefined)
      );
    case 'api':
      return FUNCTION_METHODS.get(name) ?? callPath;
    case 'function':
    case 'native':
      return FUNCTION_METHODS.get(name);
    default:
      return callStringMethod;
  }
}

/** The properties of VS Code's namespaces that are objects or functions rather than data. */
const IS_API =
  /^([A-Z]|(show|create|register|on|get|open|execute|with|set|find|apply|save|as|invoke|select|start|stop|request|t$|fs$|clipboard$))/;

function readApi(m: Machine, path: string, name: string, node: ts.Node, isCalled = false): Value {
  const member = path === 'globalThis' || path === 'global' ? name : name === 'default' ? path : `${path}.${name}`;
  if (member === name && !(name in globalThis)) return m.world.patches.get(name) ?? LOST;
  if (member === `${TOKEN_PATH}.isCancellationRequested`) return readCancellation(m, node);
  if (
    isCalled ||
    path === 'vscode' ||
    FUNCTIONS.has(member) ||
    path === 'Symbol' ||
    /^(prototype|promises|posix|win32|scheduler)$/.test(name)
  )
    return api(member.replace(/\.(posix|win32)$/, ''));
  if (path.startsWith('vscode.')) return IS_API.test(name) ? api(member) : DATA;
  if (path === 'process' || path === 'node:process' || /^(EOL|sep|delimiter|constants)$/.test(name)) return SOME_DATA;
  return api(member);
}

const bound = (receiver: Atom, name: string, handler: Handler): Value =>
  only({
    kind: 'native',
    key: `${receiver.key}.${name}`,
    name,
    holds: only(receiver),
    run: (m, call) => handler(m, { ...call, name, self: only(receiver) }),
  });

function readTagged(m: Machine, object: Obj, name: string, node: ts.Node): Value | undefined {
  const { tag = '' } = object;
  const handler = METHODS[tag]?.get(name) ?? BY_NAME.get(name);
  if (handler) return bound(object, name, handler);
  if (object.live) return readPicker(m, object, name, node);
  if (object.contents && (name === 'length' || name === 'size')) return sizeOf(m, object);
  if (tag === 'Process' && (name === 'exitCode' || name === 'status')) return readExitCode(object);
  if (tag === 'WorkspaceConfiguration') return readSetting(m, only(object), constant(name), UNDEFINED, node);
  if (tag === 'Extension') return readExtension(m, object, name, node) ?? SOME_DATA;
  return tag === 'Array' || tag === 'Error' || object.instanceOf ? undefined : DATA;
}

export function provided(m: Machine, receiver: Atom, name: string, node: ts.Node): Value | undefined {
  if (receiver.kind === 'api') return readApi(m, receiver.path, name, node);
  if (receiver.kind === 'object') return readTagged(m, receiver, name, node);
  if (receiver.kind === 'text' && name === 'length') return range(1, Infinity);
  if (receiver.kind === 'constant' && name === 'length')
    return constant(typeof receiver.value === 'string' ? receiver.value.length : undefined);
  if (receiver.kind === 'function' && name === 'name') return SOME_DATA;
  const handler =
    receiver.kind === 'promise' || receiver.kind === 'function' || receiver.kind === 'native'
      ? method(m, receiver, name)
      : undefined;
  return handler
    ? bound(receiver, name, handler)
    : isStringMethod(name) && receiver.kind !== 'function'
      ? unknown({ truth: true, defined: true })
      : undefined;
}
