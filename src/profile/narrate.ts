import type { Finding } from '../model/finding.ts';
import type { Problem, State } from '../model/map.ts';
import type { Narrative } from '../model/narrative.ts';
import type { TraceResult } from '../trace/request.ts';
import type { Anchors } from './anchors.ts';
import { type Cited, citeDerived, curatedFindings, curatedId, wordDerived } from './gaps.ts';
import { doubtsByScenario, judgeRuns } from './judge-runs.ts';
import { narrateBehaviours, narrateCapabilities, narrateProposal } from './narrate-decisions.ts';
import { narrateReplays } from './narrate-replays.ts';
import { narrateRequirements } from './narrate-requirements.ts';
import { narrateScenarios } from './narrate-scenarios.ts';
import type { Plan } from './plan.ts';
import { citing } from './prose.ts';
import type { Profile } from './schema/profile.ts';
import { DEFAULT_STATE, type NamedState, statesOf, variantsOf } from './states.ts';

interface Narration {
  states: State[];
  variants: State[];
  narrative?: Narrative;
  /** The findings of the rules, with the profile's titles. */
  derived: Finding[];
  curated: Finding[];
  problems: Problem[];
}

/** Joins a profile's words to the derived facts, and marks each text whose evidence is gone. */
export function narrate(plan: Plan, trace: TraceResult, derived: Finding[]): Narration {
  if (!plan.profile) return { states: [DEFAULT_STATE], variants: [], derived, curated: [], problems: [] };
  const { loaded, anchors, runs, required } = plan.profile;
  const profile = loaded.content;
  const curated = curatedFindings(profile, anchors, trace);
  const judged = judgeRuns(runs, trace, anchors);
  const cite = citing(
    anchors,
    citableGaps(profile, anchors, derived, curated),
    doubtsByScenario(profile, judged, anchors),
  );
  const requirements = narrateRequirements(profile, required, trace.calls);
  const describe = ({ description, ...state }: NamedState): State => {
    const lost = anchors.missingSettings(state.settings);
    return description ? { ...state, description: cite(description, lost) } : state;
  };
  const states = statesOf(profile).map(describe);
  const variants = variantsOf(profile).map(describe);
  const proposal = narrateProposal(profile, anchors, cite);
  const narrative: Narrative = {
    name: loaded.name,
    title: profile.title ?? loaded.name,
    ...(profile.summary && { summary: cite(profile.summary) }),
    lessons: profile.lessons.map((text) => cite(text)),
    roles: Object.fromEntries(
      Object.values(profile.extensions).flatMap(({ id, title }) => (title ? [[id, title]] : [])),
    ),
    labels: placeLabels(profile, anchors),
    scenarios: narrateScenarios(profile, { anchors, cite, runs: judged }),
    ...(requirements.length > 0 && { requirements }),
    questions: profile.questions.map(({ question, answer }) => ({ question, answer: cite(answer) })),
    behaviours: narrateBehaviours(profile, { anchors, cite, reached: trace.reached }),
    capabilities: narrateCapabilities(profile, cite),
    ...(proposal && { proposal }),
    ...narrateReplays(profile, cite),
  };
  const titled = wordDerived(profile, anchors, derived);
  return { states, variants, narrative, derived: titled, curated, problems: anchors.problems() };
}

function citableGaps(profile: Profile, anchors: Anchors, derived: Finding[], curated: Finding[]): Map<string, Cited> {
  const gaps = new Map<string, Cited>();
  for (const [name, gap] of Object.entries(profile.derivedGaps))
    gaps.set(name, citeDerived(name, gap, anchors, derived));
  for (const name of Object.keys(profile.curatedGaps)) {
    const id = curatedId(name);
    gaps.set(name, { ids: [id], stale: curated.find((finding) => finding.id === id)?.stale ?? [] });
  }
  return gaps;
}

function placeLabels(profile: Profile, anchors: Anchors): Narrative['labels'] {
  return Object.entries(profile.labels).flatMap(([text, label]) =>
    anchors.pointer(text).targets.map(({ at, pointer }) => ({
      at,
      symbol: pointer.subject ?? pointer.holder,
      points: pointer.points,
      ...(typeof label === 'string' ? { text: label } : label),
    })),
  );
}
