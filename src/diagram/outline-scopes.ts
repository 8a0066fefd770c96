import { allSteps, type CallStep, type Flow, type Flows, type Wait, weakerWait } from '../model/flow.ts';
import { type Location, locationKey } from '../model/location.ts';
import { remembered } from '../summary/collections.ts';
import { calleeOf } from '../summary/graph.ts';
import type { Outline } from './outline.ts';

/** A list of steps in outline, and how it ends where every path through it leaves the function. */
export interface Passage {
  outline: Outline | undefined;
  ends?: 'return' | 'throw';
}

/** A flow, with one way of being waited for. */
export interface Scope {
  flow: Flow;
  wait: Wait;
  /** The wait is `detached` only from the moment that the call is cancelled. */
  abandoned: boolean;
  passage?: Passage;
  /** A tool that is called with no invocation token, whose approval is therefore a modal dialog. */
  modal?: true;
  /** These steps stand in a `try` whose handler may keep their errors from the caller. */
  isGuarded?: boolean;
}

type Waiting = Pick<Scope, 'wait' | 'abandoned'>;
export type Awaitable = Pick<CallStep, 'wait'> & { at?: Location };

export const AWAITED: Waiting = { wait: 'blocks', abandoned: false };

/** The calls whose wait is raced against the cancellation token, in any flow. */
const racedCalls = (flows: Flows): Set<string> =>
  new Set(
    Object.values(flows).flatMap(({ steps }) =>
      allSteps(steps).flatMap((step) =>
        'abandonedOnCancel' in step && step.abandonedOnCancel ? locationKey(step.at) : [],
      ),
    ),
  );

/** The one scope of each flow for each way of being waited for. */
export class Scopes {
  private readonly byFlow = remembered((_flow: Flow): Partial<Record<Wait | 'abandoned', Scope>> => ({}));
  private readonly raced: Set<string>;

  /** Only a scenario cancels a call. */
  constructor(
    private readonly flows: Flows,
    hasScenarios: boolean,
  ) {
    this.raced = racedCalls(hasScenarios ? flows : {});
  }

  /** How the tool call waits for a step. A scenario that cancels leaves the calls that it raced detached. */
  waitingFor({ wait, at }: Awaitable, scope: Waiting): Waiting {
    const isCutOff = wait === 'detached' && !!at && this.raced.has(locationKey(at));
    const abandoned = scope.abandoned ? wait === 'blocks' || isCutOff : scope.wait === 'blocks' && isCutOff;
    return { wait: weakerWait(scope.wait, wait), abandoned };
  }

  of(flow: Flow, { wait, abandoned }: Waiting): Scope {
    const byWait = this.byFlow(flow);
    const key = abandoned ? 'abandoned' : wait;
    byWait[key] ??= { flow, wait, abandoned, passage: undefined };
    return byWait[key];
  }

  /** The scopes that one calls, and that have no outline yet. */
  pendingCallees(caller: Scope): Scope[] {
    const pending: Scope[] = [];
    for (const step of allSteps(caller.flow.steps)) {
      if ((step.kind !== 'call' && step.kind !== 'effect') || step.recursive) continue;
      const callee = calleeOf(this.flows, step);
      const scope = callee && this.of(callee, this.waitingFor(step, caller));
      if (scope && !scope.passage) pending.push(scope);
    }
    return pending;
  }
}
