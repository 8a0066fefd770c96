import { describeEffect, describeOutcome, UNRESOLVED_WORDS } from '../../diagram/wording.ts';
import { clip } from '../../diagram/words.ts';
import type { Condition, EffectKind, Outcome } from '../../model/flow.ts';
import { locationKey } from '../../model/location.ts';
import { type Effect, isBlockingPrompt, type Route } from '../../model/route.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import { WAIT_WORDS } from '../facts.ts';
import { code, type Inline, joined, table, withCode } from '../markdown.ts';
import type { Page } from '../page.ts';

/** Longer tables are cut, so that GitHub still shows the page. The table of prompts is never cut. */
const MAX_ROWS = 30;
/** Longer tables start closed. */
const OPEN_ROWS = 12;

const PROVIDER_WORDS = { mapped: 'A mapped extension', host: 'VS Code', missing: 'Not among the checkouts' };

interface Listing<Fact> {
  of(route: Route): Fact[];
  key(fact: Fact): string;
  header: string[];
  row(fact: Fact): Inline[];
  limit?: number;
}

/** A table of one kind of fact, over all states. The last column but one says in which a fact holds. */
function listing<Fact>(
  page: Page,
  tool: Tool,
  { of, key, header, row, limit = MAX_ROWS }: Listing<Fact>,
): object | undefined {
  const found = tool.routes.flatMap((route) => of(route).map((fact) => ({ fact, state: route.state })));
  const groups = groupBy(found, ({ fact }) => key(fact));
  if (groups.length === 0) return undefined;
  const rows = groups
    .slice(0, limit)
    .map((group) => row(group[0].fact).toSpliced(-1, 0, page.states(group.map(({ state }) => state))));
  return {
    count: groups.length,
    table: table(header.toSpliced(-1, 0, 'State'), rows),
    omitted: groups.length - rows.length,
    isLong: rows.length > OPEN_ROWS,
  };
}

/** What the tool does itself comes before what shared code does for it. */
const nearestFirst = (a: Effect, b: Effect): number => a.path.length - b.path.length;

const keyOfEffect = ({ id, wait }: Effect): string => `${id} ${wait}`;
const ofKind =
  (...kinds: EffectKind[]) =>
  ({ effects }: Route): Effect[] =>
    effects.filter(({ kind }) => kinds.includes(kind)).sort(nearestFirst);

const stageOf = ({ stage, through }: Effect): Inline =>
  stage === 'prepare'
    ? 'Before approval'
    : through.length > 0
      ? ['Inside ', code(through.at(-1) ?? '')]
      : 'While it runs';

const keyOfCondition = ({ at, text, holds }: Condition): string => `${locationKey(at)} ${holds} ${text}`;

/** Guards at the top of a tool, which most of its replies have passed. Saying so in each row would hide what differs. */
function usualConditions({ routes }: Tool): Set<string> {
  const results = routes.flatMap(({ outcomes }) => outcomes.filter(({ kind }) => kind === 'result'));
  const keys = results.flatMap(({ conditions }) =>
    conditions.filter(({ about }) => about === 'other').map(keyOfCondition),
  );
  const groups = groupBy(keys, (key) => key).filter(({ length }) => length > 3 && length > results.length * 0.4);
  return new Set(groups.map(([key]) => key));
}

/** Everything that a tool shows, calls, changes and returns. */
export function catalogView(page: Page, tool: Tool): object {
  const usual = usualConditions(tool);
  const when = (conditions: Condition[]): string =>
    page.conditions(conditions.filter((each) => !usual.has(keyOfCondition(each))));
  const isElsewhere = ({ at }: Outcome): boolean => at.file !== tool.implementation?.file;
  const outcomes = (test: (outcome: Outcome) => boolean): object | undefined =>
    listing(page, tool, {
      of: (route) => route.outcomes.filter(test).sort((a, b) => Number(isElsewhere(a)) - Number(isElsewhere(b))),
      key: ({ kind, text, at }) => `${kind} ${text} ${locationKey(at)}`,
      header: ['The agent gets', 'When', 'Source'],
      row: ({ kind, text, conditions, at }) => [
        describeOutcome({ kind, text }, 240),
        when(conditions),
        page.source(at),
      ],
    });
  return {
    prompts: listing(page, tool, {
      of: ({ effects }) => effects.filter(isBlockingPrompt),
      key: keyOfEffect,
      header: ['A person sees', 'Stage', 'When', 'Source'],
      row: (effect) => [
        describeEffect(effect),
        stageOf(effect),
        joined([effect.afterPrompt && 'after another prompt', when(effect.conditions)], '; '),
        page.source(effect.location),
      ],
      limit: Number.POSITIVE_INFINITY,
    }),
    otherUi: listing(page, tool, {
      of: (route) => ofKind('ui')(route).filter((effect) => !isBlockingPrompt(effect)),
      key: keyOfEffect,
      header: ['A person sees', 'Stage', 'The call', 'Source'],
      row: (effect) => [describeEffect(effect), stageOf(effect), WAIT_WORDS[effect.wait], page.source(effect.location)],
    }),
    results: outcomes(({ kind }) => kind === 'result'),
    failures: outcomes(({ kind }) => kind !== 'result'),
    calls: listing(page, tool, {
      of: ofKind('tool', 'command'),
      key: keyOfEffect,
      header: ['Tool or command', 'Provided by', 'The call', 'Source'],
      row: ({ kind, target, provider, wait, location }) => [
        kind === 'tool' ? ['Tool ', page.tool(target)] : code(target),
        provider && PROVIDER_WORDS[provider],
        WAIT_WORDS[wait],
        page.source(location),
      ],
    }),
    changes: listing(page, tool, {
      of: ofKind('process', 'setting', 'storage', 'file'),
      key: keyOfEffect,
      header: ['Action', 'The call', 'Source'],
      row: (effect) => [
        describeEffect(effect),
        effect.wait !== 'none' && WAIT_WORDS[effect.wait],
        page.source(effect.location),
      ],
    }),
    unresolved: listing(page, tool, {
      of: ({ unresolved }) => unresolved.toSorted((a, b) => Number(b.wait === 'blocks') - Number(a.wait === 'blocks')),
      key: ({ subject, wait, location }) => `${subject} ${wait} ${locationKey(location)}`,
      header: ['Not followed', 'Why', 'Awaited', 'Source'],
      row: ({ subject, reason, wait, location }) => [
        code(clip(subject, 80)),
        UNRESOLVED_WORDS[reason],
        wait === 'blocks' ? 'Yes' : 'No',
        page.source(location),
      ],
    }),
    assumptions: listing(page, tool, {
      of: (route) => route.assumptions,
      key: ({ text }) => text,
      header: ['Taken for granted', 'Source'],
      row: ({ text, at }) => [withCode(text), page.source(at)],
    }),
  };
}
