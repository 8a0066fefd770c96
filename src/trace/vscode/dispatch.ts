// Finds what a call or a property of VS Code's comes to: a handler, a row of the tables, or its declaration.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { bare, isCallNode, lastName, userOf } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { FUNCTION_METHODS } from '../builtins/objects.ts';
import { arg, type Handlers } from '../builtins/table.ts';
import { callOutside } from '../calls/outside.ts';
import { record } from '../machine/heap.ts';
import type { Call, Handler, Machine } from '../machine/machine.ts';
import { perhapsPromised, unresolved } from '../machine/steps.ts';
import { TOKEN_PATH } from '../machine/token.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { callbacksIn } from '../values/callbacks.ts';
import { join } from '../values/join.ts';
import { api, atomsOf, constant, DATA, only, SOME_DATA, TRUTHY_DATA, UNDEFINED } from '../values/make.ts';
import type { Atom, Obj, Unknown, Value } from '../values/value.ts';
import { COMMAND_FUNCTIONS } from './commands.ts';
import { declarations } from './declarations.ts';
import { DISPLAY_FUNCTIONS } from './display.ts';
import { EDIT_FUNCTIONS, EDIT_METHODS } from './edits.ts';
import { allExtensions, EXTENSION_FUNCTIONS, EXTENSION_METHODS, readExported, readExtension } from './extensions.ts';
import { followRow, holdUps } from './follow-row.ts';
import { createRunProfile, LISTENER_FUNCTIONS, listen } from './listeners.ts';
import { PICKER_FUNCTIONS, PICKER_METHODS, readPicker } from './pickers.ts';
import { PROMPT_FUNCTIONS } from './prompts.ts';
import { PROVIDER_FUNCTIONS } from './providers.ts';
import { RESOURCE_FUNCTIONS, readResource, resourceIn } from './resources.ts';
import {
  CONFIGURATION_METHODS,
  lookAtOutsideState,
  readSetting,
  SETTING_FUNCTIONS,
  STORAGE_METHODS,
} from './settings.ts';
import { type Cause, EVENTS } from './tables/events.ts';
import { QUIET, rowIn } from './tables/row.ts';
import { CHANGED_BY_PERSON, PROPOSED_SURFACE, SURFACE, TOLD_BY_NAME } from './tables/surface.ts';
import { endsTask, mayTaskAsk } from './tasks.ts';
import {
  listenToOwnToken,
  readCancellation,
  readProgressToken,
  TOKEN_FUNCTIONS,
  TOKEN_SOURCE_METHODS,
} from './tokens.ts';
import { TOOL_FUNCTIONS } from './tools.ts';

const FUNCTIONS: Handlers = new Map(
  [
    COMMAND_FUNCTIONS,
    DISPLAY_FUNCTIONS,
    EDIT_FUNCTIONS,
    EXTENSION_FUNCTIONS,
    LISTENER_FUNCTIONS,
    PICKER_FUNCTIONS,
    PROMPT_FUNCTIONS,
    PROVIDER_FUNCTIONS,
    RESOURCE_FUNCTIONS,
    SETTING_FUNCTIONS,
    TOKEN_FUNCTIONS,
    TOOL_FUNCTIONS,
  ].flatMap((table) => [...table]),
);

/** The methods of the objects that the handlers make, by their tag. */
const METHODS: Record<string, Handlers | undefined> = {
  CancellationTokenSource: TOKEN_SOURCE_METHODS,
  Extension: EXTENSION_METHODS,
  InputBox: PICKER_METHODS,
  Memento: STORAGE_METHODS,
  QuickPick: PICKER_METHODS,
  WorkspaceConfiguration: CONFIGURATION_METHODS,
  WorkspaceEdit: EDIT_METHODS,
};

const ROWS = { ...SURFACE, ...PROPOSED_SURFACE };
const ownerOf = (member: string): string => member.slice(0, member.lastIndexOf('.'));
const nameOf = (member: string): string => member.slice(member.lastIndexOf('.') + 1);
const TYPES_WITH_ROWS = new Set(Object.keys(ROWS).map(ownerOf));
const NAMES_THAT_MATTER = new Set(
  Object.keys(ROWS).flatMap((member) => (ROWS[member] === QUIET ? [] : nameOf(member))),
);
const EVENT_NAMES = new Set(Object.keys(EVENTS).map(nameOf));

