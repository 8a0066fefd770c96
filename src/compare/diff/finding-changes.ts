import type { Finding } from '../../model/finding.ts';
import { labelOf, matchBy, RENAMED_SITE, SAME_SITE } from '../match.ts';
import { beyond, PROMPT_RULE, type Reach, reachOf, sightingsOf } from '../reach.ts';

interface Reached {
  finding: Finding;
  reach: Reach;
}

export interface FindingChanges {
  added: Finding[];
  fixed: Finding[];
  /** Findings in both maps, with the tools and states that only one of them has. */
  wider: Reached[];
  narrower: Reached[];
}

export function findingChanges(before: Finding[], after: Finding[], states: string[]): FindingChanges {
  const labelled = (findings: Finding[]) => findings.map((finding) => ({ ...finding, label: labelOf(finding) }));
  const [old, now] = [labelled(before), labelled(after)];
  const pairs: Map<Finding, Finding> = matchBy(old, now, [
    ...SAME_SITE,
    ...RENAMED_SITE,
    ({ rule, extension, title }) => `${rule} ${extension} ${title}`,
  ]);
  const areSame = (a: Finding, b: Finding) => pairs.get(a) === b || pairs.get(b) === a || shareAPrompt(a, b);
  const isCompared = ({ reach }: Finding) => {
    const sightings = sightingsOf(reach);
    return sightings.length === 0 || sightings.some(({ state }) => states.includes(state));
  };

  const compare = (findings: Finding[], others: Finding[]) => {
    const matches = findings.map((finding) => ({
      finding,
      partners: others.filter((other) => areSame(finding, other)),
    }));
    const further = matches.flatMap(({ finding, partners }) => {
      const sightings = sightingsOf(
        beyond(
          finding.reach,
          partners.flatMap(({ reach }) => reach),
        ),
      );
      const reach = reachOf(sightings.filter(({ state }) => states.includes(state)));
      return partners.length > 0 && reach.length > 0 ? { finding, reach } : [];
    });
    const alone = matches.filter(({ finding, partners }) => partners.length === 0 && isCompared(finding));
    return { alone: alone.map(({ finding }) => finding), further };
  };
  const [gained, lost] = [compare(now, old), compare(old, now)];
  return { added: gained.alone, fixed: lost.alone, wider: gained.further, narrower: lost.further };
}

/** A wizard is named after its first prompt, and is not fixed by getting another. */
const shareAPrompt = (a: Finding, b: Finding): boolean =>
  a.rule === PROMPT_RULE && b.rule === PROMPT_RULE && a.prompts.some((id) => b.prompts.includes(id));
