// What `toolflow/model` exports. `models/toolflow.d.ts` declares it for those who write a model.

import { ts } from 'ts-morph';
import { mayGetCall } from '../../index/result-uses.ts';
import { hasModifier } from '../../index/syntax.ts';
import { isInModel } from '../../source/code/models.ts';
import { keepStanding, makeTask, schedule } from '../async/tasks.ts';
import { arg, handlers } from '../builtins/table.ts';
import { callEach, describeCallee } from '../calls/call-value.ts';
import type { Trigger } from '../machine/frame.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { ownPlace } from '../machine/own-place.ts';
import { fork } from '../machine/paths.ts';
import { markStale } from '../machine/stale.ts';
import { foreignError, note } from '../machine/steps.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { makePromise, mapAtoms } from '../values/join.ts';
import { holdsForAll } from '../values/logic.ts';
import {
  atomsOf,
  DATA,
  filter,
  fromTruth,
  isCallable,
  LOST,
  NEVER,
  only,
  soleString,
  TRUTHY_DATA,
  UNDEFINED,
} from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { codeAmong } from './code-among.ts';
import { hooksOf, keysNeededBy } from './decorated.ts';
import { callShared, isSupposedIn, isSurelyQuiet, sharedRun } from './shared-runs.ts';

const isConcreteClass = (atom: Atom): boolean =>
  atom.kind === 'object' && atom.definition !== undefined && !hasModifier(atom.site, ts.SyntaxKind.AbstractKeyword);

function perhaps(m: Machine, call: Call, presumed?: true): Value {
  const { node } = call;
  const text = soleString(arg(call, 0));
  return fork(m, [
    {
      test: { node, text, presumed, holds: true },
      run: () => m.call(arg(call, 1), { node, self: UNDEFINED, args: [] }),
    },
    { test: { node, text, presumed, holds: false }, run: () => UNDEFINED },
  ]);
}

function listen(m: Machine, call: Call): Value {
  const [listener, args] = [filter(arg(call, 0), isCallable), () => [DATA, DATA, DATA]];
  const trigger = (): Trigger => ({ name: 'an event', waits: [], pace: 'work' });
  if (m.run.phase === 'call') {
    if (canEndAWait(listener)) schedule(m, call.node, listener, args, trigger);
  } else keepStanding(m, { ...makeTask(m, ownPlace(m, call.node), listener, args, trigger), tried: 'first' });
  return TRUTHY_DATA;
}

function serve(m: Machine, call: Call): Value {
  const { node } = call;
  const answer = (callee: Atom): Value => {
    const run = m.run.phase === 'call' && !canEndAWait(only(callee)) ? sharedRun(m, { callee }, node) : undefined;
    if (!run || isSupposedIn(m, run)) return m.call(only(callee), { node, self: UNDEFINED, args: [], more: DATA });
    return isSurelyQuiet(m, run) ? DATA : callShared(m, run, node);
  };
  const targets = arg(call, 0).atoms.map((atom) => ({
    text: () => describeCallee(atom, call),
    form: { runs: atom },
    run: () => answer(atom),
  }));
  return callEach(m, node, targets);
}

/** Activation goes by values alone, and does not build every service that is asked for by a key. */
const instanceOf = (m: Machine, call: Call): Value =>
  mapAtoms(arg(call, 0), (atom) => {
    const instances =
      m.run.followsTypes && atom.kind === 'object' && isConcreteClass(atom) ? m.instancesOf(atom.site) : NEVER;
    return instances.atoms.length > 0 ? instances : LOST;
  });

const made = (m: Machine, { args: [type = UNDEFINED], node }: Call): Value =>
  mapAtoms(type, (atom) =>
    !m.run.followsTypes && isConcreteClass(atom)
      ? m.call(only(atom), { node, self: UNDEFINED, args: [], more: LOST, isNew: true })
      : UNDEFINED,
  );

function resultMayGet(m: Machine, call: Call): Value {
  const place = ownPlace(m, call.node);
  // The answer is that of one place, which the memo does not tell from another.
  for (let { frame } = m; frame.parent && isInModel(frame.node); frame = frame.parent) markStale([frame], frame.id);
  return fromTruth(mayGetCall(m.world.sourceOf(place), place, soleString(arg(call, 0)) ?? ''));
}

export const MODEL_FUNCTIONS = handlers(
  {
    data: () => DATA,
    listen,
    byType: () => LOST,
    work(m, call) {
      noteHandedOver(m, call);
      return makePromise({ value: DATA, error: foreignError(m), pace: 'work' });
    },
    isKnown: (_, call) => fromTruth(atomsOf(arg(call, 0), 'unknown').length === 0),
    codeIn: (m, call) => codeAmong(m, arg(call, 0).atoms, call.node),
    isClass: (_, call) => fromTruth(holdsForAll(arg(call, 0), isConcreteClass)),
    assume(m, call) {
      note(m, call.node, 'assumes', soleString(arg(call, 0)) ?? '');
      return UNDEFINED;
    },
    resultMayGet,
    hooksOf,
    keysNeededBy,
    perhaps: (m, call) => perhaps(m, call),
    presume: (m, call) => perhaps(m, call, true),
    serve,
    instanceOf,
    made,
  },
  'toolflow/model.',
);