const listenToEvent = (m: Machine, call: Call, member: string, cause: Cause): Value =>
  listen(m, call, member, endsTask(member) && canMatter(call) && mayTaskAsk(m) ? 'either' : cause);

export function callApi(m: Machine, path: string, call: Call): Value {
  const member = path.slice('vscode.'.length);
  const [handler, row, cause] = [FUNCTIONS.get(path), rowIn(ROWS, member), rowIn(EVENTS, member)];
  if (CHANGED_BY_PERSON.has(member)) lookAtOutsideState(m);
  if (handler) return row?.calls ? join(holdUps(m, call, member, row), handler(m, call)) : handler(m, call);
  if (row) return followRow(m, call, member, row);
  if (cause) return listenToEvent(m, call, member, cause);
  if (call.isNew)
    return member === 'Disposable' && callbacksIn(call.args).atoms.length > 0
      ? record(m, call.node, { dispose: arg(call, 0) })
      : TRUTHY_DATA;
  const declared = declarations().get(member);
  // A later or a proposed version of the API can have prompts and events that the tables do not know.
  if (!declared && isEventName(nameOf(member))) return listen(m, call, member, 'either');
  if (!declared) return perhapsPromised(unresolved(m, call.node, 'unknown-callee', path), DATA);
  if (declared.kind === 'event') return listen(m, call, member, 'program');
  // Every asynchronous member that VS Code supplies has a row, so this is one that some extension implements.
  if (declared.isAsync) return callOutside(m, call, { lost: true });
  if (declared.isObject) return TRUTHY_DATA;
  return callbacksIn(call.args).atoms.length > 0 ? callOutside(m, call, {}) : DATA;
}

/** A member of a namespace, a class or an enum. */
export function readApi(m: Machine, path: string, name: string, node: ts.Node, isCalled: boolean): Value {
  const whole = `${path}.${name}`;
  if (whole === `${TOKEN_PATH}.isCancellationRequested`) return readCancellation(m, node);
  const member = whole.slice('vscode.'.length);
  if (member === 'version') return SOME_DATA;
  if (member === 'extensions.all') return allExtensions(m, node);
  if (isCalled || path === 'vscode' || FUNCTIONS.has(whole) || rowIn(ROWS, member)) return api(whole);
  const declared = declarations().get(member);
  if (!declared) return name === 'prototype' ? api(whole) : join(api(whole), DATA);
  if (declared.kind !== 'data' || declared.isConstant) return api(whole);
  return declared.isObject && TYPES_WITH_ROWS.has(declared.type ?? '') ? api(`vscode.${declared.type}`) : DATA;
}

/** The API guidelines name every event so, and packages and other extensions follow them. */
const isEventName = (name: string): boolean => /^on(Did|Will)[A-Z]/.test(name);

const SUBSCRIBES = /^(on|once|addListener|addEventListener|subscribe|event|on[A-Z].*)$/;

/** The member of the API that a call names by the declared type of its receiver, or false if the type is another's. */
function declaredMember(m: Machine, { node, name }: Call): string | false | undefined {
  const access = isCallNode(node) ? bare(node.expression) : undefined;
  if (m.run.phase !== 'call' || !access || !ts.isPropertyAccessExpression(access) || access.name.text !== name)
    return undefined;
  const origin = typesOf(m.world.sourceOf(access)).member(access);
  if (origin.kind === 'vscode') return origin.path.slice('vscode.'.length);
  return origin.kind === 'untyped' && origin.isAny ? undefined : false;
}

function hasOwnType(m: Machine, { node }: Call): boolean {
  const access = isCallNode(node) ? bare(node.expression) : node;
  return ts.isPropertyAccessExpression(access) && typesOf(m.world.sourceOf(access)).member(access).kind === 'project';
}

