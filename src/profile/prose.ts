import type { Evidence, Prose } from '../model/narrative.ts';
import type { Anchors } from './anchors.ts';
import type { Cited } from './gaps.ts';
import type { Target } from './pointers/resolver.ts';
import type { Text } from './schema/common.ts';

/** Gives a profile's text its evidence. `alsoStale` is what else it rests on that is gone. */
export type Cite = (text: Text, alsoStale?: string[]) => Prose;

/** `scenarioDoubts` says, for each scenario of the map, where it no longer goes as the profile has it. */
export function citing(anchors: Anchors, gaps: Map<string, Cited>, scenarioDoubts: Map<string, string[]>): Cite {
  return (source, alsoStale = []) => {
    const cited: Exclude<Text, string> = typeof source === 'string' ? { text: source } : source;
    const { text, code = [], scenarios = [], tools = [], links = {} } = cited;
    const resolutions = code.map((pointer) => anchors.pointer(pointer));
    const findings = (cited.gaps ?? []).flatMap((name) => gaps.get(name) ?? []);
    const evidence: Evidence[] = [
      ...scenarios.filter((id) => scenarioDoubts.has(id)).map((id) => ({ kind: 'scenario' as const, id })),
      ...[...new Set(findings.flatMap(({ ids }) => ids))].map((id) => ({ kind: 'finding' as const, id })),
      ...tools
        .filter((name) => anchors.missingTool(name).length === 0)
        .map((name) => ({ kind: 'tool' as const, name })),
      ...resolutions.flatMap(({ targets }) => targets.map(codeEvidence)),
      ...Object.entries(links).map(([label, url]) => ({ kind: 'link' as const, label, url })),
    ];
    const stale = [
      ...resolutions.flatMap(({ failure }) => failure ?? []),
      ...findings.flatMap((finding) => finding.stale),
      ...tools.flatMap((name) => anchors.missingTool(name)),
      ...scenarios.flatMap((id) => scenarioDoubts.get(id) ?? []),
      ...alsoStale,
    ];
    return { text, evidence, stale: [...new Set(stale)] };
  };
}

const codeEvidence = ({ pointer, at }: Target): Evidence => ({
  kind: 'code',
  label: pointer.subject ?? pointer.holder,
  at,
});
