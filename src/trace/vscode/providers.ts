// VS Code serves some calls by calling a provider that the extension itself has registered.
import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { isConsumedAtOnce } from '../async/await.ts';
import { callBack } from '../async/tasks.ts';
import { arg, type Handlers } from '../builtins/table.ts';
import { runByHost } from '../calls/call-by-host.ts';
import { canBeCalled } from '../calls/call-value.ts';
import { deliver } from '../calls/deliver.ts';
import { isJoined } from '../machine/limits.ts';
import type { Call, Machine, World } from '../machine/machine.ts';
import { perhaps } from '../machine/paths.ts';
import { restOn } from '../machine/recall.ts';
import { foreignError, promiseOf, unresolved } from '../machine/steps.ts';
import { holdsUp, sharedRun } from '../packages/shared-runs.ts';
import { findRegistrations } from '../setup/registrations.ts';
import { joinAll, makePromise, mapAtoms } from '../values/join.ts';
import { atomIsNullish, holdsForAll, type Truth, truthOf } from '../values/logic.ts';
import { atomsOf, DATA, filter, NEVER, only, soleString, TRUTHY_DATA } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { type RowCall, subjectOf, uriOf } from './conditions.ts';
import { option } from './options.ts';
import { resource, resourceIn } from './resources.ts';
import { PROVIDERS, type ProviderType, type Registrar } from './tables/providers.ts';
import type { CallBack } from './tables/row.ts';

interface Provider {
  type: ProviderType;
  /** The scheme, type or id that it serves. Undefined where that is not known, or where it serves all. */
  key: string | undefined;
  value: Value;
  node: ts.Node;
}

const providersOf = cached((_: World): Provider[] => []);

function register(m: Machine, call: Call, type: ProviderType, { at, key }: Registrar): Value {
  const { node } = call;
  const isTree = type === 'TreeDataProvider';
  const value = isTree ? option(m, arg(call, at), 'treeDataProvider', node) : arg(call, at);
  const known = providersOf(m.world);
  for (const name of key ? arg(call, 0).atoms.map((atom) => soleString(only(atom))) : [undefined]) {
    const served = name === '*' ? undefined : name;
    // Outside activation one call is traced many times, and its first run stands for the others.
    if (m.run.phase === 'activation' || !known.some((other) => other.node === node && other.key === served))
      known.push({ type, key: served, value, node });
  }
  return isTree ? resource({ type: 'TreeView' }) : TRUTHY_DATA;
}

export const PROVIDER_FUNCTIONS: Handlers = new Map(
  Object.entries<Registrar>(PROVIDERS).map(([type, registrar]) => [
    `vscode.${registrar.registers}`,
    (m, call) => register(m, call, type as ProviderType, registrar),
  ]),
);

/** VS Code serves these itself, so a provider whose scheme is not known is not theirs. */
const BUILT_IN_SCHEMES = ['file', 'untitled', 'http', 'https', 'vscode-userdata'];

function serves(m: Machine, call: RowCall, { type, key }: Provider, subject: CallBack['key']): Truth {
  if (subject === undefined) return undefined;
  const isByScheme = (PROVIDERS[type] as Registrar).key === 'scheme';
  return holdsForAll(subjectOf(m, call, subject), (atom) => {
    if (isByScheme && atomIsNullish(atom)) return false;
    // A document that is already open is not read again.
    if (type === 'TextDocumentContentProvider' && resourceIn(atom)?.type === 'TextDocument') return false;
    const wanted = isByScheme ? uriOf(m, call, subject, atom).scheme : soleString(only(atom));
    if (wanted === undefined) return undefined;
    return key === undefined ? (isByScheme && BUILT_IN_SCHEMES.includes(wanted) ? false : undefined) : key === wanted;
  });
}

function conditionOf({ type, key }: Provider): string {
  const by = (PROVIDERS[type] as Registrar).key;
  return key && by ? `the ${by} is \`${key}\`` : `VS Code turns to the extension's \`${type}\``;
}

function runMethods(m: Machine, call: RowCall, self: Atom, { methods, passes = [] }: CallBack, node: ts.Node): Value {
  const args = passes.map((index) => arg(call, index));
  const present = methods.map((name) => filter(m.read(only(self), name, node), canBeCalled));
  const callees = present.filter(({ atoms }) => atoms.length > 0);
  if (callees.length === 0) return NEVER;
  const frame = runByHost(m, node, isConsumedAtOnce(call.node), () => {
    // A provider's failure comes back as a value, as it rules out nothing that follows the call.
    const given = { node, self: only(self), args, more: TRUTHY_DATA };
    const endings = callees.map((callee) => callBack(m, callee, given, { waits: [], pace: 'ready' }, true));
    return joinAll([DATA, ...endings.map(({ value }) => value)]);
  });
  return deliver(m, frame, call);
}

/** A promise that takes as long as these, and leaves it to the call what it gives. */
export const waitsOnly = (m: Machine, promises: Value): Value =>
  mapAtoms(promises, (atom) =>
    atom.kind === 'promise' ? makePromise({ waits: atom.waits, error: foreignError(m), pace: 'work' }) : NEVER,
  );

/**
 * Joining forgets where most URIs come from. To give each call on one the prompts of every provider would bury the true
 * waits, so the call is unresolved instead. The model's input really can have any scheme, so there they are kept.
 */
function isMereGuess(m: Machine, call: RowCall, provider: Provider, { key, methods }: CallBack): boolean {
  if (!isJoined(m) || key === undefined || (PROVIDERS[provider.type] as Registrar).key !== 'scheme') return false;
  const { atoms, origin } = subjectOf(m, call, key);
  const schemes = atoms.map((atom) => uriOf(m, call, key, atom).scheme);
  if (origin?.part || schemes.some((one) => one && one === (provider.key ?? one))) return false;
  const functions = atomsOf(provider.value, 'object').flatMap((self) =>
    methods.flatMap((name) =>
      atomsOf(m.read(only(self), name, provider.node), 'function').map((callee) => ({ callee, self })),
    ),
  );
  return functions.map((kept) => sharedRun(m, kept, provider.node)).some((run) => run.running || holdsUp(run));
}

function guess(m: Machine, { node }: RowCall, { type }: Provider, { methods }: CallBack): Value {
  restOn(m.frame, ['joined']);
  return promiseOf(unresolved(m, node, 'unknown-callee', `${type}.${methods.at(-1)}`), DATA);
}

/** Runs the extension's providers that a call can reach, and gives a promise that waits for them. */
export function callProviders(m: Machine, call: RowCall, back: CallBack): Value {
  if (m.run.phase !== 'call') return NEVER;
  if (back.needs !== undefined && !call.more && truthOf(arg(call, back.needs)) === false) return NEVER;
  findRegistrations(m, PROVIDERS[back.provider].registers.split('.')[1] as string);
  const promises = providersOf(m.world)
    .filter(({ type }) => type === back.provider)
    .map((provider) => {
      const run = (): Value =>
        joinAll(provider.value.atoms.map((self) => runMethods(m, call, self, back, provider.node)));
      const isServed = serves(m, call, provider, back.key);
      if (isServed !== undefined) return isServed ? run() : NEVER;
      const test = { node: call.node, text: conditionOf(provider), byHost: true } as const;
      return perhaps(m, test, isMereGuess(m, call, provider, back) ? () => guess(m, call, provider, back) : run);
    });
  return waitsOnly(m, joinAll(promises));
}
