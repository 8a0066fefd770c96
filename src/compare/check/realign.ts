import { distinct } from '../../diagram/words.ts';
import type { ToolMap } from '../../model/map.ts';
import { matchBy, RENAMED_SITE, SAME_SITE } from '../match.ts';
import { reaches, reachOf, sightingsOf } from '../reach.ts';
import { type Baseline, type BaselineEntry, baselineOf, recorded, stored } from './baseline.ts';

/** The baseline, with each entry under the id that the same thing has in the map. */
export function realigned(baseline: Baseline, map: ToolMap): Baseline {
  const current = baselineOf(map);
  const prompts = renumbered(baseline.prompts, current.prompts);
  const findings = renumbered(baseline.findings, current.findings);

  // A wizard is named after its first prompt. Where that changed, its other prompts still tell which one it was.
  const ancestorsOf = (id: string) => {
    const own = current.prompts.filter(({ finding }) => finding === id).map((prompt) => prompt.id);
    const formerIds = prompts.filter((prompt) => own.includes(prompt.id)).map(({ finding }) => finding);
    return findings.filter((entry, index) => entry.id === id || formerIds.includes(baseline.findings[index]?.id));
  };
  const lineages = current.findings.map(({ id, reach }) => ({ id, now: recorded(reach), ancestors: ancestorsOf(id) }));
  const inherited = lineages.flatMap(({ id, now, ancestors }) => {
    // An entry of another name passes on only the reach that still holds: the rest was never recorded of this finding.
    const passedOn = (entry: BaselineEntry) =>
      sightingsOf(recorded(entry.reach)).filter((sighting) => entry.id === id || reaches(now, sighting));
    const reach = stored(reachOf(ancestors.flatMap(passedOn)));
    const reason = distinct(ancestors.flatMap((entry) => entry.reason ?? [])).join(' ') || undefined;
    return ancestors[0] ? { ...ancestors[0], id, reason, reach } : [];
  });
  const gone = findings.filter((entry) => !lineages.some(({ ancestors }) => ancestors.includes(entry)));
  return { ...baseline, prompts, findings: [...inherited, ...gone] };
}

function renumbered<T extends BaselineEntry>(entries: T[], current: T[]): T[] {
  const partners = matchBy(current, entries, [...SAME_SITE, ...RENAMED_SITE]);
  return entries.map((entry) => {
    const isTaken = current.some(({ id }) => id === entry.id);
    return { ...entry, id: partners.get(entry)?.id ?? (isTaken ? `${entry.id} (${entry.label})` : entry.id) };
  });
}
