import { isDeepStrictEqual } from 'node:util';
import type { ts } from 'ts-morph';
import { quote, symbolAt } from '../../index/names.ts';
import { isFunctionNode } from '../../index/syntax.ts';
import { allSteps, type Condition, type Flow, type Flows, noteStep, type Step } from '../../model/flow.ts';
import { isInModel } from '../../source/code/models.ts';
import { eventNote } from '../evidence/event-waits.ts';
import { keepsFailure } from '../evidence/kept-failures.ts';
import type { Action, Frame, Test, TraceStep } from '../machine/frame.ts';
import { awaitedBefore } from './awaited-calls.ts';
import { areForwarded, callForwards, isEmptyReturn, resultUse } from './forwards.ts';
import { handOverOf } from './hand-overs.ts';
import { errorOutcomes, type Locate, outcomesOf, resultOutcomes } from './outcomes.ts';
import { finalForms, findRelevant, isBackground, type Relevance } from './relevance.ts';
import { treeOf } from './test-tree.ts';

/** The flows of a whole map. Equal ones are stored once, whichever state they come from. */
export interface FlowStore {
  flows: Flows;
  ids: Map<string, string>;
  counts: Map<string, number>;
  locate: Locate;
  extensionOf(node: ts.Node): string;
}

interface Export extends Relevance {
  store: FlowStore;
  done: Map<Frame, string>;
  /** The frames being exported, with the id of each that a recursive step has needed already. */
  open: Map<Frame, string | undefined>;
  /** Inside a model: the export of the extension's own code. */
  outer?: Export;
}

/** A model has no source that a reader could open, so all of its steps stand at the extension's own call. */
function exportFor(e: Export, callee: Frame, at: ts.Node): Export {
  const outer = e.outer ?? e;
  if (!isInModel(callee.node)) return outer;
  if (isInModel(at) && e.outer) return e;
  const locate: Locate = (node) => outer.store.locate(isInModel(node) ? at : node);
  return { ...outer, outer, store: { ...outer.store, locate }, done: new Map() };
}

function newId({ counts }: FlowStore, { node, tool }: Frame): string {
  const name = tool ?? symbolAt(node);
  const count = (counts.get(name) ?? 0) + 1;
  counts.set(name, count);
  return `${name}~${count}`;
}

const flag = (holds: boolean | undefined): true | undefined => holds || undefined;

/** The host's frame for a command holds nothing but the call of the handler, which then stands for it. */
function handlerOf(frame: Frame): Frame {
  const [first, second] = frame.steps.filter(({ kind }) => kind !== 'exit');
  const isHost = !isFunctionNode(frame.node) && !frame.tool;
  return isHost && !second && first?.kind === 'action' && first.callee && !first.effect && first.wait === 'blocks'
    ? first.callee
    : frame;
}

function flowOf(e: Export, callee: Frame): { flow: string; recursive?: true } {
  if (!e.open.has(callee)) return { flow: exportFrame(e, callee) };
  const flow = e.open.get(callee) ?? newId(e.store, callee);
  e.open.set(callee, flow);
  return { flow, recursive: true };
}

function exportAction(e: Export, action: Action): Step[] {
  const { node, wait, effect, unresolved, subjects, trigger } = action;
  const callee = action.callee && handlerOf(action.callee);
  const isShown = callee && (e.frames.has(callee) || action.watched);
  if ((!isShown && !effect && !unresolved) || isBackground(action)) return [];
  const forwards = subjects ? areForwarded(subjects) : effect && !callee ? false : callForwards(node);
  // What a package or other work has started was not worded by the code that waits for it.
  const hasItsCaller = !action.owner.isKept && !action.owner.isStandIn;
  const common = {
    at: e.store.locate(node),
    wait: action.onlyShows && wait === 'detached' ? 'none' : wait,
    forwards: flag((forwards && hasItsCaller) || e.outer !== undefined),
    passesToken: flag(action.passesToken),
    abandonedOnCancel: flag(action.abandoned),
    together: action.together && e.store.locate(action.together).line,
    result: resultUse(node),
  };
  const target = isShown ? flowOf(exportFor(e, callee, node), callee) : undefined;
  if (effect) return [{ kind: 'effect', ...common, ...effect, ...target }];
  if (unresolved) return [{ kind: 'unresolved', ...common, ...unresolved }];
  if (!target || !callee) return [];
  const handOver = handOverOf(node, callee.node);
  const returnedBy = handOver && {
    symbol: symbolAt(handOver.node),
    conditions: handOver.tests.map((test) => conditionOf(e.store, test)),
  };
  return [{ kind: 'call', ...common, ...target, trigger, joins: flag(callee.isStandIn), returnedBy }];
}

export function conditionOf({ locate }: FlowStore, test: Test): Condition {
  const { node, holds, origin, byHost, presumed } = test;
  const text = typeof test.text === 'function' ? test.text() : (test.text ?? quote(node));
  const about = origin?.about ?? 'other';
  return { text, holds, about, at: locate(node), byHost, presumed, test: treeOf(test, text) };
}

