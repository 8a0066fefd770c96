import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isCallNode, isLetGo, lastName, userOf } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { settlementOf } from '../async/settlement.ts';
import { callBack, schedule } from '../async/tasks.ts';
import type { Action } from '../machine/frame.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { mayThrow } from '../machine/paths.ts';
import { foreignError, unresolved, waitFor } from '../machine/steps.ts';
import { callPackage } from '../packages/call-package.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { callbacksIn } from '../values/callbacks.ts';
import { join, joinAll, joinWaits, makePromise } from '../values/join.ts';
import { filter, LOST, only, tick, unknown, unknownAtom } from '../values/make.ts';
import type { Unknown, UnknownTraits, Value } from '../values/value.ts';
import { noteSkipped } from './skipped.ts';

/** The methods of the language's and Node's objects that keep a callback for later, and those that never call it. */
const LISTENS = ['on', 'once', 'addListener', 'addEventListener', 'prependListener', 'subscribe', 'event'];
const FORGETS = ['off', 'removeListener', 'removeEventListener', 'removeAllListeners', 'dispose', 'push', 'add', 'set'];

const calleeText = ({ node }: Call): string => quote(isCallNode(node) ? node.expression : node);

function unresolvedStep(m: Machine, call: Call, { lost, builtIn, extension }: UnknownTraits): Action | undefined {
  if (m.run.phase !== 'call') return undefined;
  if (extension) return unresolved(m, call.node, 'missing-extension', extension);
  m.frame.callsUnknown ||= lost === true && !builtIn;
  return lost && !builtIn ? unresolved(m, call.node, 'unknown-callee', calleeText(call)) : undefined;
}

/** A subscription is no promise. Lost code whose result may be one does more than listen, whatever its name. */
function mayBeWaitedFor(m: Machine, node: ts.Node): boolean {
  if (m.run.phase !== 'call' || isLetGo(node)) return false;
  return ts.isAwaitExpression(userOf(node)) || typesOf(m.world.sourceOf(node)).shape(node) === 'promise';
}

/** `subscribes`: the callbacks stay until the caller disposes of what it gets, as with an event of VS Code's. */
type Use = 'forgets' | 'listens' | 'subscribes' | 'calls';

/** What a call does with its callbacks. Code that may be the extension's own is judged by its type. */
function useOf(m: Machine, name: string, { node }: Call, { lost, builtIn }: UnknownTraits): Use {
  const mayBeOwn = lost === true && !builtIn;
  if (mayBeOwn && mayBeWaitedFor(m, node)) return 'calls';
  if (FORGETS.includes(name)) return 'forgets';
  if (LISTENS.includes(name)) return 'listens';
  if (mayBeOwn) return isCallNode(node) && typesOf(m.world.sourceOf(node)).isDisposable(node) ? 'subscribes' : 'calls';
  // These are how the APIs of VS Code and of its extensions name their members.
  return name.startsWith('register') ? 'forgets' : /^on[A-Z]/.test(name) ? 'subscribes' : 'calls';
}

/** Code that is not traced may call a callback at once and wait for it, or call it later, or many times. */
export function followCallbacks(
  m: Machine,
  callbacks: Value,
  call: Call,
  given: Value,
  step: Action | undefined,
): Value {
  const { repeatingAt } = m;
  const own = step ? waitFor(step) : [];
  m.repeatingAt = tick();
  const ending = callBack(
    m,
    callbacks,
    { node: call.node, self: given, args: [], more: given },
    { waits: own, pace: 'work' },
  );
  m.repeatingAt = repeatingAt;
  const settlement = settlementOf(m, ending.value, call.node);
  return makePromise({
    value: filter(settlement.value, ({ kind }) => kind !== 'constant'),
    error: join(settlement.error, ending.error),
    waits: joinWaits(own, settlement.waits),
    pace: 'work',
  });
}

/** A call of something whose source is not traced. `traits` says where it comes from. */
export function callOutside(m: Machine, call: Call, traits: UnknownTraits): Value {
  if (traits.package && !traits.lost) return callPackage(m, unknownAtom(traits), call);
  const name = call.name ?? (isCallNode(call.node) ? lastName(call.node.expression) : undefined) ?? '';
  const { lost, extension } = traits;
  const callbacks = callbacksIn(call.args);
  const use = callbacks.atoms.length > 0 ? useOf(m, name, call, traits) : 'forgets';
  const hasCallbacks = use === 'calls';
  const given = unknown({ lost, extension });
  noteHandedOver(m, call);
  if (lost) noteSkipped(m, call.node);
  if (use === 'listens' || use === 'subscribes') {
    const isFollowed = use === 'listens' || (m.run.phase === 'call' && canEndAWait(callbacks));
    // Each of several listeners can run, so a scenario must not choose among them.
    for (const listener of isFollowed ? callbacks.atoms : [])
      schedule(
        m,
        call.node,
        only(listener),
        () => [given, given, given],
        () => ({ name, waits: [], pace: 'work' }),
      );
    return unknown({ defined: true, truth: true });
  }
  const step = unresolvedStep(m, call, traits);
  const isMade = call.isNew === true;
  const wraps = hasCallbacks && lost ? callbacks : undefined;
  const result = unknown({
    lost,
    extension,
    fallible: !isMade,
    wraps,
    defined: isMade,
    truth: isMade || undefined,
  });
  if ((lost && !traits.builtIn) || extension) mayThrow(m, foreignError(m));
  // While an extension starts, a function given to lost code is most often a handler that is being wrapped.
  if (hasCallbacks && (m.run.phase === 'call' || !wraps))
    return join(result, followCallbacks(m, callbacks, call, given, step));
  return step ? join(result, makePromise({ value: result, waits: waitFor(step), pace: 'work' })) : result;
}

/** Calling what lost code made of a function calls that function. */
export function callUnknown(m: Machine, callee: Unknown, call: Call): Value {
  if (!callee.wraps || callee.package) return callOutside(m, call, callee);
  const outer = callOutside(m, { ...call, args: [] }, callee);
  // The wrapper may add or reorder arguments.
  const any = join(joinAll(call.args), LOST);
  return join(outer, m.call(callee.wraps, { ...call, args: [], more: any, isNew: false }));
}
