import { quote } from '../../index/names.ts';
import { arg, argumentNode, handlers } from '../builtins/table.ts';
import { callByHost } from '../calls/call-by-host.ts';
import { callEach } from '../calls/call-value.ts';
import { skipApiCall } from '../calls/skipped.ts';
import { markRegistration } from '../evidence/deciding-settings.ts';
import { noteProgress } from '../joining/room.ts';
import type { EffectDetails } from '../machine/frame.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import { isJoined } from '../machine/limits.ts';
import type { Call, Machine, Registration } from '../machine/machine.ts';
import { ownPlace } from '../machine/own-place.ts';
import { restOn } from '../machine/recall.ts';
import { act, foreignError, promiseOf, unresolved } from '../machine/steps.ts';
import { behaviourOf } from '../values/behaviour.ts';
import { join } from '../values/join.ts';
import { atomIsNullish } from '../values/logic.ts';
import { DATA, NEVER, soleString, stringsIn, TRUTHY_DATA, UNDEFINED, unknown } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { spell } from '../values/wording.ts';
import { holdUps } from './follow-row.ts';
import { enterBy } from './listeners.ts';
import { BUILT_IN_COMMANDS, HOST_NAMESPACES, VIEW_COMMANDS } from './tables/commands.ts';
import { QUIET, type Row, rowIn } from './tables/row.ts';

const isKnown = ({ atoms }: Value): boolean => atoms.some(({ kind }) => kind !== 'unknown' && kind !== 'constant');

const oneOfEachClass = ({ atoms }: Value): Value => ({
  atoms: [
    ...new Map(
      atoms.map((atom) => [atom.kind === 'object' && atom.instanceOf ? behaviourOf(atom) : atom.key, atom]),
    ).values(),
  ],
});

/** Keeps a registration under each name that it can have. */
export function register(m: Machine, kind: 'tool' | 'command', names: Value, given: Registration): Value {
  const registration = { ...given, node: ownPlace(m, given.node) };
  const registry = kind === 'tool' ? m.world.tools : m.world.commands;
  const known = stringsIn(names);
  // A tool whose name activation does not know is left for the search, which follows types.
  if (kind === 'command' || known.length > 0 || m.run.phase !== 'activation') m.world.activated.add(registration.node);
  else m.world.activated.delete(registration.node);
  noteProgress(m);
  const value = oneOfEachClass(registration.value);
  // A search also sees a table's rows blended into one, which pairs every name with every value.
  if (m.run.phase !== 'activation' && known.length > 1 && (value.atoms.length > 1 || !isKnown(value)))
    return TRUTHY_DATA;
  const mark = kind === 'tool' ? markRegistration(m, registration.node) : undefined;
  for (const name of known) {
    // Outside activation the same call is seen in several rounds, and the one that knows most stands.
    const earlier = registry.get(name) ?? [];
    const twin = m.run.phase === 'activation' ? undefined : earlier.find(({ node }) => node === registration.node);
    if (twin && isKnown(twin.value)) continue;
    registry.set(name, [...earlier.filter((other) => other !== twin), { ...registration, value, mark }]);
  }
  if (names.atoms.filter((atom) => !atomIsNullish(atom)).length > known.length || known.length === 0)
    m.world.unnamed.push({ kind, ...registration });
  return TRUTHY_DATA;
}

/** The row of a command of VS Code's own. */
function builtIn(m: Machine, id: string): Row | undefined {
  const isOfView = (view: string): boolean => VIEW_COMMANDS.some((name) => id === `${view}.${name}`);
  return (
    rowIn(BUILT_IN_COMMANDS, id) ?? (m.world.sources.some(({ views }) => views.some(isOfView)) ? QUIET : undefined)
  );
}

function runCommand(m: Machine, name: Atom, call: Call): Value {
  const id = spell(name);
  const isNamed = id !== undefined && name.kind === 'constant';
  const written = argumentNode(call, 0) ?? call.node;
  const row = isNamed ? builtIn(m, id) : undefined;
  if (m.isNeutral && !row) return promiseOf(act(m, call.node, { effect: { effect: 'command', target: '' } }), DATA);
  if (isNamed && !m.world.commands.has(id) && !row && m.run.phase === 'call') m.findCommand(id);
  const [first, ...others] = (isNamed && m.world.commands.get(id)) || [];
  const effect: EffectDetails = { effect: 'command', target: id ?? `{${quote(written)}}` };
  if (first) {
    const invoke = ({ node, value, self = UNDEFINED }: Registration): Value =>
      m.call(value, { node, self, args: call.args.slice(1), more: call.more });
    const all = [first, ...others].map((one) => ({
      text: `the handler is ${quote(one.node).slice(0, 60)}`,
      run: () => invoke(one),
    }));
    return callByHost(m, call, first.node, { ...effect, provider: 'mapped' }, () => callEach(m, first.node, all));
  }
  noteHandedOver(m, call);
  const isHost = row !== undefined || HOST_NAMESPACES.includes(id?.split('.')[0] ?? '');
  const action = act(m, call.node, {
    effect: { ...effect, provider: isHost ? 'host' : isNamed ? 'missing' : undefined },
    subjects: [written],
  });
  const value = isHost ? DATA : unknown({ extension: `the provider of ${effect.target}` });
  const further = row
    ? holdUps(m, { ...call, args: call.args.slice(1), skipped: 1 }, effect.target, row)
    : promiseOf(unresolved(m, call.node, 'unknown-command', effect.target), NEVER);
  return join(promiseOf(action, value, foreignError(m)), further);
}

const MAX_GUESSES = 8;

/** Joining forgets the key by which a name is looked up in a table. The call is then unresolved, and not one of every row. */
function withoutGuesses(m: Machine, names: Atom[]): Atom[] {
  const open = names.filter(({ kind }) => kind === 'unknown');
  if (!isJoined(m) || open.length === 0 || names.length - open.length <= MAX_GUESSES) return names;
  restOn(m.frame, ['joined']);
  return open;
}

/** Follows a call by name, for each name that it can be. */
export function byName(m: Machine, call: Call, run: (m: Machine, name: Atom, call: Call) => Value): Value {
  const { atoms, origin } = arg(call, 0);
  const names = withoutGuesses(
    m,
    atoms.filter((atom) => !atomIsNullish(atom)),
  );
  const subject = quote(argumentNode(call, 0) ?? call.node);
  const targets = (names.length > 0 ? names : DATA.atoms).map((name) => ({
    text: `${subject} is ${spell(name) ?? 'something else'}`,
    origin,
    run: () => run(m, name, call),
  }));
  return callEach(m, call.node, targets);
}

function registerCommand(m: Machine, call: Call): Value {
  const takesEditor = call.name === 'registerTextEditorCommand';
  const value = takesEditor
    ? m.callMethod('bind', { node: call.node, self: arg(call, 1), args: [arg(call, 2), TRUTHY_DATA, TRUTHY_DATA] })
    : arg(call, 1);
  enterBy(m, call, 'commands.registerCommand', value, arg(call, 2), soleString(arg(call, 0)));
  return register(m, 'command', arg(call, 0), { node: call.node, value, self: arg(call, 2) });
}

export const COMMAND_FUNCTIONS = handlers(
  {
    'registerCommand registerTextEditorCommand': registerCommand,
    executeCommand: (m, call) =>
      m.run.phase === 'call'
        ? byName(m, call, runCommand)
        : skipApiCall(m, 'vscode.commands.executeCommand', call, unknown({ lost: true, fallible: true })),
  },
  'vscode.commands.',
);
