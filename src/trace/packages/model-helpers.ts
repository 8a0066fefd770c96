// What `toolflow/model` exports. `models/toolflow.d.ts` declares it for those who write a model.

import { ts } from 'ts-morph';
import { hasModifier } from '../../index/syntax.ts';
import { arg, handlers } from '../builtins/table.ts';
import { callOutside } from '../calls/outside.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { fork } from '../machine/paths.ts';
import { foreignError } from '../machine/steps.ts';
import { makePromise, mapAtoms } from '../values/join.ts';
import { atomsOf, DATA, fromTruth, LOST, NEVER, only, soleString, UNDEFINED } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';

const isConcreteClass = (atom: Atom): boolean =>
  atom.kind === 'object' && atom.definition !== undefined && !hasModifier(atom.site, ts.SyntaxKind.AbstractKeyword);

function perhaps(m: Machine, call: Call): Value {
  const { node } = call;
  const text = soleString(arg(call, 0));
  return fork(m, [
    { test: { node, text, holds: true }, run: () => m.call(arg(call, 1), { node, self: UNDEFINED, args: [] }) },
    { test: { node, text, holds: false }, run: () => UNDEFINED },
  ]);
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

export const MODEL_FUNCTIONS = handlers(
  {
    data: () => DATA,
    listen: (m, call) => callOutside(m, { ...call, name: 'onEvent' }, {}),
    byType: () => LOST,
    work(m, call) {
      noteHandedOver(m, call);
      return makePromise({ value: DATA, error: foreignError(m), pace: 'work' });
    },
    isKnown: (_, call) => fromTruth(atomsOf(arg(call, 0), 'unknown').length === 0),
    perhaps,
    instanceOf,
    made,
  },
  'toolflow/model.',
);
