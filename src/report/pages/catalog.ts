import { posix } from 'node:path';
import { REMEDIES } from '../../diagram/causes.ts';
import { describeCondition, describeEffect, describeOutcome, UNRESOLVED_WORDS } from '../../diagram/wording.ts';
import { clip, knownText } from '../../diagram/words.ts';
import type { EffectKind } from '../../model/flow.ts';
import { locationKey } from '../../model/location.ts';
import { type Effect, isBlockingPrompt, type Route, type Unresolved } from '../../model/route.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import { guardKey } from '../../summary/guards.ts';
import { formerListing } from '../former-values.ts';
import { code, type Inline, inline, withCode } from '../markdown.ts';
import type { Page } from '../page.ts';

const isObstacle = ({ wait, reason }: Unresolved): boolean => wait === 'blocks' || reason === 'cut';

/** A list names the facts nearest to the tool's own code, and counts the rest. */
const MOST = { ui: 5, results: 10, failures: 6, calls: 6, changes: 3, unresolved: 6, assumptions: 3 };
const LONGEST_REPLY = 80;
/** An error that is raised more calls than this below the tool belongs to shared code, and seldom reaches a user. */
const NEAR = 6;
/** A command or a change further down than this is the plumbing of shared code. */
const FAR = 12;

const MISSING = ' (not among the checkouts)';

interface Listing<Fact> {
  of(route: Route): Fact[];
  /** Facts with one key are one item. */
  key(fact: Fact): string;
  item(fact: Fact): Inline;
  /** The lower, the sooner it is listed. */
  rank?(fact: Fact): number;
  /** Whether it is worth an item. The others are only counted. */
  isListed?(fact: Fact): boolean;
  most: number;
}

/** A list of one kind of fact, over all states. An item that holds only in some says in which. */
function listing<Fact>(page: Page, { routes }: Tool, listed: Listing<Fact>): object | undefined {
  const { of, key, item, rank = () => 0, isListed = () => true, most } = listed;
  const found = routes.flatMap((route) => of(route).map((fact) => ({ fact, state: route.state })));
  const groups = groupBy(
    found.sort((a, b) => rank(a.fact) - rank(b.fact)),
    ({ fact }) => key(fact),
  );
  if (groups.length === 0) return undefined;
  const shown = groups
    .filter(([{ fact }]) => isListed(fact))
    .slice(0, most)
    .map((same) => ({ words: item(same[0].fact), states: same.map(({ state }) => state) }));
  return {
    items: shown.map(({ words, states }) => inline(words, page.onlyIn(states))),
    omitted: groups.length - shown.length,
    ...page.former(() =>
      formerListing(
        ['What', 'State'],
        shown.map(({ words, states }) => [words, page.states(states)]),
        groups.length,
      ),
    ),
  };
}

type Reply = Route['outcomes'][number];

/** Words the nearest condition of a reply that most others do not share, since that is what sets it apart. */
function replyWording(page: Page, { routes }: Tool): (reply: Reply) => Inline {
  const replies = routes.flatMap(({ outcomes }) => outcomes.filter(({ kind }) => kind === 'result'));
  const keys = replies.flatMap(({ conditions }) => conditions.map(guardKey));
  const isUsual = (same: string[]): boolean => same.length > routes.length && same.length > replies.length * 0.4;
  const usual = new Set(groupBy(keys, (key) => key).flatMap((same) => (isUsual(same) ? same[0] : [])));
  return (reply) => {
    const condition = reply.conditions.findLast((each) => !usual.has(guardKey(each)));
    return [
      page.sourced(describeOutcome(reply, LONGEST_REPLY), reply.at),
      condition && [' when ', withCode(describeCondition(condition, page.labels))],
    ];
  };
}

/** An error with no message and no condition, as one that is only thrown on. */
const isBare = ({ kind, text, conditions }: Reply): boolean =>
  kind === 'error' && !knownText(text) && conditions.length === 0;

