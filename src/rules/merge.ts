import { posix } from 'node:path';
import { listed } from '../diagram/words.ts';
import { type Finding, Severity } from '../model/finding.ts';
import { compareLocations, locationKey } from '../model/location.ts';
import { groupBy, type Some, uniqueBy } from '../summary/collections.ts';
import { numbered } from '../summary/effect-ids.ts';
import type { GapInput, Sighting } from './rule.ts';
import { nameOf } from './support/phrases.ts';

export const rankOf = ({ severity }: { severity: Severity }): number => Severity.options.indexOf(severity);

/** One finding for each defect, however many tools and states show it. */
export function mergeSightings(rule: string, sightings: Sighting[], input: GapInput): Finding[] {
  const defects = groupBy(sightings, ({ locations, subject }) => `${locationKey(locations[0])} ${subject}`).sort(
    ([a], [b]) => compareLocations(a.locations[0], b.locations[0]),
  );
  const stemOf = ([{ extension, locations, symbol, subject }]: Some<Sighting>) =>
    `${rule}:${extension}/${locations[0].file}#${symbol}${subject === undefined ? '' : `/${subject}`}`;
  return groupBy(defects, stemOf).flatMap((equals) =>
    equals.map((same, index) => toFinding(numbered(stemOf(same), index), rule, same, input)),
  );
}

function toFinding(id: string, rule: string, same: Some<Sighting>, { tools, states }: GapInput): Finding {
  const length = ({ path }: Sighting) => path?.length ?? 0;
  const clearest = same.reduce((a, b) => ((rankOf(b) - rankOf(a) || length(b) - length(a)) < 0 ? b : a));
  const { severity, title, experience, caveat, extension, symbol, path = [], stated } = clearest;
  const isSeen = (tool: string, state: string) => same.some((one) => one.tool === tool && one.states.includes(state));
  return {
    id,
    rule,
    origin: 'derived',
    severity,
    title: title(nameOf(tools, symbol, clearest.locations[0])),
    experience,
    ...(caveat && { caveat }),
    extension,
    symbol,
    reach: uniqueBy(tools, ({ name }) => name)
      .map(({ name }) => ({ tool: name, states: states.filter((state) => isSeen(name, state)) }))
      .filter((reach) => reach.states.length > 0),
    locations: uniqueBy(
      [clearest, ...same].flatMap(({ locations }) => locations),
      locationKey,
    ),
    path,
    prompts: [...new Set(same.flatMap(({ prompts }) => prompts ?? []))],
    ...(stated && { stated }),
    stale: [],
  };
}

/** Findings with the same title get their states, if those differ, or else their place. */
export function tellApart(findings: Finding[]): Finding[] {
  const statesOf = ({ reach }: Finding) => listed([...new Set(reach.flatMap(({ states }) => states))]);
  const placeOf = ({ locations: [at] }: Finding) => `${posix.basename(at?.file ?? '')}:${at?.line}`;
  return groupBy(findings, ({ title }) => title).flatMap((same) => {
    if (same.length === 1) return same;
    const detailOf = uniqueBy(same, statesOf).length === same.length ? statesOf : placeOf;
    return same.map((finding) => ({ ...finding, title: `${finding.title} (${detailOf(finding)})` }));
  });
}
