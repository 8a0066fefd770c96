import type { ts } from 'ts-morph';
import { passesHandler } from '../machine/choices.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import type { State, TraceStep } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import { copyState, guarded, joinStates, mayThrow } from '../machine/paths.ts';
import { collect } from '../machine/steps.ts';
import { join } from '../values/join.ts';
import { NEVER } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { hasUncheckedRead } from './missing-values.ts';

interface Attempt {
  steps: TraceStep[];
  thrown: Value;
  /** What holds where something is thrown. */
  atThrow: State | undefined;
}

function attempt(m: Machine, run: () => void): Attempt {
  const { frame } = m;
  const { thrown: outer, catching: outerCatching } = frame;
  const catching: { state: State | undefined } = { state: undefined };
  Object.assign(frame, { thrown: NEVER, catching });
  const steps = collect(m, () => guarded(m, 'order', run));
  const { thrown } = frame;
  Object.assign(frame, { thrown: outer, catching: outerCatching });
  return { steps, thrown, atThrow: catching.state };
}

function exitsIn(steps: TraceStep[]): string[] {
  return steps.flatMap((step) => {
    if (step.kind === 'branch') return step.arms.flatMap((arm) => exitsIn(arm.steps));
    if (step.kind === 'try') return exitsIn(step.handler);
    return step.kind === 'loop' ? exitsIn(step.steps) : step.kind === 'exit' ? [step.how] : [];
  });
}

/** Where nothing else leads to the handler, a read in a helper may, at any point of the block. */
function executeWatched(m: Machine, block: ts.Block): void {
  const { frame } = m;
  const [start, calls] = [frame.state && copyState(frame.state), frame.callees.length];
  m.execute(block);
  if (frame.catching?.state || !hasUncheckedRead(m, frame.callees.slice(calls))) return;
  const end = frame.state;
  frame.state = joinStates(start, end);
  mayThrowIfCaught(m);
  frame.state = end;
}

/** A handler that nothing reaches is left out, with its prompts. */
function executeCatch(m: Machine, block: ts.Block, clause: ts.CatchClause): void {
  const { frame } = m;
  frame.handlers++;
  const { steps, thrown, atThrow } = attempt(m, () => executeWatched(m, block));
  frame.handlers--;
  const canPass = (): boolean => frame.state !== undefined || exitsIn(steps).some((how) => how !== 'throw');
  if (!atThrow || (passesHandler(m, clause) && canPass())) {
    frame.out.push(...steps);
    return;
  }
  const end = frame.state;
  frame.state = atThrow;
  const handler = collect(m, () =>
    guarded(m, 'branch', () => {
      if (clause.variableDeclaration)
        m.bind(clause.variableDeclaration, { atoms: thrown.atoms, origin: { about: 'error' } });
      m.execute(clause.block);
    }),
  );
  const exits = exitsIn(handler);
  const rethrows = !exits.includes('throw')
    ? 'never'
    : frame.state || exits.some((how) => how !== 'throw')
      ? 'sometimes'
      : 'always';
  frame.out.push({ kind: 'try', node: clause, steps, handler, caught: thrown, rethrows });
  frame.state = joinStates(end, frame.state);
}

/** The block runs once, for all the ways of leaving the `try` together. */
function executeFinally(m: Machine, run: () => void, finish: () => void): void {
  const { frame, guard } = m;
  const { result: earlier } = frame;
  const start = copyState(frame.state as State);
  const { steps, thrown, atThrow } = attempt(m, run);
  const end = frame.state;
  const isLeftEarly = exitsIn(steps).length > 0;
  const lastExit = !end && steps.at(-1)?.kind === 'exit' ? steps.pop() : undefined;
  frame.out.push(...steps);
  const entry = joinStates(joinStates(end && copyState(end), atThrow), frame.atExits) ?? start;
  const before = new Map(entry.variables);
  const after = m.guard;
  frame.state = isLeftEarly || atThrow || !end ? entry : end;
  m.guard = guard;
  const { result: pending } = frame;
  frame.result = earlier;
  finish();
  if (m.guard === guard) m.guard = after;
  const final = frame.state;
  // A block that always returns or throws replaces however the `try` ended.
  if (!final) return;
  frame.result = join(pending, frame.result);
  mayThrow(m, thrown);
  if (lastExit) frame.out.push(lastExit);
  frame.state = end;
  const assigned = [...final.variables].filter(([binding, value]) => before.get(binding) !== value);
  for (const jumped of frame.jumps.flatMap(({ breaks, continues }) => [breaks, continues]))
    for (const [binding, value] of assigned)
      jumped?.variables.set(binding, join(jumped.variables.get(binding) ?? NEVER, value));
  if (!end || end === final) return;
  end.facts.clear();
  end.history = final.history;
  for (const [binding, value] of assigned) end.variables.set(binding, value);
}

export function withFinally(m: Machine, run: () => void, finish: () => void): void {
  if (!m.frame.state) return;
  m.frame.finalizers++;
  executeFinally(m, run, finish);
  if (--m.frame.finalizers === 0) m.frame.atExits = undefined;
}

export function executeTry(m: Machine, { tryBlock, catchClause, finallyBlock }: ts.TryStatement): void {
  const run = (): void => (catchClause ? executeCatch(m, tryBlock, catchClause) : m.execute(tryBlock));
  if (finallyBlock) withFinally(m, run, () => m.execute(finallyBlock));
  else run();
}
