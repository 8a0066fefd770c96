import type { Finding } from '../model/finding.ts';
import {
  type BranchStep,
  CAUGHT,
  type CallStep,
  type Condition,
  type EffectStep,
  type Flow,
  type Outcome,
  type Step,
  type TryStep,
} from '../model/flow.ts';
import { type Location, locationKey } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import { scenariosOf } from '../model/scenarios.ts';
import { calleeOf, postOrder } from '../summary/graph.ts';
import { gapCode } from './gap-codes.ts';
import { findLabel, labelOnCall } from './labels.ts';
import { leafOf, lend } from './leaves.ts';
import {
  type Arm,
  anyOf,
  call,
  choice,
  coversAllCases,
  type Event,
  isUntested,
  type Leaf,
  NO_CHANGE,
  type Outline,
  series,
} from './outline.ts';
import { AWAITED, type Awaitable, type Passage, type Scope, Scopes } from './outline-scopes.ts';
import { fileKey } from './places.ts';

function jointEnd(passages: Passage[]): Passage['ends'] {
  if (passages.some(({ ends }) => !ends)) return undefined;
  return passages.every(({ ends }) => ends === 'throw') ? 'throw' : 'return';
}

/** Turns flows into outlines, each once for each way of being waited for. */
export class Outliner {
  private readonly scopes: Scopes;
  private readonly gaps = new Map<string, Finding[]>();
  private readonly gapLines = new Set<number>();
  private readonly toolFiles: Set<string>;

  constructor(private readonly map: ToolMap) {
    for (const finding of map.findings) {
      const [at] = finding.locations;
      if (!at || finding.prompts.length > 0) continue;
      this.gapLines.add(at.line);
      this.gaps.set(locationKey(at), [...(this.gaps.get(locationKey(at)) ?? []), finding]);
    }
    this.scopes = new Scopes(map.flows, scenariosOf(map).length > 0);
    this.toolFiles = new Set(map.tools.flatMap(({ implementation: at }) => (at ? fileKey(at) : [])));
  }

  /** Callees are outlined before their callers, as chains of calls are too long for recursion. */
  outline(flowId: string): Outline | undefined {
    const flow = this.map.flows[flowId];
    if (!flow) return undefined;
    const root = this.scopes.of(flow, AWAITED);
    for (const scope of postOrder(root, (each) => this.scopes.pendingCallees(each))) scope.passage ??= this.body(scope);
    return root.passage?.outline;
  }

  /** Only a cycle leads to a callee that has no outline yet, and it ends there. */
  private passageOf(callee: Flow, step: CallStep | EffectStep, caller: Scope): Passage {
    const scope = this.scopes.of(callee, this.scopes.waitingFor(step, caller));
    if (!scope.passage) return { outline: undefined };
    const isOutsideChat = step.kind === 'effect' && step.effect === 'tool' && !step.inChat;
    return isOutsideChat ? this.body({ ...scope, modal: true }) : scope.passage;
  }

  private body(scope: Scope): Passage {
    const { steps, tool, at } = scope.flow;
    if (!tool) return this.steps(steps, scope);
    const prepares = (step: Step): boolean => !!calleeOf(this.map.flows, step)?.symbol.endsWith('prepareInvocation');
    const approved = steps.findIndex(({ kind }) => kind === 'approval') + 1;
    const invoked = approved || steps.findLastIndex(prepares) + 1;
    const start = this.leaf({ kind: 'start', asked: approved > 0 }, at, scope);
    const [before, after] = [steps.slice(0, invoked), steps.slice(invoked)].map((some) =>
      some.map((step) => this.steps([step], scope).outline),
    );
    const failsAlways = steps.some(
      (step) => step.kind === 'reply' && step.outcomes.every(({ kind }) => kind !== 'result'),
    );
    return { outline: series([...(before ?? []), start, ...(after ?? [])]), ends: failsAlways ? 'throw' : undefined };
  }

