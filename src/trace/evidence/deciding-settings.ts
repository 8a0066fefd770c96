// Finds the setting that decides whether a tool is registered.

import { ts } from 'ts-morph';
import { bare } from '../../index/syntax.ts';
import type { Tool } from '../../model/tool.ts';
import type { Locate } from '../export/outcomes.ts';
import type { Frame, Test, TraceStep } from '../machine/frame.ts';
import type { Machine, Registration } from '../machine/machine.ts';
import { emit } from '../machine/steps.ts';

/** Leaves a step at a registration, so that the tests around it can be found once its callers have ended. */
export function markRegistration(m: Machine, node: ts.Node): Registration['mark'] {
  if (m.run.phase === 'call') return undefined;
  const step: TraceStep = { kind: 'note', node, fact: 'assumes', name: 'the tool is registered' };
  emit(m, step);
  return { frame: m.frame, step };
}

const leaves = (steps: TraceStep[]): boolean => steps.at(-1)?.kind === 'exit';

/** The tests that hold on the way to a step: those around it, and those whose other side has left before it. */
function testsBefore(steps: TraceStep[], target: TraceStep): Test[] | undefined {
  const passed: Test[] = [];
  for (const step of steps) {
    if (step === target) return passed;
    const arms = step.kind === 'branch' ? step.arms : [];
    const inner = step.kind === 'try' || step.kind === 'loop' ? testsBefore(step.steps, target) : undefined;
    if (inner) return [...passed, ...inner];
    for (const { test, steps } of arms) {
      const within = testsBefore(steps, target);
      if (within) return [...passed, test, ...within];
    }
    const [open, other] = arms.filter(({ steps }) => !leaves(steps));
    if (open && !other) passed.push(open.test);
  }
  return undefined;
}

function testsAbove(frame: Frame | undefined, step: TraceStep | undefined): Test[] {
  if (!frame || !step) return [];
  return [...testsAbove(frame.parent, frame.entry), ...(testsBefore(frame.steps, step) ?? [])];
}

/** Whether a test passes where the setting is on. Undefined where it is compared with anything but a boolean. */
function needsOn(test: ts.Node, holds: boolean): boolean | undefined {
  const node = bare(test);
  if (ts.isPrefixUnaryExpression(node)) return needsOn(node.operand, !holds);
  if (!ts.isBinaryExpression(node)) return holds;
  const [operator, right] = [node.operatorToken.getText(), node.right.getText()];
  if (operator === '??') return holds;
  const isComparedWithFlag = /^[=!]==?$/.test(operator) && /^(true|false)$/.test(right);
  return isComparedWithFlag ? (holds === operator.startsWith('=')) === (right === 'true') : undefined;
}

/** A test of a setting that every registration of a tool depends on, in the same way. */
export function decidingSetting({ world }: Machine, tool: string, locate: Locate): Tool['registeredUnder'] {
  const registrations = world.tools.get(tool) ?? [];
  const [first = [], ...others] = registrations.map(({ mark }) => testsAbove(mark?.frame, mark?.step));
  const test = first.find(
    ({ origin, node, holds }) =>
      origin?.decides?.kind === 'setting' &&
      others.every((tests) => tests.some((other) => other.node === node && other.holds === holds)),
  );
  const setting = test?.origin?.decides?.name;
  if (!test || !setting) return undefined;
  const preset = world.sourceOf(test.node).settingDefaults.get(setting);
  const mustBeOn = needsOn(test.node, test.holds);
  const byDefault = preset === undefined || mustBeOn === undefined ? undefined : Boolean(preset) === mustBeOn;
  return { setting, at: locate(test.node), byDefault };
}
