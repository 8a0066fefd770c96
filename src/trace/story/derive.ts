// With no profile, the landmarks of a tool's scenarios come from its own route.
import type { ts } from 'ts-morph';
import { quote, symbolAt } from '../../index/names.ts';
import { isCallNode } from '../../index/syntax.ts';
import { areForwarded, callForwards } from '../export/forwards.ts';
import type { Action, Frame, TraceStep } from '../machine/frame.ts';
import { isLoud } from '../machine/steps.ts';
import type { DerivedScenario, Landmark } from '../request.ts';
import { shownForms, Trait, traitsOf } from './traits.ts';

export type Idea = Pick<DerivedScenario, 'kind' | 'subject'> & { landmarks: Landmark[] };

/** An awaited step, and the calls that lead to it. */
interface Reached {
  step: TraceStep;
  calls: Action[];
}

/** The steps that a call waits for, the nearest to the tool first. */
function awaitedSteps(root: Frame): Reached[] {
  const found: Reached[] = [];
  const frames = new Map<Frame, Action[]>([[root, []]]);
  for (const [frame, calls] of frames) {
    const visit = (step: TraceStep): void => {
      if (step.kind === 'branch') for (const arm of step.arms) arm.steps.forEach(visit);
      if (step.kind === 'loop' || step.kind === 'try') step.steps.forEach(visit);
      if (step.kind === 'try') {
        found.push({ step, calls });
        step.handler.forEach(visit);
      }
      for (const action of step.kind === 'action' ? shownForms(step) : []) {
        const { wait, callee, effect } = action;
        if (wait !== 'blocks') continue;
        if (effect) found.push({ step: action, calls });
        if (callee && !callee.isSummary && !frames.has(callee)) frames.set(callee, [...calls, action]);
      }
    };
    frame.steps.forEach(visit);
  }
  return found;
}

/** The feature's own call, outside any generic wrapper. */
function featureCall(action: Action, calls: Action[]): ts.Node {
  const isOwn = action.subjects ? !areForwarded(action.subjects) : true;
  const own = isOwn ? action : calls.findLast(({ node }) => isCallNode(node) && !callForwards(node));
  return (own ?? action).node;
}

const passing = (node: ts.Node): Landmark => ({ nodes: [node], supposes: { kind: 'reached' } });

function waitIdea({ step, calls }: Reached): Idea[] {
  if (step.kind !== 'action' || step.effect?.effect !== 'ui' || !isLoud(step.effect)) return [];
  const feature = featureCall(step, calls);
  const subject = step.effect.label;
  return [{ kind: 'wait', subject, landmarks: [...new Set([feature, step.node])].filter(isCallNode).map(passing) }];
}

function failureIdea({ step, calls }: Reached): Idea[] {
  if (step.kind === 'action' && step.effect?.exitCode === 'ignored') {
    const node = featureCall(step, calls);
    const landmarks: Landmark[] = [{ nodes: [node], supposes: { kind: 'exits', code: 1 } }];
    return [{ kind: 'hidden-failure', subject: `the process of ${symbolAt(node)}`, landmarks }];
  }
  if (step.kind !== 'try' || step.rethrows === 'always' || !(traitsOf(step.handler) & Trait.result)) return [];
  const node = mainCall(step.steps);
  if (!node || !isCallNode(node)) return [];
  const landmarks: Landmark[] = [{ nodes: [node], supposes: { kind: 'throws', error: 'failure' } }];
  return [{ kind: 'hidden-failure', subject: quote(node.expression), landmarks }];
}

/** The last awaited call of a block that does some work, or that can throw. */
function mainCall(steps: TraceStep[]): ts.Node | undefined {
  const actions = (some: TraceStep[]): Action[] =>
    some.flatMap((step) => {
      if (step.kind === 'branch') return step.arms.flatMap((arm) => actions(arm.steps));
      if (step.kind === 'loop') return actions(step.steps);
      return step.kind === 'action' && step.wait === 'blocks' && step.effect?.effect !== 'ui' ? [step] : [];
    });
  return actions(steps).findLast((action) => traitsOf([action]) & (Trait.work | Trait.error))?.node;
}

/** Stories that may be worth telling of a tool, the likeliest of each kind first. */
export function ideasFor(route: Frame): Idea[] {
  const steps = awaitedSteps(route);
  const ideas = [...steps.flatMap(waitIdea), ...steps.flatMap(failureIdea)];
  const keyOf = ({ kind, landmarks }: Idea): unknown => landmarks[0]?.nodes[0] ?? kind;
  const distinct = ideas.filter((idea, index) => ideas.findIndex((other) => keyOf(other) === keyOf(idea)) === index);
  return [{ kind: 'success', landmarks: [] }, ...distinct.filter(({ landmarks }) => landmarks.length > 0)];
}
