import { describeTrigger } from '../../diagram/reasons.ts';
import { CURATED, citedGaps, gapTitle, isTitledByProfile } from '../../diagram/wording.ts';
import { capitalise, count } from '../../diagram/words.ts';
import type { Finding } from '../../model/finding.ts';
import { groupBy } from '../../summary/collections.ts';
import { formerGap, formerGapOverview } from '../former-values.ts';
import { anchor, code, type Inline, inline, joined, table, withCode } from '../markdown.ts';
import type { Page } from '../page.ts';
import type { Gap } from '../page-index.ts';
import { seenOfGap } from './seen.ts';

/** What a wait comes to is the same for every prompt, so its gap says when it opens, and leaves the rest to its entry. */
function waitOf(page: Page, finding: Finding): Inline {
  const { rule, profileTitle, caveat } = finding;
  const [first = '', ...later] = finding.prompts;
  const isRetitled = profileTitle !== undefined;
  const entry = rule === 'blocks-on-ui' ? page.pageIndex.prompts.get(first) : undefined;
  if (!entry) return undefined;
  const trigger = describeTrigger(entry.witness, page.labels, 2);
  return [
    isRetitled ? [page.prompt(entry.witness), ' opens'] : page.link(entry.path, 'It opens'),
    entry.witness.afterPrompt && ' only after another prompt',
    trigger && [entry.witness.afterPrompt ? ', when ' : ' when ', withCode(trigger)],
    later.length > 0 ? `. ${count(later.length, 'prompt')} can follow.` : '.',
    caveat && ` ${caveat}`,
  ];
}

function gapView(page: Page, { finding, number }: Gap, previous: Gap | undefined): object {
  const experience = previous?.finding.experience === finding.experience ? 'As above.' : finding.experience;
  const wait = waitOf(page, finding);
  // The way to a place in a tool's own file needs no showing.
  const isInTool = page.map.tools.some(({ implementation: own }) => own?.file === finding.path.at(-1)?.file);
  const closers = page.map.narrative?.scenarios.filter(({ changes }) =>
    changes.flatMap(citedGaps).includes(finding.id),
  );
  return {
    heading: inline(
      anchor(number),
      `${number} `,
      withCode(gapTitle(finding)),
      isTitledByProfile(finding) && ` ${CURATED}`,
    ),
    experience: inline((!finding.accepted && wait) || withCode(experience), page.staleMark(finding.stale)),
    ruleTitle: inline(finding.profileTitle !== undefined && (!wait || !!finding.accepted) && withCode(finding.title)),
    seen: seenOfGap(page, finding.id),
    origin: inline(finding.origin === 'curated' ? 'From the profile' : code(finding.rule)),
    reach: inline(page.reach(finding.reach)),
    evidence: inline(joined(page.sources(wait ? finding.locations.slice(0, 1) : finding.locations))),
    path: inline(!wait && !isInTool && finding.path.length > 1 && joined(page.sources(finding.path))),
    scenarios: inline(joined(closers?.map(({ id }) => page.scenario(id)) ?? [])),
    ...page.former(() => formerGap(page, finding)),
  };
}

export function gapsView(page: Page): object | undefined {
  const { map, gaps } = page.pageIndex;
  if (gaps.size === 0) return undefined;
  const rules = map.rules.filter(({ name }) => map.findings.some(({ rule }) => rule === name));
  const headingOf = ({ finding }: Gap): string =>
    finding.accepted ? 'Accepted' : `${capitalise(finding.severity)} severity`;
  return {
    groups: groupBy(gaps.values(), headingOf).map((group) => ({
      heading: headingOf(group[0]),
      gaps: group.map((gap, index) => gapView(page, gap, group[index - 1])),
    })),
    rules: table(
      ['Rule', 'The usual remedy'],
      rules.map(({ name, advice }) => [code(name), withCode(advice)]),
    ),
    ...page.former(() => ({
      overview: formerGapOverview(page),
      gaps: [...gaps.values()].map((gap) => gapView(page, gap, undefined)),
    })),
  };
}