const hasContent = (steps: Step[]): boolean =>
  allSteps(steps).some(({ kind }) => kind !== 'exit' && kind !== 'branch' && kind !== 'loop' && kind !== 'try');

function exportStep(e: Export, step: TraceStep, isFollowed: boolean): Step[] {
  const { locate } = e.store;
  switch (step.kind) {
    case 'action':
      return finalForms(step).flatMap((action) => [...eventNote(action, locate), ...exportAction(e, action)]);
    case 'branch': {
      const arms = step.arms.map(({ test, steps }) => ({
        condition: conditionOf(e.store, test),
        steps: exportSteps(e, steps, isFollowed),
      }));
      // Which of several objects is called does not matter where all do the same.
      const [first] = arms;
      const isMoot =
        first &&
        step.arms.every(({ test }) => test.text) &&
        arms.every(({ steps }) => isDeepStrictEqual(steps, first.steps));
      if (isMoot) return first.steps;
      return arms.some(({ steps }) => (isFollowed ? steps.length > 0 : hasContent(steps)))
        ? [{ kind: 'branch', arms }]
        : [];
    }
    case 'loop': {
      const steps = exportSteps(e, step.steps, isFollowed);
      const leaves = allSteps(steps).some((inner) => inner.kind === 'exit' && inner.how !== 'jump');
      return hasContent(steps) || (isFollowed && leaves) ? [{ kind: 'loop', at: locate(step.node), steps }] : [];
    }
    case 'try': {
      const handled = exportSteps(e, step.handler, isFollowed || step.rethrows === 'sometimes');
      const steps = exportSteps(e, step.steps, isFollowed || hasContent(handled));
      if (
        !hasContent(steps) &&
        !hasContent(handled) &&
        !(
          isFollowed &&
          [...allSteps(handled), ...allSteps(steps)].some((inner) => inner.kind === 'exit' && inner.how === 'return')
        )
      )
        return [];
      return [
        {
          kind: 'try',
          steps,
          handler: {
            at: locate(step.node),
            steps: handled,
            catches: errorOutcomes(step.caught, step.node, locate),
            rethrows: step.rethrows,
            keepsFailure: flag(keepsFailure(step.node)),
            awaits: awaitedBefore(step.node),
          },
        },
      ];
    }
    case 'exit':
      return [{ kind: 'exit', how: step.how, at: locate(step.node), empty: flag(isEmptyReturn(step.node)) }];
    case 'note':
      return [noteStep(locate(step.node), step.fact, step.name, step.value)];
    case 'outcome':
      return e.subjects.has(step.subject)
        ? outcomesOf(step.subject, locate).map((outcome) => ({ kind: 'outcome', outcome }))
        : [];
    case 'approval':
      return [{ kind: 'approval', at: locate(step.node), tool: step.tool, asks: step.asks, titles: step.titles }];
    default:
      return [
        {
          kind: 'reply',
          outcomes: [...resultOutcomes(step.value, step.node, locate), ...errorOutcomes(step.error, step.node, locate)],
        },
      ];
  }
}

/** A test that only leaves the function is kept where something follows that it can skip. */
function exportSteps(e: Export, steps: TraceStep[], isFollowed: boolean): Step[] {
  const parts: Step[][] = [];
  let hasMore = isFollowed;
  for (const step of steps.toReversed()) {
    const part = exportStep(e, step, hasMore);
    hasMore ||= hasContent(part);
    // A call that stands again right after itself, as the rounds of a loop do, adds nothing.
    if (
      part.length > 0 &&
      part[0]?.kind !== 'note' &&
      part[0]?.kind !== 'effect' &&
      isDeepStrictEqual(part, parts.at(-1))
    )
      continue;
    if (part.length > 0) parts.push(part);
  }
  return parts.reverse().flat();
}

function exportFrame(e: Export, frame: Frame): string {
  const known = e.done.get(frame);
  if (known) return known;
  const { store } = e;
  e.open.set(frame, undefined);
  const steps = exportSteps(e, frame.steps, false);
  const last = steps.at(-1);
  if (last?.kind === 'exit' && last.how === 'return') steps.pop();
  const flow: Flow = {
    symbol: symbolAt(frame.node),
    extension: store.extensionOf(frame.node),
    at: store.locate(frame.node),
    tool: frame.tool,
    steps,
  };
  const json = JSON.stringify(flow);
  const id = e.open.get(frame) ?? store.ids.get(json) ?? newId(store, frame);
  e.open.delete(frame);
  e.done.set(frame, id);
  if (!store.ids.has(json)) store.ids.set(json, id);
  // Going through JSON drops the fields that are not set.
  store.flows[id] ??= JSON.parse(json);
  return id;
}

/** Turns traced tool calls into flows, leaving out the calls that lead to nothing of note. Gives their ids. */
export function exportFlows(store: FlowStore, roots: Frame[]): Map<Frame, string> {
  const e: Export = { ...findRelevant(roots), store, done: new Map(), open: new Map() };
  return new Map(roots.map((root) => [root, exportFrame(e, root)]));
}
