import type { ts } from 'ts-morph';
import { lookingPoll } from '../async/late-writes.ts';
import { arg, argumentNode, handlers } from '../builtins/table.ts';
import { keepsDefault } from '../machine/choices.ts';
import { record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { act, foreignError, promiseOf } from '../machine/steps.ts';
import { join, joinAll, mapAtoms } from '../values/join.ts';
import { fromJson } from '../values/json.ts';
import { whereDefined } from '../values/logic.ts';
import { atomsOf, constant, DATA, NEVER, SOME_DATA, soleString, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { concatenate, literal, wordings } from '../values/wording.ts';

const SECTION = '[section]';

function fullKey(configuration: Value, key: Value): Value {
  const sections = joinAll(
    configuration.atoms.map((atom) => (atom.kind === 'object' && atom.fields.get(SECTION)) || SOME_DATA),
  );
  const piece = { value: key, name: '…' };
  return mapAtoms(sections, (section) =>
    section.key === 'undefined' || section.key === '"'
      ? key
      : concatenate([{ value: { atoms: [section] }, name: '…' }, literal('.'), piece]),
  );
}

const decidedBy = ({ atoms }: Value, name: string | undefined): Value => ({
  atoms,
  origin: { about: 'setting', decides: name ? { kind: 'setting', name } : undefined },
});

const defaultOf = (m: Machine, key: string): unknown =>
  m.world.sources.find(({ settingDefaults }) => settingDefaults.has(key))?.settingDefaults.get(key) ?? null;

/** A state fixes some settings. Any other can have any value, whatever its default. */
export function readSetting(m: Machine, configuration: Value, name: Value, fallback: Value, node: ts.Node): Value {
  const key = soleString(fullKey(configuration, name));
  const { settings } = m.world.setup;
  const isAtDefault = (open: string): boolean =>
    (defaultOf(m, open) !== null || fallback !== UNDEFINED) && keepsDefault(m, open);
  if (key === undefined || !(Object.hasOwn(settings, key) || isAtDefault(key)))
    return decidedBy(fallback === UNDEFINED ? DATA : whereDefined(DATA), key);
  const json = settings[key] ?? defaultOf(m, key);
  return decidedBy(json === null ? fallback : fromJson(m, node, json), key);
}

function inspect(m: Machine, call: Call): Value {
  const key = soleString(fullKey(call.self, arg(call, 0)));
  const { settings } = m.world.setup;
  if (key === undefined || !Object.hasOwn(settings, key)) return decidedBy(DATA, key);
  const [defaultValue, globalValue] = [defaultOf(m, key), settings[key]].map((json) =>
    fromJson(m, call.node, json),
  ) as [Value, Value];
  return decidedBy(record(m, call.node, { key: constant(key), defaultValue, globalValue }), key);
}

function write(m: Machine, call: Call, effect: 'setting' | 'storage', key: Value): Value {
  const action = act(m, call.node, {
    effect: { effect, target: wordings(key)[0] ?? '{…}' },
    subjects: [argumentNode(call, 0) ?? call.node],
  });
  return promiseOf(action, UNDEFINED, effect === 'setting' ? foreignError(m) : NEVER);
}

export const CONFIGURATION_METHODS = handlers({
  get: (m, call) => readSetting(m, call.self, arg(call, 0), arg(call, 1), call.node),
  has: () => SOME_DATA,
  inspect,
  update: (m, call) => write(m, call, 'setting', fullKey(call.self, arg(call, 0))),
});

/** A poll that looks at this has no more of a known end than one that looks at a setting. */
export function lookAtOutsideState(m: Machine): void {
  const poll = lookingPoll(m);
  if (poll) poll.readsSetting = true;
}

export const STORAGE_METHODS = handlers({
  'update store delete': (m, call) => write(m, call, 'storage', arg(call, 0)),
  get(m, call) {
    lookAtOutsideState(m);
    return join(DATA, { atoms: atomsOf(arg(call, 1), 'object').filter(({ instanceOf }) => instanceOf) });
  },
});

export const SETTING_FUNCTIONS = new Map([
  ...handlers({
    'vscode.workspace.getConfiguration': (m, call) =>
      record(m, call.node, { [SECTION]: arg(call, 0) }, 'WorkspaceConfiguration'),
  }),
  ...[...CONFIGURATION_METHODS].map(([name, handler]) => [`vscode.WorkspaceConfiguration.${name}`, handler] as const),
  ...['Memento', 'SecretStorage'].flatMap((type) =>
    [...STORAGE_METHODS].map(([name, handler]) => [`vscode.${type}.${name}`, handler] as const),
  ),
]);