  /** Works backwards, because a branch that leaves early makes the steps after it conditional. */
  private steps(steps: Step[], scope: Scope): Passage {
    let following: (Outline | undefined)[] = [];
    let ends: Passage['ends'];
    let moved: Step | undefined;
    for (const [index, step] of [...steps.entries()].reverse()) {
      if (step === moved) following.unshift(...this.gapsAt(step, scope));
      else if (step.kind === 'branch') {
        const arms = step.arms.map((arm) => ({ tests: [arm.condition], ...this.steps(arm.steps, scope) }));
        // In `const reply = check(); if (reply) return reply;` the reply is drawn where it is returned.
        const returning = arms[step.arms.findIndex((arm) => onlyReturns(arm.steps))];
        const prepared = returning && this.preparedReplies(steps[index - 1], scope);
        if (prepared) [returning.outline, moved] = [prepared, steps[index - 1]];
        const leaves = arms.some((arm) => arm.ends);
        const own = leaves
          ? this.guard(step, arms, { outline: series(following), ends })
          : { outline: choice(bodies(arms)) };
        following = leaves ? [own.outline] : [own.outline, ...following];
        if (leaves) ends = own.ends;
      } else if (step.kind === 'outcome') {
        // Outcomes in a row come from one expression, which has one of these values.
        const own = this.step(step, scope).outline;
        const others = steps[index + 1]?.kind === 'outcome' ? following.shift() : undefined;
        following.unshift(own && others ? anyOf([own, others]) : (own ?? others));
        if (steps[index - 1]?.kind !== 'outcome') following.unshift(...this.gapsAt(step, scope));
      } else {
        const own = this.step(step, scope);
        following.unshift(own.outline, ...this.gapsAt(step, scope));
        ends = own.ends ?? ends;
      }
    }
    return { outline: series(following), ends };
  }

  /** The outline of a call that does nothing but build results. */
  private preparedReplies(step: Step | undefined, scope: Scope): Outline | undefined {
    const outline = step?.kind === 'call' && !step.result ? this.call(step, scope).outline : undefined;
    return isOnlyOutcomes(outline) ? outline : undefined;
  }

  private guard(step: BranchStep, arms: (Passage & { tests: Condition[] })[], rest: Passage): Passage {
    const [leaving, staying] = [arms.filter(({ ends }) => ends), arms.filter(({ ends }) => !ends)];
    const isWhole = coversAllCases(step.arms.map(({ condition }) => condition));
    if (isWhole && staying.length === 0) return { outline: choice(bodies(arms)), ends: jointEnd(arms) };
    const [test] = leaving.flatMap(({ tests }) => tests);
    const onward = {
      isRest: true,
      tests: test && leaving.length === 1 ? [{ ...test, holds: !test.holds }] : [],
      outline: series([isWhole ? staying[0]?.outline : choice(bodies(staying)), rest.outline]),
    };
    return { outline: choice(bodies([...leaving, onward])), ends: jointEnd([...leaving, rest]) };
  }

  private step(step: Exclude<Step, BranchStep>, scope: Scope): Passage {
    switch (step.kind) {
      case 'call':
        return this.call(step, scope);
      case 'effect':
        return this.effect(step, scope);
      case 'try':
        return this.attempt(step, scope);
      case 'loop':
        return { outline: this.steps(step.steps, scope).outline };
      case 'exit':
        return { outline: undefined, ends: step.how === 'jump' ? undefined : step.how };
      case 'approval':
        return { outline: this.leaf({ ...step, modal: scope.modal }, step.at, scope) };
      case 'unresolved':
        return { outline: this.leaf(step, step.at, scope, step) };
      case 'reply':
        return { outline: this.leaf({ ...step, tool: scope.flow.tool ?? '' }, scope.flow.at, scope) };
      case 'outcome': {
        const event = { ...step, mayBeCaught: scope.isGuarded && step.outcome.kind === 'error' };
        return { outline: this.isTold(step.outcome) ? this.leaf(event, step.outcome.at, scope) : undefined };
      }
      case 'note':
        return { outline: step.fact === 'cancelled' ? this.leaf({ kind: 'cancelled' }, step.at, scope) : undefined };
    }
  }

  /** Errors from deep in shared code are many, and the ending lists them. */
  private isTold({ kind, at }: Outcome): boolean {
    return kind === 'result' || this.toolFiles.has(fileKey(at));
  }

