// Unread code calls what it has kept with data of its own. One run therefore stands for all such calls of a function.

import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { contains } from '../../index/syntax.ts';
import { runByHost } from '../calls/call-by-host.ts';
import { deliver } from '../calls/deliver.ts';
import { isQuiet } from '../calls/quiet.ts';
import { link } from '../calls/recursion.ts';
import { finalForms } from '../export/relevance.ts';
import type { Action, Frame } from '../machine/frame.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine, World } from '../machine/machine.ts';
import { markStale } from '../machine/stale.ts';
import { isLoud } from '../machine/steps.ts';
import { outcomeOf } from '../values/join.ts';
import { DATA, NEVER, only, tick, UNDEFINED } from '../values/make.ts';
import { ofAtom } from '../values/signature.ts';
import type { Value } from '../values/value.ts';
import type { Kept } from './holding.ts';

const shared = cached((_: World) => ({ runs: new Map<string, Frame>(), open: 0 }));

/** A function that is not written in the package's call is no wrapper for that call, which gives it no wording. */
export function callKept<Result>(m: Machine, node: ts.Node, call: () => Result): Result {
  const { actions } = m.frame;
  const first = actions.length;
  const result = call();
  for (const { callee } of actions.slice(first)) if (callee && !contains(node, callee.node)) callee.isKept = true;
  return result;
}

/** The run is made apart from the route that first needs it. It may still be under way, if it leads back here. */
export function sharedRun(m: Machine, { callee, self }: Kept, node: ts.Node): Frame {
  const [all, key] = [shared(m.world), `${ofAtom(callee, 0)} ${self?.key}`];
  const known = all.runs.get(key);
  if (known) return known;
  all.open++;
  const frame = isolated(m, node, 'call', BUDGET.search, () => {
    // It may never run, so none of its writes is certain.
    m.suspendedAt = tick();
    return runByHost(m, node, true, () => {
      all.runs.set(key, m.frame);
      return callKept(m, node, () =>
        m.call(only(callee), { node, self: self ? only(self) : UNDEFINED, args: [], more: DATA }),
      );
    });
  });
  all.open--;
  return frame;
}

const results = cached((_: World) => new Map<string, Value>());

/** What a function gives, which takes much less to work out than what it does. */
export function standingResult(m: Machine, kept: Kept, node: ts.Node): Value {
  const [known, key] = [results(m.world), `${ofAtom(kept.callee, 0)} ${kept.self?.key}`];
  if (!known.has(key)) {
    known.set(key, NEVER);
    const value = isolated(m, node, 'background', BUDGET.declaration, () =>
      m.call(only(kept.callee), { node, self: kept.self ? only(kept.self) : UNDEFINED, args: [], more: DATA }),
    );
    known.set(key, outcomeOf(value));
  }
  return known.get(key) as Value;
}

/** What one call has made can hand over more of the same without end, so such a run sets off no further one. */
export const trialRun = (m: Machine, kept: Kept, node: ts.Node): Frame | undefined =>
  kept.isStanding || shared(m.world).open === 0 ? sharedRun(m, kept, node) : undefined;

/** While any such run is under way, another can lead into it, and so cannot be judged yet. */
export const isSurelyQuiet = (m: Machine, run: Frame): boolean => shared(m.world).open === 0 && isQuiet(run);

/** A scenario that supposes something inside a run needs one of its own. */
export const isSupposedIn = ({ supposed }: Machine, { marks }: Frame): boolean =>
  marks.some((mark) => typeof mark !== 'string' && supposed.active?.has(mark));

export function callShared(m: Machine, run: Frame, node: ts.Node): Value {
  const call = { node, self: UNDEFINED, args: [] };
  return run.running ? link(m, run, call) : deliver(m, run, call);
}

const asks = ({ effect, unresolved }: Action): boolean =>
  unresolved !== undefined || (effect?.effect === 'ui' && isLoud(effect));

/** Whether a wait for a step is one for a prompt, or for something that is not resolved. */
export const stepHoldsUp = (step: Action): boolean => asks(step) || (step.callee !== undefined && holdsUp(step.callee));

/** Whether a run waits for a prompt, or for something that is not resolved. */
export function holdsUp(root: Frame): boolean {
  const frames = new Set([root]);
  for (const { actions } of frames) {
    for (const step of actions.filter((one) => !one.replaced).flatMap(finalForms)) {
      if (step.wait !== 'blocks') continue;
      if (asks(step)) return true;
      if (step.callee) frames.add(step.callee);
    }
  }
  return false;
}

export function anyHoldsUp(m: Machine, functions: Kept[], node: ts.Node): boolean {
  return functions.some((kept) => {
    const run = sharedRun(m, kept, node);
    // The rest of that run is still to come, so no other caller may rest on this answer.
    if (run.running) markStale([m.frame], run.id);
    return !run.running && holdsUp(run);
  });
}
