import type { Finding } from '../model/finding.ts';
import type { Location } from '../model/location.ts';
import type { TraceResult } from '../trace/request.ts';
import type { Anchors } from './anchors.ts';
import type { Target } from './pointers/resolver.ts';
import type { CuratedGap, DerivedGap, Profile } from './schema/profile.ts';
import { stateIds } from './states.ts';

/** The findings behind a gap's name, and what is gone of it. */
export interface Cited {
  ids: string[];
  stale: string[];
}

/** A finding is cited by its rule and its place, because its id is not something that a person can write. */
export function citeDerived(name: string, gap: DerivedGap, anchors: Anchors, derived: Finding[]): Cited {
  const place = gap.at === undefined ? undefined : anchors.pointer(gap.at);
  if (place?.failure) return { ids: [], stale: [place.failure] };
  const ids = derived
    .filter(({ rule }) => rule === gap.rule)
    .filter(({ reach }) => !gap.tool || reach.some(({ tool }) => tool === gap.tool))
    .filter(({ locations }) => !place || locations.some((at) => place.targets.some((target) => covers(target, at))))
    .map(({ id }) => id);
  if (ids.length > 0) return { ids, stale: [] };
  const where = `${gap.at ? ` at \`${gap.at}\`` : ''}${gap.tool ? ` for \`${gap.tool}\`` : ''}`;
  return { ids, stale: [anchors.lose(['derivedGaps', name], `the \`${gap.rule}\` finding${where} is gone`)] };
}

const WORDS = [
  ['title', 'profileTitle', 'the title'],
  ['accepted', 'accepted', 'the acceptance'],
] as const;

/** Gives derived findings the profile's titles and reasons. Words that fit several are left out: they may be false of a newcomer. */
export function wordDerived(profile: Profile, anchors: Anchors, derived: Finding[]): Finding[] {
  const words = new Map<string, Partial<Finding>>();
  for (const [name, gap] of Object.entries(profile.derivedGaps)) {
    for (const [key, field, what] of WORDS.filter(([key]) => gap[key])) {
      const [id, ...others] = citeDerived(name, gap, anchors, derived).ids;
      if (others.length > 0) {
        const reason = `${what} of \`${name}\` fits ${others.length + 1} findings; narrow it to one with \`at\` or \`tool\``;
        anchors.lose(['derivedGaps', name, key], reason);
      } else if (id) words.set(id, { ...words.get(id), [field]: gap[key] });
    }
  }
  return derived.map((finding) => ({ ...finding, ...words.get(finding.id) }));
}

const covers = ({ at, lines }: Target, { checkout, file, line }: Location): boolean =>
  checkout === at.checkout && file === at.file && line >= lines.first && line <= lines.last;

export const curatedId = (name: string): string => `curated-${name}`;

export function curatedFindings(profile: Profile, anchors: Anchors, trace: TraceResult): Finding[] {
  return Object.entries(profile.curatedGaps).map(([name, gap]) => {
    const resolutions = gap.code.map((pointer) => anchors.pointer(pointer));
    const targets = resolutions.flatMap((resolution) => resolution.targets);
    const states = gap.states ?? stateIds(profile);
    const stale = [
      ...resolutions.flatMap(({ failure }) => failure ?? []),
      ...(gap.tools ?? []).flatMap((tool) => anchors.missingTool(tool)),
    ];
    return {
      id: curatedId(name),
      rule: 'curated',
      origin: 'curated',
      // A claim that the code no longer bears out must not outrank those that it does.
      severity: stale.length > 0 ? 'low' : gap.severity,
      title: gap.title,
      experience: gap.experience,
      extension: targets[0]?.extension ?? '',
      symbol: targets[0]?.pointer.holder ?? '',
      reach: reachOf(gap, states, resolutions[0]?.targets ?? [], trace),
      locations: targets.map(({ at }) => at),
      path: [],
      prompts: [],
      stale,
    };
  });
}

function reachOf(gap: CuratedGap, states: string[], defect: Target[], trace: TraceResult): Finding['reach'] {
  const reaches = (tool: string, state: string): boolean =>
    gap.tools?.includes(tool) ?? defect.some(({ node }) => trace.reached.get(node)?.get(state)?.includes(tool));
  return trace.tools
    .map(({ name }) => ({ tool: name, states: states.filter((state) => reaches(name, state)) }))
    .filter((reach) => reach.states.length > 0);
}