/** Without a type, an event is known by its name where all events of that name have the same cause. */
const eventsByName = cached((events: typeof EVENTS): Map<string, [string, Cause]> => {
  const found = new Map<string, [string, Cause]>();
  for (const [member, cause] of Object.entries(events)) {
    const [first = member, earlier = cause] = found.get(nameOf(member)) ?? [];
    const isAlike = typeof cause === 'string' ? cause === earlier : typeof earlier !== 'string';
    found.set(nameOf(member), [first, isAlike ? earlier : 'either']);
  }
  return found;
});

function listenByName(m: Machine, call: Call): Value {
  const name = call.name ?? '';
  const member = EVENT_NAMES.has(name) && canMatter(call) ? declaredMember(m, call) : undefined;
  if (member) return callApi(m, `vscode.${member}`, call);
  const [target = name, cause = 'program'] = eventsByName(EVENTS).get(name) ?? [];
  // An event of a package or of another extension may hand on the one of VS Code's whose name it bears.
  return listenToEvent(
    m,
    call,
    target,
    member === false && typeof cause !== 'string' && cause.until ? 'either' : cause,
  );
}

const canMatter = ({ args }: Call): boolean => args.some((value) => canEndAWait(value));

/** Members that are known by their name alone, whatever they are called on. */
const BY_NAME: Handlers = new Map<string, Handler>([
  ['onCancellationRequested', listenToOwnToken],
  ['createRunProfile', createRunProfile],
  ['sendText', (m, call) => callApi(m, 'vscode.Terminal.sendText', call)],
]);

const typeOf = (atom: Atom): string | undefined => (atom.kind === 'object' ? atom.tag : resourceIn(atom)?.type);

/** One handler for each member, as receivers that share a handler are followed together. */
const CALLS: Handlers = new Map(
  [...Object.keys(ROWS), ...Object.keys(EVENTS)].map((member) => [
    member,
    (m, call) => callApi(m, `vscode.${member}`, call),
  ]),
);

/** The method of VS Code's that is read from an unknown value, and not called there. */
function methodReadAt(
  m: Machine,
  read: ts.PropertyAccessExpression | ts.BindingElement,
  name: string,
  atoms: Unknown[],
): Value | undefined {
  if (!NAMES_THAT_MATTER.has(name) || atoms.some(({ lost }) => lost)) return undefined;
  const origin = typesOf(m.world.sourceOf(read)).member(read);
  const isUntyped = origin.kind === 'untyped' && origin.isAny && !atoms.some((atom) => atom.package ?? atom.extension);
  const told = isUntyped ? rowIn(TOLD_BY_NAME, name) : undefined;
  const path = origin.kind === 'vscode' ? origin.path : told && `vscode.${told}.${name}`;
  if (!path) return undefined;
  return only({
    kind: 'native',
    key: `borrowed ${path}`,
    name,
    run: (inner, call) => callApi(inner, path, { ...call, name }),
  });
}

/** The method that `bind`, `call` or `apply` is used on, as in `model.sendRequest.bind(model)`. */
function borrowedMethod(m: Machine, { node, self }: Call): Value | undefined {
  const callee = isCallNode(node) ? bare(node.expression) : node;
  const read = ts.isPropertyAccessExpression(callee) ? bare(callee.expression) : callee;
  if (!ts.isPropertyAccessExpression(read)) return undefined;
  return methodReadAt(m, read, read.name.text, atomsOf(self, 'unknown'));
}

/** Whether a node takes a member by this name in order to store it or to pass it on. */
function takesMember(read: ts.Node, name: string): read is ts.PropertyAccessExpression | ts.BindingElement {
  if (ts.isBindingElement(read)) return lastName(read.propertyName ?? read.name) === name;
  if (!ts.isPropertyAccessExpression(read) || read.name.text !== name) return false;
  const user = userOf(read);
  return !ts.isPropertyAccessExpression(user) && !(isCallNode(user) && bare(user.expression) === read);
}

