import { count } from '../diagram/words.ts';
import type { Finding } from '../model/finding.ts';
import { locationKey } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import { groupBy, type Some, uniqueBy } from '../summary/collections.ts';

const STATED_ID = 'failure-as-result:stated';

/**
 * The map as its pages show it. `map.json` keeps one finding for each stated failure, so that baselines and profiles
 * can name each; a reader needs only one entry. One that the profile speaks of stays apart.
 */
export function asShown(map: ToolMap): ToolMap {
  const prose = JSON.stringify(map.narrative ?? {});
  const isFolded = ({ id, stated, accepted, profileTitle }: Finding) =>
    stated && !accepted && !profileTitle && !prose.includes(JSON.stringify(id));
  const findings = groupBy(map.findings, (finding) => (isFolded(finding) ? STATED_ID : finding.id));
  return { ...map, findings: findings.map((same) => (same.length > 1 ? folded(same) : withReason(same[0]))) };
}

const folded = (all: Some<Finding>): Finding => ({
  ...all[0],
  id: STATED_ID,
  title: `${count(all.length, 'handler')} return an error as a result that says so`,
  experience:
    'The text of each result states the failure, so the agent is told. Only the Chat host shows the call as successful.',
  reach: groupBy(
    all.flatMap(({ reach }) => reach),
    ({ tool }) => tool,
  ).map((same) => ({ tool: same[0].tool, states: [...new Set(same.flatMap(({ states }) => states))] })),
  locations: uniqueBy(
    all.flatMap(({ locations }) => locations.slice(0, 1)),
    locationKey,
  ),
  path: [],
});

function withReason(finding: Finding): Finding {
  const { accepted, title, profileTitle, experience } = finding;
  if (!accepted) return finding;
  return {
    ...finding,
    title: `Accepted: ${title}`,
    profileTitle: profileTitle && `Accepted: ${profileTitle}`,
    experience: `${experience} The profile accepts this: ${accepted}`,
  };
}
