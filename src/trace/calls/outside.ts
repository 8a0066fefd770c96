import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isCallNode, isLetGo, lastName } from '../../index/syntax.ts';
import { settlementOf } from '../async/settlement.ts';
import { callBack, schedule } from '../async/tasks.ts';
import { elementOf } from '../machine/collections.ts';
import type { Action } from '../machine/frame.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { mayThrow } from '../machine/paths.ts';
import { foreignError, note, unresolved, waitFor } from '../machine/steps.ts';
import { holdsToken } from '../machine/token.ts';
import { wrapsVsCode } from '../objects/packages.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { join, joinAll, joinWaits, makePromise } from '../values/join.ts';
import { atomsOf, filter, isCallable, LOST, NEVER, only, tick, unknown } from '../values/make.ts';
import { visitAtoms } from '../values/signature.ts';
import type { Pending, Unknown, UnknownTraits, Value } from '../values/value.ts';
import { noteSkipped } from './quota.ts';

const LISTENS = /^(on|once|addListener|addEventListener|prependListener|subscribe|event|on[A-Z].*)$/;
const FORGETS = /^(off|removeListener|removeEventListener|removeAllListeners|dispose|push|add|set|register.*)$/;

/** The functions among some arguments, also those in an options record. */
export function callbacksIn(args: Value[]): Value {
  const records = args
    .flatMap((value) => atomsOf(value, 'object'))
    .filter((object) => !object.instanceOf && !object.definition && !object.tag);
  const isMethod = (value: Value): Value =>
    filter(value, (atom) => isCallable(atom) && !(atom.kind === 'function' && ts.isAccessor(atom.node)));
  return joinAll([...args, ...records.flatMap(({ fields }) => [...fields.values()])].map(isMethod));
}

export function noteHandedOver(m: Machine, { args, node }: Call): void {
  if (args.some(({ atoms }) => atoms.some(({ kind }) => kind === 'input'))) note(m, node, 'reads-input', '*');
  if (holdsToken(args)) note(m, node, 'uses-token', quote(node));
}

const calleeText = ({ node }: Call): string => quote(isCallNode(node) ? node.expression : node);

function unresolvedStep(
  m: Machine,
  call: Call,
  { lost, builtIn, extension, package: name }: UnknownTraits,
): Action | undefined {
  if (m.run.phase !== 'call') return undefined;
  if (name) m.frame.packages = (m.frame.packages ?? new Set<string>()).add(name);
  if (extension) return unresolved(m, call.node, 'missing-extension', extension);
  if (name && wrapsVsCode(name)) return unresolved(m, call.node, 'ui-package', name);
  m.frame.callsUnknown ||= lost === true && !builtIn;
  return lost && !builtIn ? unresolved(m, call.node, 'unknown-callee', calleeText(call)) : undefined;
}

/** Code that is not traced may call a callback at once and wait for it, or call it later, or many times. */
function followCallbacks(m: Machine, callbacks: Value, call: Call, given: Value, step: Action | undefined): Value {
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

const withEntries = (args: Value[]): Value[] => [
  ...args,
  ...args
    .flatMap((value) => atomsOf(value, 'object'))
    .flatMap(({ tag, contents }) => (tag === 'Array' && contents ? elementOf(contents) : [])),
];

/** What a package makes of a promise is taken to wait for it, with a limit only if its name speaks of one. */
function passedOn(m: Machine, args: Value[], { node }: Call, name: string): Value {
  const promises = joinAll(args.map((value) => filter(value, ({ kind }) => kind === 'promise')));
  if (promises.atoms.length === 0 || m.run.phase !== 'call') return NEVER;
  const { value, error, waits } = settlementOf(m, promises, node);
  const isLimited = /timeout|deadline/i.test(name);
  return makePromise({
    value,
    error,
    waits: isLimited ? waits.map((wait) => ({ ...wait, bounded: true })) : waits,
    pace: 'work',
  });
}

/** A stream that a package made of a function, such as an observable, delivers what that function listens to. */
function processesBehind(stream: Value): Pending[] {
  const actions = new Set<Action>();
  for (const { wraps } of atomsOf(stream, 'unknown')) {
    visitAtoms(
      wraps ?? NEVER,
      (atom) => {
        for (const action of (atom.kind === 'object' && atom.tag === 'Process' && atom.actions) || [])
          actions.add(action);
      },
      2,
    );
  }
  return [...actions].flatMap(waitFor);
}

/** A call of something whose source is not traced. `traits` says where it comes from. */
export function callOutside(m: Machine, call: Call, traits: UnknownTraits): Value {
  const name = call.name ?? (isCallNode(call.node) ? lastName(call.node.expression) : undefined) ?? '';
  const { lost, extension, package: from } = traits;
  const handed = from && m.run.phase === 'call' ? withEntries(call.args) : call.args;
  // A queue's `add` runs what it is given, and its caller waits for that.
  const isQueued = from && name === 'add' && !isLetGo(call.node);
  const callbacks = FORGETS.test(name) && !isQueued ? NEVER : callbacksIn(handed);
  const hasCallbacks = callbacks.atoms.length > 0;
  const given = unknown({ lost, extension, package: from });
  noteHandedOver(m, call);
  if (lost || from) noteSkipped(m, call.node);
  if (hasCallbacks && LISTENS.test(name)) {
    const isFollowed = !/^on[A-Z]/.test(name) || (m.run.phase === 'call' && canEndAWait(callbacks));
    // Each of several listeners can run, so a scenario must not choose among them.
    for (const listener of isFollowed ? callbacks.atoms : [])
      schedule(
        m,
        call.node,
        only(listener),
        () => [given, given, given],
        () => ({ name, waits: processesBehind(call.self), pace: 'work' }),
      );
    return unknown({ defined: true, truth: true, package: from });
  }
  const step = unresolvedStep(m, call, traits);
  const isMade = call.isNew === true;
  const wraps = hasCallbacks && (from || lost) ? callbacks : undefined;
  const made = unknown({
    lost,
    extension,
    package: from,
    fallible: !isMade,
    wraps,
    defined: isMade,
    truth: isMade || undefined,
  });
  const result = from && !isMade ? join(made, passedOn(m, handed, call, `${from} ${name}`)) : made;
  if ((lost && !traits.builtIn) || extension || from) mayThrow(m, foreignError(m));
  // While an extension starts, a function given to a package is most often a handler that is being wrapped.
  if (hasCallbacks && (m.run.phase === 'call' || !wraps))
    return join(result, followCallbacks(m, callbacks, call, given, step));
  return step ? join(result, makePromise({ value: result, waits: waitFor(step), pace: 'work' })) : result;
}

/** Calling what a package made of a function, such as a debounced or an instrumented one, calls that function. */
export function callUnknown(m: Machine, callee: Unknown, call: Call): Value {
  if (!callee.wraps) return callOutside(m, call, callee);
  const outer = callOutside(m, { ...call, args: [] }, callee);
  // The wrapper may add or reorder arguments.
  const any = join(joinAll(call.args), LOST);
  return join(outer, m.call(callee.wraps, { ...call, args: [], more: any, isNew: false }));
}