/** Where only its name tells, it can as well be data. */
function unboundMethod(m: Machine, receiver: Unknown, name: string, read: ts.Node): Value | undefined {
  const method = takesMember(read, name) ? methodReadAt(m, read, name, [receiver]) : undefined;
  return method && join(method, DATA);
}

const bindUnknown: Handler = (m, call) =>
  FUNCTION_METHODS.get('bind')?.(m, { ...call, self: borrowedMethod(m, call) ?? call.self }) ?? DATA;

/** The method of an object of VS Code's whose type is known, or one that is told by its name. */
export function methodOf(receiver: Atom, name: string): Handler | undefined {
  if (name === 'bind' && receiver.kind === 'unknown') return bindUnknown;
  const type = typeOf(receiver) ?? '';
  const member = `${type}.${name}`;
  return METHODS[type]?.get(name) ?? CALLS.get(member) ?? FUNCTIONS.get(`vscode.${member}`) ?? BY_NAME.get(name);
}

/** A call on a value whose type the tracer does not know. Undefined where it is nothing that the tables describe. */
export function callByType(m: Machine, call: Call): Value | undefined {
  const name = call.name ?? '';
  const atoms = atomsOf(call.self, 'unknown');
  const borrowed = name === 'call' || name === 'apply' ? borrowedMethod(m, call) : undefined;
  if (borrowed) return m.callMethod(name, { ...call, self: borrowed });
  // Nothing says who causes an event of an extension that is not mapped.
  if (atoms.some(({ extension }) => extension) && SUBSCRIBES.test(name) && canMatter(call))
    return listen(m, { ...call, args: isEventName(name) ? call.args : [callbacksIn(call.args)] }, name, 'either');
  if (isEventName(name)) return listenByName(m, call);
  if (!NAMES_THAT_MATTER.has(name) || atoms.length === 0 || atoms.some(({ lost }) => lost)) return undefined;
  const isForeign = atoms.some((atom) => atom.package ?? atom.extension);
  const told = isForeign ? undefined : rowIn(TOLD_BY_NAME, name);
  const declared = declaredMember(m, call);
  // What is not lost is not the extension's own, though an interface of its own may describe it.
  const isOpen = declared === undefined || (told !== undefined && !declared && hasOwnType(m, call));
  const member = isOpen ? told && `${told}.${name}` : declared;
  return member ? callApi(m, `vscode.${member}`, call) : undefined;
}

/** An event that is handed to a helper is still known by the place that reads it. */
function eventOf(receiver: Atom, name: string, read: ts.Node): Value {
  const self = only(receiver);
  const run = (m: Machine, call: Call): Value => {
    const origin =
      ts.isPropertyAccessExpression(read) && canMatter(call) ? typesOf(m.world.sourceOf(read)).member(read) : undefined;
    const named = { ...call, name, self };
    return origin?.kind === 'vscode' ? callApi(m, origin.path, named) : (callByType(m, named) ?? TRUTHY_DATA);
  };
  return only({ kind: 'native', key: `${receiver.key}.${name}`, name, holds: self, run });
}

/** A property of an object of VS Code's. Undefined where nothing is known of it. */
export function readProperty(m: Machine, receiver: Atom, name: string, node: ts.Node): Value | undefined {
  if (isEventName(name) && !(receiver.kind === 'object' && receiver.instanceOf)) return eventOf(receiver, name, node);
  const resource = resourceIn(receiver);
  if (resource) return readResource(m, resource, name, node);
  if (receiver.kind === 'unknown') return readExported(m, receiver, node) ?? unboundMethod(m, receiver, name, node);
  return receiver.kind === 'object' ? readObject(m, receiver, name, node) : undefined;
}

function readObject(m: Machine, object: Obj, name: string, node: ts.Node): Value | undefined {
  if (object.live) return readPicker(m, object, name, node);
  if (object.tag === 'ProgressToken' && name === 'isCancellationRequested') return readProgressToken(m);
  if (object.tag === 'WorkspaceConfiguration') return readSetting(m, only(object), constant(name), UNDEFINED, node);
  return object.tag === 'Extension' ? (readExtension(m, object, name, node) ?? SOME_DATA) : undefined;
}
