import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import type { NoteFact, UnresolvedReason } from '../../model/flow.ts';
import { join, makePromise } from '../values/join.ts';
import { FOREIGN_ERROR, NEVER, tick } from '../values/make.ts';
import type { Pending, Value } from '../values/value.ts';
import type { Action, EffectDetails, TraceStep } from './frame.ts';
import type { Machine } from './machine.ts';

export function emit(m: Machine, step: TraceStep): void {
  m.frame.out.push(step);
  if (step.kind !== 'exit') m.frame.notable = true;
}

/** Whether a step shows something to a person, or leads where the state decides. */
export function isLoud({ effect, widget, provider }: EffectDetails): boolean {
  if (effect === 'ui') return widget !== 'progress' && widget !== 'status bar message';
  return effect === 'tool' || effect === 'setting' || (effect === 'command' && provider !== 'host');
}

export function act(m: Machine, node: ts.Node, parts: Partial<Action>): Action {
  const {
    wait = 'detached',
    callee,
    effect,
    unresolved,
    trigger,
    passesToken,
    subjects,
    unless,
    watched,
    onlyShows,
  } = parts;
  const action: Action = {
    kind: 'action',
    id: tick(),
    node,
    owner: m.frame,
    guard: m.guard,
    wait,
    callee,
    effect,
    unresolved,
    trigger,
    passesToken,
    subjects,
    unless,
    watched,
    onlyShows,
    event: parts.event,
    postponed: parts.postponed,
    abandoned: false,
    moved: false,
    replaced: false,
  };
  m.frame.actions.push(action);
  if (callee?.isSilent === false || (effect && isLoud(effect))) m.frame.isSilent = false;
  emit(m, action);
  return action;
}

export function note(m: Machine, node: ts.Node, fact: NoteFact, name: string, value?: string): void {
  if (m.run.phase === 'call') emit(m, { kind: 'note', node, fact, name, value });
}

export const waitFor = (on: Action): Pending[] => [{ on, bounded: false, abandoned: false }];

/** The promise of a step that takes time. */
export const promiseOf = (action: Action, value: Value, error: Value = NEVER): Value =>
  makePromise({ value, error, waits: waitFor(action), pace: 'work' });

export const unresolved = (m: Machine, node: ts.Node, reason: UnresolvedReason, subject: string): Action =>
  act(m, node, { unresolved: { reason, subject } });

/** A wait for something that nothing known ends. */
export const unsettled = (m: Machine, node: ts.Node): Action => unresolved(m, node, 'unsettled-promise', quote(node));

/** What a call outside the extension can throw. In a scenario it succeeds, unless the scenario says otherwise. */
export const foreignError = (m: Machine): Value => (m.supposed.active ? NEVER : FOREIGN_ERROR);

/** Runs some code, and returns its steps instead of adding them, in a list with no spare room. */
export function collect(m: Machine, run: () => void): TraceStep[] {
  const { frame } = m;
  const outer = frame.out;
  const steps: TraceStep[] = [];
  frame.out = steps;
  run();
  frame.out = outer;
  return steps.slice();
}

/** The result of a step that may or may not give a promise. */
export const perhapsPromised = (action: Action, value: Value, error: Value = NEVER): Value =>
  join(value, promiseOf(action, value, error));
