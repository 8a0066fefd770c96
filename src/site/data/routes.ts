import { createHash } from 'node:crypto';
import { describeTrigger, originsOf, triggerOf } from '../../diagram/reasons.ts';
import type { StateDiagram } from '../../diagram/sequence.ts';
import { describeCondition, describeEffect, describeOutcome, describeUnresolved } from '../../diagram/wording.ts';
import { listed, plainText } from '../../diagram/words.ts';
import type { Condition } from '../../model/flow.ts';
import { locationKey } from '../../model/location.ts';
import type { ToolMap } from '../../model/map.ts';
import { type Effect, isBlockingPrompt, type Route, type Unresolved } from '../../model/route.ts';
import { autoApproval, cancellation, placesToFix, resolution, verdictWords, WAIT_WORDS } from '../../report/facts.ts';
import { remembered } from '../../summary/collections.ts';
import type { Clause, Fact, PageRoute } from '../page-data.ts';
import { pageSequence } from './sequences.ts';

const REPLY_LENGTH = 240;

/** A name for the address, for a fact that has no id of its own. */
const idOf = (...parts: string[]): string => createHash('sha256').update(parts.join('\n')).digest('hex').slice(0, 10);

const clausesIn = remembered((_map: ToolMap) => new Map<string, Clause>());

/** Routes repeat the same few conditions, so each is worded once, and packed once. */
function clausesOf(map: ToolMap, conditions: Condition[]): Clause[] {
  const known = clausesIn(map);
  return conditions.map((condition) => {
    const { at, holds, text, test } = condition;
    const key = `${locationKey(at)} ${holds} ${text} ${JSON.stringify(test)}`;
    const clause = known.get(key) ?? { words: describeCondition(condition, map.narrative?.labels), at };
    known.set(key, clause);
    return clause;
  });
}

/** A prompt's witness, as the map has it. The page works out no path or condition of its own. */
function witnessOf(map: ToolMap, effect: Effect): Pick<Fact, 'trigger' | 'conditions' | 'after' | 'pathSymbols'> {
  if (!isBlockingPrompt(effect)) return { conditions: clausesOf(map, effect.conditions) };
  const [labels, trigger] = [map.narrative?.labels, triggerOf(effect)];
  const clauses = trigger.map((reason) => ({
    words: describeCondition(reason, labels),
    at: reason.at,
    origins: originsOf(reason, labels),
  }));
  return {
    trigger: { words: describeTrigger(effect, labels), clauses },
    conditions: clausesOf(
      map,
      effect.conditions.filter((reason) => !trigger.includes(reason)),
    ),
    after: effect.after,
    pathSymbols: effect.pathSymbols,
  };
}

function effectFact(map: ToolMap, effect: Effect): Fact {
  const { id, kind, target, label, wait, stage, through, certain, afterPrompt, location, path } = effect;
  return {
    id,
    kind,
    text: describeEffect(effect),
    words: `${target} ${label ?? ''}`,
    blocks: wait === 'blocks',
    remarks: [
      (kind === 'ui' ? wait !== 'blocks' : wait !== 'none') && WAIT_WORDS[wait],
      stage === 'prepare' && 'Before approval',
      through.length > 0 && `Through ${listed(through)}`,
      !!effect.byHost && 'VS Code shows it',
      afterPrompt && 'Only after another prompt',
      !certain && 'Depends on which implementation is active',
    ].filter((remark) => remark !== false),
    at: location,
    path,
    ...witnessOf(map, effect),
    findings: map.findings.flatMap((finding) => (finding.prompts.includes(id) ? finding.id : [])),
  };
}

function unresolvedFact(map: ToolMap, unresolved: Unresolved): Fact {
  const { subject, wait, location, path, conditions } = unresolved;
  return {
    id: idOf(subject, wait, ...[location, ...path].map(locationKey)),
    kind: 'unresolved',
    text: describeUnresolved(unresolved),
    words: subject,
    blocks: wait === 'blocks',
    remarks: [WAIT_WORDS[wait]],
    at: location,
    path,
    conditions: clausesOf(map, conditions),
    findings: [],
  };
}

function outcomeFact(map: ToolMap, outcome: Route['outcomes'][number]): Fact {
  const { kind, text, at, conditions } = outcome;
  return {
    id: idOf(kind, text, locationKey(at)),
    kind: 'outcome',
    text: describeOutcome(outcome, REPLY_LENGTH),
    words: '',
    blocks: false,
    remarks: [],
    at,
    path: [],
    conditions: clausesOf(map, conditions),
    findings: [],
  };
}

/** `diagrams` are those of the route's tool or scenario. */
export function pageRoute(map: ToolMap, route: Route, diagrams: StateDiagram[] = []): PageRoute {
  const { state, verdict, assumptions, effects, outcomes, unresolved } = route;
  const diagram = diagrams.find(({ states }) => states.includes(state));
  const runs = route.available && route.flow !== null;
  const notes = [
    { term: 'Auto-approval', text: autoApproval(route) },
    { term: 'Cancelling', text: cancellation(route) },
  ];
  return {
    state,
    verdict,
    assumptions,
    runs,
    given: [],
    verdictWords: verdictWords(route),
    approvals: route.approvals
      .filter(({ asks }) => asks !== 'never')
      .map(({ tool, asks, modal, titles, at }) => ({
        tool,
        asks,
        modal,
        at,
        text: titles.map(plainText).sort((a, b) => a.length - b.length)[0] ?? tool,
      })),
    facts: [
      // The prompts that a person meets first are listed first.
      ...effects.toSorted((a, b) => Number(a.afterPrompt) - Number(b.afterPrompt)).map((each) => effectFact(map, each)),
      ...outcomes.map((each) => outcomeFact(map, each)),
      ...unresolved.map((each) => unresolvedFact(map, each)),
    ],
    fixes: route.fixes ?? [],
    unfixed: placesToFix(route).remaining.map(({ id }) => id),
    notes: runs ? notes : [],
    resolution: runs ? resolution(route) : verdictWords(route),
    sequence: pageSequence(diagram?.sequence ?? { id: '', title: '', participants: [], items: [] }),
    sameAs: diagram?.states.filter((other) => other !== state) ?? [],
  };
}
