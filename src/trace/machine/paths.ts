import type { ts } from 'ts-morph';
import type { ExitStep } from '../../model/flow.ts';
import { join } from '../values/join.ts';
import { NEVER, tick } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { chosenOf, isSteered } from './choices.ts';
import type { Fact, Guard, State, Test, TraceStep } from './frame.ts';
import type { Machine } from './machine.ts';
import { collect, emit } from './steps.ts';

export const copyState = ({ variables, facts, history }: State): State => ({
  variables: new Map(variables),
  facts: new Map(facts),
  history,
});

/** What holds where two paths meet. It may reuse the first state. */
export function joinStates(a: State | undefined, b: State | undefined): State | undefined {
  if (!a || !b || a === b) return a ?? b;
  if (a.history !== b.history) a.history = [...new Set([...a.history, ...b.history])];
  for (const [binding, value] of b.variables) a.variables.set(binding, join(a.variables.get(binding) ?? NEVER, value));
  for (const [path, fact] of a.facts) {
    const other: Fact | undefined = b.facts.get(path);
    if (!other) a.facts.delete(path);
    else if (other !== fact)
      a.facts.set(path, {
        value: join(fact.value, other.value),
        fleeting: fact.fleeting,
        isFragile: fact.isFragile || other.isFragile,
        isOfInput: fact.isOfInput && other.isOfInput,
      });
  }
  return a;
}

/** Adds the current path to those that meet somewhere, and leaves it running. */
export const alsoReaches = (m: Machine, met: State | undefined): State | undefined =>
  m.frame.state ? (met ? joinStates(met, m.frame.state) : copyState(m.frame.state)) : met;

function forgetFacts(m: Machine, mark: 'fleeting' | 'isFragile'): void {
  const facts = m.frame.state?.facts;
  if (facts?.size) for (const [path, fact] of facts) if (fact[mark]) facts.delete(path);
}

export const forgetFleetingFacts = (m: Machine): void => forgetFacts(m, 'fleeting');

export const forgetFragileFacts = (m: Machine): void => forgetFacts(m, 'isFragile');

export function pushGuard(m: Machine, kind: Guard['kind']): void {
  m.guard = { id: tick(), kind, parent: m.guard };
}

/** Runs code that may not run to its end. If some path leaves it early, what follows stays in doubt too. */
export function guarded(m: Machine, kind: Guard['kind'], run: () => void): void {
  const [outer, { exits }] = [m.guard, m.frame];
  pushGuard(m, kind);
  const own = m.guard;
  run();
  let doubt = kind;
  for (let guard = m.guard; guard && guard !== own; guard = guard.parent) if (guard.kind === 'branch') doubt = 'branch';
  m.guard = outer;
  if (m.frame.exits !== exits) pushGuard(m, doubt);
}

export interface Alternative {
  test: Test;
  /** Without one, a copy of the current state. */
  state?: State;
  run(): Value;
}

/** Follows each of several paths, and joins them again. */
export function fork(m: Machine, alternatives: Alternative[], kind: Guard['kind'] = 'branch'): Value {
  const { frame } = m;
  const start = frame.state;
  if (!start) return NEVER;
  const chosen = chosenOf(m, alternatives);
  if (chosen) {
    frame.state = chosen.state ?? start;
    return chosen.run();
  }
  let result = NEVER;
  let end: State | undefined;
  const arms: { test: Test; steps: TraceStep[] }[] = [];
  guarded(m, kind, () => {
    const shared = m.guard;
    let nested: Guard | undefined;
    for (const { test, state, run } of alternatives) {
      frame.state = state ?? copyState(start);
      // Each arm has its own guard, so that what one makes is not certain in another.
      m.guard = { id: tick(), kind, parent: shared };
      const steps = collect(m, () => {
        const value = run();
        if (frame.state) result = join(result, value);
      });
      if (m.guard.kind === 'branch') nested = m.guard;
      arms.push({ test, steps });
      end = joinStates(end, frame.state);
    }
    m.guard = nested ?? shared;
  });
  frame.state = end;
  // A scenario may have to choose between sides that differ only in a value.
  if (isSteered(m) || arms.some(({ steps }) => steps.length > 0))
    frame.out.push({ kind: 'branch', arms: arms.slice() });
  return result;
}

/** Runs code that may or may not run, where no test in the source says which. */
export function perhaps(m: Machine, test: Omit<Test, 'holds'>, run: () => Value): Value {
  return fork(m, [
    { test: { ...test, holds: true }, run },
    { test: { ...test, holds: false }, run: () => NEVER },
  ]);
}

export function leave(m: Machine, node: ts.Node, how: ExitStep['how']): void {
  if (!m.frame.state) return;
  if (m.frame.finalizers > 0) m.frame.atExits = alsoReaches(m, m.frame.atExits);
  emit(m, { kind: 'exit', node, how });
  m.frame.state = undefined;
  m.frame.exits++;
}

/** The current point can throw this. The path goes on. */
export function mayThrow(m: Machine, error: Value): void {
  const { frame } = m;
  if (error.atoms.length === 0 || !frame.state) return;
  frame.thrown = join(frame.thrown, error);
  if (frame.catching) frame.catching.state = alsoReaches(m, frame.catching.state);
}