  private attempt({ steps, handler }: TryStep, scope: Scope): Passage {
    const isGuarded = scope.isGuarded || handler.rethrows !== 'always';
    const [tried, handled] = [this.steps(steps, { ...scope, isGuarded }), this.steps(handler.steps, scope)];
    const body = series([...this.gapsAt(handler, scope), handled.outline]);
    if (tried.ends === 'throw') return { outline: series([tried.outline, body]), ends: handled.ends };
    const caught: Condition = { text: CAUGHT, holds: true, about: 'error', at: handler.at };
    // A result that ends the `try` is not followed by the handler: one or the other happens.
    const parts = tried.outline?.kind === 'series' ? tried.outline.parts : [tried.outline];
    const last = parts.at(-1);
    const result = body && tried.ends && last && isOneReply(last) ? last : undefined;
    const arms = choice([
      { tests: [caught], body },
      { tests: [{ ...caught, holds: false }], body: result },
    ]);
    return {
      outline: series([...(result ? parts.slice(0, -1) : [tried.outline]), arms]),
      ends: jointEnd([tried, handled]),
    };
  }

  private call(step: CallStep, scope: Scope): Passage {
    const callee = this.map.flows[step.flow];
    if (!callee || step.recursive) return { outline: undefined };
    const { outline, ends } = this.passageOf(callee, step, scope);
    const labels = this.map.narrative?.labels ?? [];
    const onCall = labelOnCall(this.map, step, scope.flow);
    const label = onCall ?? findLabel(labels, 'function', callee.at);
    const { extension } = scope.flow;
    const does = outline?.branchesTo ?? NO_CHANGE;
    const handoff = outline && !step.joins && callee.extension !== extension;
    const event: Event = handoff
      ? { kind: 'handoff', to: callee.extension, symbol: callee.symbol, does }
      : { kind: 'label', onFunction: !onCall, does };
    const isLent = label && outline?.forwards && [...outline.holds.values()].every(({ forwards }) => forwards);
    const lead = handoff || (label && !isLent) ? this.leaf(event, step.at, scope, step, label) : undefined;
    const body =
      outline &&
      lend(outline, { at: step.at, extension, forwards: !!step.forwards, label: isLent ? label : undefined });
    return {
      outline: body ? call({ at: step.at, extension, symbol: callee.symbol, target: callee.at, lead, body }) : lead,
      ends: ends === 'throw' && step.wait === 'blocks' ? ends : undefined,
    };
  }

  private effect(step: EffectStep, scope: Scope): Passage {
    const handler = step.flow ? this.map.flows[step.flow] : undefined;
    const label = findLabel(this.map.narrative?.labels ?? [], 'call', step.at);
    const lead = this.leaf({ ...step, servedBy: handler?.extension }, step.at, scope, step, label);
    if (!handler || step.recursive) return { outline: lead };
    const { outline, ends } = this.passageOf(handler, step, scope);
    const caller = { at: step.at, extension: scope.flow.extension, forwards: !!step.forwards };
    return {
      outline: outline
        ? call({
            at: step.at,
            extension: caller.extension,
            symbol: handler.symbol,
            target: handler.at,
            lead,
            body: lend(outline, caller),
          })
        : lead,
      ends: ends === 'throw' && step.wait === 'blocks' ? ends : undefined,
    };
  }

  private gapsAt(step: Step | TryStep['handler'], scope: Scope): Leaf[] {
    const at = 'outcome' in step ? step.outcome.at : 'at' in step ? step.at : undefined;
    if (!at || !this.gapLines.has(at.line)) return [];
    return (this.gaps.get(locationKey(at)) ?? []).map((finding) =>
      this.leaf({ kind: 'gap', finding, number: gapCode(this.map, finding.id) }, at, scope),
    );
  }

  private leaf(event: Event, at: Location, scope: Scope, step: Awaitable = AWAITED, label?: string): Leaf {
    const place = { at, extension: scope.flow.extension, ...this.scopes.waitingFor(step, scope) };
    return leafOf(event, place, scope.wait === 'detached' || scope.wait === 'none', label);
  }
}

const bodies = (arms: (Omit<Arm, 'body'> & Passage)[]) =>
  arms.map(({ tests, outline, isRest }) => ({ tests, body: outline, isRest }));

const onlyReturns = ([first]: Step[]): boolean => first?.kind === 'exit' && first.how === 'return' && !first.empty;

const isOneReply = (node: Outline): boolean => (node.kind !== 'choice' || isUntested(node)) && isOnlyOutcomes(node);

const isOnlyOutcomes = (node: Outline | undefined): boolean =>
  !!node && [...node.holds.values()].every(({ event }) => event.kind === 'outcome');