const isNearAndWorded = ({ text, depth = NEAR + 1 }: Reply): boolean => !!knownText(text) && depth <= NEAR;

const isMinor = ({ kind, wait, label }: Effect): boolean =>
  kind === 'storage' || (kind === 'ui' ? !knownText(label) : wait === 'detached');

const fateOf = ({ wait, stage }: Effect): string | false =>
  (wait === 'detached' && ', not awaited') ||
  (wait === 'bounded' && ', with a time limit') ||
  (stage === 'prepare' && ', before approval');

function nextSteps({ routes }: Tool): Inline[] {
  const obstacles = routes.flatMap(({ unresolved }) => unresolved).filter(isObstacle);
  const reasons = new Set(obstacles.map(({ reason }) => reason));
  return [...reasons].map((reason) => inline(withCode(`${UNRESOLVED_WORDS[reason]}. ${REMEDIES[reason]}`)));
}

/** What a tool shows, calls, changes and returns, but for the prompts that it waits on. */
export function catalogView(page: Page, tool: Tool): object {
  const effects = (kinds: EffectKind[], most: number, words: (effect: Effect) => Inline): object | undefined =>
    listing(page, tool, {
      of: (route) => route.effects.filter((effect) => kinds.includes(effect.kind) && !isBlockingPrompt(effect)),
      key: (effect) => `${describeEffect(effect)} ${effect.wait}`,
      item: (effect) => [words(effect), fateOf(effect)],
      // What the tool does itself comes before what shared code does for it.
      rank: (effect) => effect.path.length * (isMinor(effect) ? 2 : 1),
      isListed: ({ kind, path }) => kind === 'ui' || kind === 'tool' || path.length <= FAR,
      most,
    });
  const described = (effect: Effect): Inline => page.sourced(describeEffect(effect), effect.location);
  const folder = posix.dirname(tool.implementation?.file ?? '');
  const isOwn = ({ at }: Reply): boolean => posix.dirname(at.file) === folder;
  const replies = (isResult: boolean, most: number): object | undefined =>
    listing(page, tool, {
      of: ({ outcomes }) => outcomes.filter(({ kind }) => (kind === 'result') === isResult),
      // An error that several places raise in the same words is one item.
      key: (reply) =>
        `${describeOutcome(reply, LONGEST_REPLY)} ${isResult || !knownText(reply.text) ? locationKey(reply.at) : ''}`,
      item: replyWording(page, tool),
      rank: (reply) => (reply.at.file === tool.implementation?.file ? 0 : (reply.depth ?? NEAR)),
      isListed: (reply) => isResult || (isOwn(reply) ? !isBare(reply) : isNearAndWorded(reply)),
      most,
    });
  return {
    otherUi: effects(['ui'], MOST.ui, described),
    results: replies(true, MOST.results),
    failures: replies(false, MOST.failures),
    calls: effects(['tool', 'command'], MOST.calls, ({ kind, target, provider, location }) => [
      kind === 'tool' ? ['Tool ', page.tool(target)] : page.sourced(code(target), location),
      provider === 'missing' && MISSING,
    ]),
    changes: effects(['process', 'setting', 'storage', 'file'], MOST.changes, described),
    unresolved: listing(page, tool, {
      of: ({ unresolved }) => unresolved,
      key: ({ subject, wait }) => `${subject} ${wait}`,
      item: ({ subject, reason, location }) => [
        page.sourced(code(clip(subject, 80)), location),
        `: ${UNRESOLVED_WORDS[reason]}`,
      ],
      isListed: isObstacle,
      most: MOST.unresolved,
    }),
    nextSteps: nextSteps(tool),
    assumptions: listing(page, tool, {
      of: (route) => route.assumptions,
      key: ({ text }) => text,
      item: ({ text, at }) => page.sourced(withCode(text), at),
      most: MOST.assumptions,
    }),
  };
}
