import type { ts } from 'ts-morph';
import { append } from '../../index/cached.ts';
import type { ToolManifest } from '../../model/tool.ts';
import type { FlowStore } from '../export/flows.ts';
import { resultOutcomes } from '../export/outcomes.ts';
import { type Choices, steer } from '../machine/choices.ts';
import type { Frame, TraceStep } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import type { Course, ScenarioRequest, Supposition } from '../request.ts';
import { courseOf } from '../story/course.ts';
import { findPath } from '../story/search.ts';
import type { Way } from '../story/ways.ts';
import { NEVER } from '../values/make.ts';
import { traceCall } from './tool-calls.ts';

export interface Story {
  root: Frame;
  course: Course;
  steps: number;
  /** Where one path was chosen: what it comes to, and the prompts that it waits on. */
  way?: Way;
  prompts?: string[];
}

/** In steps, for one scenario in one state. Past it, the tests that are not yet chosen keep both their sides. */
const BUDGET = 1_200_000;

/** Frames that were traced under choices are of no use to a run without any, nor the other way round. */
const steeredMemos = new WeakMap<Machine, Map<string, Frame[]>>();

const warmed = new WeakSet<Machine>();

const replyOf = ({ steps }: Frame): Extract<TraceStep, { kind: 'reply' }> | undefined =>
  steps.findLast((step) => step.kind === 'reply');

/** Traces a scenario: along one path if it has landmarks, and else along all that its assumptions leave. */
export function traceStory(
  m: Machine,
  store: FlowStore,
  request: ScenarioRequest,
  { tool, site, budget = BUDGET }: { tool: ToolManifest; site: ts.Node; budget?: number },
): Story {
  const { assumptions, landmarks } = request;
  const active = new Map<ts.Node, Supposition[]>();
  for (const { node, supposes } of assumptions) append(active, node, supposes);
  for (const { nodes, supposes } of landmarks ?? []) for (const node of nodes) append(active, node, supposes);
  const steeredMemo = steeredMemos.get(m) ?? new Map();
  steeredMemos.set(m, steeredMemo);

  let steps = 0;

  function trace(choices?: Choices): Frame {
    const start = m.steps;
    const root = traceCall(m, request.tool, site, () => {
      Object.assign(m.supposed, { active, cancelled: false });
      if (choices) steer(m, choices);
      m.run.memo = choices ? steeredMemo : m.memos.scenarios;
      return m.host.givenInput(m, tool, request, site);
    });
    steps += m.steps - start;
    // A state's budget is for its routes. Spending it here would make each scenario depend on those before it.
    m.steps = start;
    if (!choices || !root.marks.includes('joined') || warmed.has(m)) return root;
    // A first trace also pays for all that is worked out on first use. Without that, it may well be exact.
    warmed.add(m);
    steeredMemo.clear();
    steps = 0;
    return trace(choices);
  }

  if (!landmarks) {
    const root = trace();
    return { root, steps, course: courseOf(store, request, root) };
  }
  const hasSeveralReplies = (root: Frame): boolean =>
    resultOutcomes(replyOf(root)?.value ?? NEVER, site, store.locate).length > 1;
  const found = findPath({ trace, hasSeveralReplies, spent: () => steps / Math.min(budget, BUDGET) }, landmarks);
  const { root, way, prompts } = found.chosen;
  const reply = replyOf(root);
  const course = courseOf(store, request, root, found);
  // An error that no test leads to, such as a timer's, is one more choice: on this path it does not come.
  if (reply && !course.failure && !way.throws && reply.value.atoms.length > 0) reply.error = NEVER;
  return { root, steps, way, prompts, course };
}
