import type { Narrative } from '../model/narrative.ts';
import type { TraceResult } from '../trace/request.ts';
import type { Anchors } from './anchors.ts';
import type { Cite } from './prose.ts';
import { roleId } from './roles.ts';
import type { Profile } from './schema/profile.ts';
import { stateIds } from './states.ts';

/** Who does each thing today is derived: whose code, of what the profile points at, some tool reaches. */
export function narrateBehaviours(
  profile: Profile,
  { anchors, cite, reached }: { anchors: Anchors; cite: Cite; reached: TraceResult['reached'] },
): Narrative['behaviours'] {
  return profile.behaviours.map(({ name, code, should, why }) => {
    const resolutions = code.map((pointer) => anchors.pointer(pointer));
    const today = stateIds(profile).map((state) => {
      const live = resolutions
        .flatMap(({ targets }) => targets)
        .filter(({ node }) => reached.get(node)?.get(state)?.length);
      const extensions = [...new Set(live.map(({ extension }) => extension))];
      return { state, extensions, locations: live.map(({ at }) => at) };
    });
    const lost = resolutions.flatMap(({ failure }) => failure ?? []);
    return { name, today, should: roleId(profile, should), why: cite(why, lost) };
  });
}

export function narrateCapabilities(profile: Profile, cite: Cite): Narrative['capabilities'] {
  return profile.capabilities.map(({ name, backends }) => ({
    name,
    backends: Object.entries(backends).map(([backend, { support, note }]) => ({ backend, support, note: cite(note) })),
  }));
}

export function narrateProposal(profile: Profile, anchors: Anchors, cite: Cite): Narrative['proposal'] {
  if (!profile.proposal) return undefined;
  const { summary, contracts, names, shapes, tasks } = profile.proposal;
  return {
    summary: cite(summary),
    contracts: contracts.map((contract) => ({
      ...contract,
      owner: roleId(profile, contract.owner),
      why: cite(contract.why),
    })),
    names: names.map((entry) => ({ ...entry, why: cite(entry.why, anchors.missingTool(entry.tool)) })),
    shapes: shapes.map(({ name, description, closes, tradeOff }) => ({
      name,
      description: cite(description),
      closes: closes.map((text) => cite(text)),
      tradeOff: cite(tradeOff),
    })),
    tasks: tasks.map(({ scenario, request, passes }) => ({ scenario, request, passes })),
  };
}
