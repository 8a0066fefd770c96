import { CURATED, citedGaps, describeEffect, gapTitle } from '../../diagram/wording.ts';
import { capitalise, distinct } from '../../diagram/words.ts';
import type { Finding } from '../../model/finding.ts';
import { locationKey } from '../../model/location.ts';
import { groupBy } from '../../summary/collections.ts';
import { code, type Inline, inline, joined, table, withCode } from '../markdown.ts';
import { type Page, staleMark } from '../page.ts';

function reach(page: Page, { reach: reached }: Finding): Inline {
  const groups = groupBy(reached, ({ states }) => states.join());
  return joined(
    groups.map((group) => {
      const states = page.states(group[0].states);
      return [joined(group.map(({ tool }) => page.tool(tool))), states && ` (${states})`];
    }),
    '; ',
  );
}

export function gapsView(page: Page): object | undefined {
  const { map, gaps } = page.atlas;
  if (gaps.size === 0) return undefined;
  const effects = new Map(
    map.tools.flatMap(({ routes }) => routes.flatMap((route) => route.effects)).map((effect) => [effect.id, effect]),
  );
  const rules = map.rules.filter(({ name }) => map.findings.some(({ rule }) => rule === name));
  return {
    overview: table(
      ['Gap', 'Severity', 'State'],
      map.findings.map((finding) => [
        page.titledGap(finding.id),
        capitalise(finding.severity),
        page.states(finding.reach.flatMap(({ states }) => states)),
      ]),
    ),
    gaps: [...gaps.values()].map(({ finding, number }) => {
      const prompts = distinct(finding.prompts).flatMap((id) => effects.get(id) ?? []);
      const isPrompt = new Set(prompts.map(({ location }) => locationKey(location)));
      const closers =
        map.narrative?.scenarios.filter(({ changes }) => changes.flatMap(citedGaps).includes(finding.id)) ?? [];
      return {
        heading: inline(`${number}. `, withCode(gapTitle(finding))),
        ruleTitle: inline(finding.profileTitle && withCode(finding.title)),
        experience: inline(withCode(finding.experience), staleMark(finding.stale)),
        severity: capitalise(finding.severity),
        origin: inline(
          finding.origin === 'curated'
            ? `curated in the profile ${CURATED}`
            : ['derived by the rule ', code(finding.rule)],
        ),
        extension: inline(map.extensions.length > 1 && page.role(finding.extension)),
        reach: inline(reach(page, finding)),
        prompts: prompts.map((prompt) => inline(page.sourced(describeEffect(prompt), prompt.location))),
        evidence: inline(joined(page.sources(finding.locations.filter((at) => !isPrompt.has(locationKey(at)))))),
        path: inline(finding.path.length > 1 && joined(page.sources(finding.path), ' → ')),
        scenarios: inline(joined(closers.map(({ id }) => page.scenario(id)))),
      };
    }),
    rules: table(
      ['Rule', 'It finds', 'The usual remedy'],
      rules.map(({ name, summary, advice }) => [code(name), withCode(summary), withCode(advice)]),
    ),
  };
}
