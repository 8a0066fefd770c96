import type { Outcome, Wait } from '../../model/flow.ts';
import {
  type Approval,
  type Effect,
  isBlockingPrompt,
  type Route,
  type Unresolved,
  type Verdict,
} from '../../model/route.ts';
import { groupBy } from '../../summary/collections.ts';
import { matchBy, SAME_SITE } from '../match.ts';
import { type IsNews, outcomeKey } from './outcome-changes.ts';

type Direction = 'gained' | 'lost';

export type RouteChange =
  | { kind: 'verdict'; before?: Verdict; after: Verdict }
  | { kind: 'availability'; available: boolean }
  | { kind: 'approval'; tool: string; before: Approval; after: Approval; stillAwaited?: Effect }
  | { kind: 'prompt' | 'call'; change: Direction; effect: Effect }
  | { kind: 'closing'; effect: Effect }
  | { kind: 'wait'; before: Wait; effect: Effect }
  | { kind: 'background'; effect: Effect; through?: string }
  | { kind: 'outcome'; change: Direction; outcome: Outcome }
  | { kind: 'unresolved'; change: Direction; call: Unresolved };

/** One change, with every state in which it happened. */
export type StateChange = RouteChange & { states: string[] };

/** `before` is undefined for a new tool, all of whose routes are news. Otherwise only shared states compare. */
export function stateChanges(before: Route[] | undefined, after: Route[], isNews: IsNews): StateChange[] {
  const changes = after.flatMap((route) => {
    const old = before?.find(({ state }) => state === route.state);
    return before && !old ? [] : routeChanges(old, route, isNews).map((change) => ({ change, state: route.state }));
  });
  return groupBy(changes, ({ change }) => identity(change))
    .map((group) => ({ ...group[0].change, states: group.map(({ state }) => state) }))
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}

const ORDER: RouteChange['kind'][] = [
  'availability',
  'verdict',
  'approval',
  'prompt',
  'background',
  'wait',
  'closing',
  'call',
  'outcome',
  'unresolved',
];

function routeChanges(before: Route | undefined, after: Route, isNews: IsNews): RouteChange[] {
  const changes: RouteChange[] = [];
  if ((before?.available ?? true) !== after.available)
    changes.push({ kind: 'availability', available: after.available });
  if (after.available && before?.verdict !== after.verdict) {
    changes.push({ kind: 'verdict', before: before?.available ? before.verdict : undefined, after: after.verdict });
  }
  for (const tool of new Set([...(before?.approvals ?? []), ...after.approvals].map((approval) => approval.tool))) {
    const [was, is] = [asks(before, tool), asks(after, tool)];
    // Without its approval a tool can look fit to run unattended, so a wait that remains is named with the change.
    const stillAwaited =
      is === 'never' && before?.verdict === after.verdict ? after.effects.find(isBlockingPrompt) : undefined;
    if (was !== is) changes.push({ kind: 'approval', tool, before: was, after: is, stillAwaited });
  }
  changes.push(...promptChanges(prompts(before), prompts(after)));
  for (const [change, effect] of gainedAndLost(calls(before), calls(after), callKey)) {
    changes.push({ kind: 'call', change, effect });
  }
  if (before?.available && after.available) {
    for (const [change, outcome] of gainedAndLost(before.outcomes, after.outcomes, outcomeKey)) {
      if (isNews(outcome)) changes.push({ kind: 'outcome', change, outcome });
    }
  }
  for (const [change, call] of gainedAndLost(unseen(before), unseen(after), unresolvedKey)) {
    changes.push({ kind: 'unresolved', change, call });
  }
  return changes;
}

function promptChanges(before: Effect[], after: Effect[]): RouteChange[] {
  // A prompt that went to another function or file with its wording is the same one to a caller.
  const pairs = matchBy(before, after, [...SAME_SITE, ({ target, label }) => label && `${target} ${label}`]);
  const kept = new Set(pairs.values());
  return [
    ...after.flatMap((effect): RouteChange[] => {
      const old = pairs.get(effect);
      if (!old) return [{ kind: 'prompt', change: 'gained', effect }];
      if (old.wait !== effect.wait) return [waitChange(old, effect)];
      return effect.wait === 'blocks' && old.closesOnCancel !== effect.closesOnCancel
        ? [{ kind: 'closing', effect }]
        : [];
    }),
    ...before
      .filter((effect) => !kept.has(effect))
      .map((effect): RouteChange => ({ kind: 'prompt', change: 'lost', effect })),
  ];
}

/** A prompt that is left only on another path, such as a listener's, did not just lose its `await`. */
function waitChange(old: Effect, effect: Effect): RouteChange {
  const isSamePath = old.pathSymbols.join() === effect.pathSymbols.join();
  if (effect.wait !== 'detached' || isSamePath) return { kind: 'wait', before: old.wait, effect };
  const through = effect.pathSymbols.slice(0, -1).find((symbol) => !old.pathSymbols.includes(symbol));
  return { kind: 'background', effect: old, through };
}

const asks = (route: Route | undefined, tool: string): Approval =>
  route?.approvals.find((approval) => approval.tool === tool)?.asks ?? 'never';

const prompts = (route: Route | undefined): Effect[] =>
  route?.effects.filter(({ kind, wait }) => kind === 'ui' && wait !== 'none') ?? [];

const calls = (route: Route | undefined): Effect[] =>
  route?.effects.filter(({ kind }) => kind === 'command' || kind === 'tool') ?? [];

const unseen = (route: Route | undefined): Unresolved[] =>
  route?.unresolved.filter(({ wait }) => wait === 'blocks') ?? [];

const callKey = ({ kind, target }: Effect): string => `${kind} ${target}`;

/** The subject is source text, which a formatter may respace. */
const unresolvedKey = ({ reason, subject }: Unresolved): string => `${reason} ${subject.replace(/\s/g, '')}`;

function gainedAndLost<T>(before: T[], after: T[], key: (item: T) => string): [Direction, T][] {
  const only = (items: T[], others: T[], direction: Direction): [Direction, T][] => {
    const shared = new Set(others.map(key));
    return groupBy(items, key).flatMap(([item]) => (shared.has(key(item)) ? [] : [[direction, item]]));
  };
  return [...only(after, before, 'gained'), ...only(before, after, 'lost')];
}

function identity(change: RouteChange): string {
  if (change.kind === 'call') return `call ${change.change} ${callKey(change.effect)}`;
  if (change.kind === 'outcome') return `outcome ${change.change} ${outcomeKey(change.outcome)}`;
  if (change.kind === 'approval') return JSON.stringify({ ...change, stillAwaited: change.stillAwaited?.id });
  if (change.kind === 'unresolved') return `unresolved ${change.change} ${unresolvedKey(change.call)}`;
  return JSON.stringify(
    'effect' in change
      ? {
          ...change,
          effect: [change.effect.id, change.effect.wait, change.kind === 'closing' && change.effect.closesOnCancel],
        }
      : change,
  );
}
