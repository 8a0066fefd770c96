import { isDeepStrictEqual } from 'node:util';
import { originsOf, triggerOf } from '../../diagram/reasons.ts';
import { describeCondition } from '../../diagram/wording.ts';
import { distinct, knownText, listed } from '../../diagram/words.ts';
import { locationKey } from '../../model/location.ts';
import type { Effect, Reason } from '../../model/route.ts';
import { anchor, code, type Inline, inline, joined, withCode } from '../markdown.ts';
import { type Page, promptName } from '../page.ts';
import type { PromptEntry } from '../page-index.ts';

const OTHER_WORDINGS = 2;

function otherWordings({ label, otherLabels = [] }: Effect): string[] {
  const [own, ...others] = [label, ...otherLabels].map((each) => knownText(each, 72));
  return distinct(others).flatMap((other) => (other && other !== own ? `“${other}”` : []));
}

/** A condition that leads to its line. That of a trigger says where its values come from. */
function reason(page: Page, each: Reason): Inline {
  const origins = each.trigger ? originsOf(each, page.labels) : [];
  return [
    page.sourced(withCode(describeCondition(each, page.labels)), each.at),
    origins.length > 0 && [' (from ', joined(origins.map(withCode)), ')'],
  ];
}

/** Where the path of a prompt parts from that of the one before it. */
function forkOf({ path }: Effect, earlier: Effect | undefined): number {
  const fork = path.findIndex((at, depth) => {
    const other = earlier?.path[depth];
    return !other || locationKey(other) !== locationKey(at);
  });
  return Math.max(fork, 0);
}

function entryView(page: Page, { code: name, witness, tool, route, reach }: PromptEntry): object {
  const earlier = route.effects.find(({ id }) => id === witness.after);
  const wordsOf = (each: Reason): string => describeCondition(each, page.labels);
  const said = new Set(earlier?.conditions.map(wordsOf));
  const trigger = triggerOf(witness);
  const notable = witness.conditions.filter((each) => each.notable);
  const others = witness.conditions.filter(
    (each) => !trigger.includes(each) && !each.notable && !said.has(wordsOf(each)),
  );
  const clauses = (reasons: Reason[], separator: string): string =>
    inline(
      joined(
        reasons.map((each) => reason(page, each)),
        separator,
      ),
    );
  const isReachedAlike = isDeepStrictEqual(reach, page.pageIndex.prompts.get(earlier?.id ?? '')?.reach);
  const isOneRoute = reach.length === 1 && reach[0]?.states.length === 1;
  return {
    heading: inline(anchor(name), promptName(witness)),
    otherWordings: inline(listed(otherWordings(witness), OTHER_WORDINGS, 'or')),
    place: inline(page.sourced(code(witness.symbol), witness.location)),
    after: inline(earlier && page.prompt(earlier, 40)),
    trigger: clauses(trigger, ', and '),
    onTheWay: clauses(notable, '; '),
    isUnguarded: trigger.length === 0 && !earlier,
    hasOtherWays: trigger.some(({ always, depth }) => !always && depth !== undefined) && !earlier,
    beforeApproval: witness.stage === 'prepare',
    reach: inline(!isReachedAlike && page.reach(reach)),
    gap: inline(page.gaps(page.map.findings.flatMap(({ id, prompts }) => (prompts.includes(witness.id) ? id : [])))),
    from: inline(
      !isOneRoute && !earlier && [code(tool), page.map.states.length > 1 && `, ${page.stateTitles([route.state])}`],
    ),
    conditions: clauses(others, '; '),
    path: inline(joined(witness.path.slice(forkOf(witness, earlier)).map((at) => page.source(at)))),
  };
}

/** One entry for each prompt that a call can wait on, however many tools reach it. */
export function promptsView(page: Page): object | undefined {
  const entries = distinct(page.pageIndex.prompts.values());
  return entries.length > 0 ? { prompts: entries.map((entry) => entryView(page, entry)) } : undefined;
}
