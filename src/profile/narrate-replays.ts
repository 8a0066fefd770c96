import type { Narrative } from '../model/narrative.ts';
import { type Evaluation, mergeWorkspaces, type Recipes, type Workspace } from '../model/recipe.ts';
import { unknownName } from './mistakes.ts';
import type { Cite } from './prose.ts';
import type { Profile } from './schema/profile.ts';
import { stateIds } from './states.ts';
import type { Mistake } from './yaml-file.ts';

const ALWAYS = 'always';

const joined = ({ workspaces }: Profile, names: string[]): Workspace =>
  mergeWorkspaces([...new Set([ALWAYS, ...names])].flatMap((name) => workspaces[name] ?? []));

const replayIn = ({ replays }: Profile, scenario: string, state: string) =>
  replays[scenario]?.find(({ states }) => states?.includes(state) ?? true);

/** What `replay` and the evaluation kit need of a profile, with every name resolved. */
export function narrateReplays(profile: Profile, cite: Cite): Pick<Narrative, 'recipes' | 'evaluation'> {
  const hasRecipes = Object.keys({ ...profile.workspaces, ...profile.replays }).length > 0;
  return {
    ...(hasRecipes && { recipes: recipesOf(profile, cite) }),
    ...(profile.proposal && { evaluation: evaluationOf(profile, profile.proposal, cite) }),
  };
}

function recipesOf(profile: Profile, cite: Cite): Recipes {
  const scenarios = Object.entries(profile.replays).flatMap(([scenario, replays]) =>
    replays.map((replay) => {
      const { input, answers, checks, gaps, skip } = replay;
      return {
        scenario,
        states: stateIds(profile).filter((state) => replayIn(profile, scenario, state) === replay),
        workspace: joined(profile, replay.workspaces),
        ...(input && { input }),
        answers,
        checks,
        gaps: cite({ text: '', gaps }).evidence.flatMap((each) => (each.kind === 'finding' ? each.id : [])),
        ...(skip && { skip }),
      };
    }),
  );
  return { always: joined(profile, []), scenarios };
}

function evaluationOf(
  profile: Profile,
  { shapes, contracts, tasks }: NonNullable<Profile['proposal']>,
  cite: Cite,
): Evaluation {
  const everyState = stateIds(profile);
  return {
    shapes: shapes.map(({ name, tools }) => ({
      name,
      tools: tools.flatMap(({ states = everyState, ...tool }) => {
        // Citing a tool that is gone reports the profile as stale.
        if ('today' in tool)
          return cite({ text: '', tools: [tool.today] }).stale.length > 0 ? [] : { states, name: tool.today };
        const entry = 'entry' in tool ? tool.entry : contracts.find(({ entry }) => entry.name === tool.contract)?.entry;
        return { states, name: entry?.name ?? '', entry };
      }),
    })),
    tasks: tasks.flatMap(({ scenario, passes, variants, ...task }) => {
      const named = Object.entries(variants).map(([variant, own]) => {
        return { ...task, ...own, variant, checks: [...task.checks, ...own.checks] };
      });
      return (named.length > 0 ? named : [{ ...task, variant: undefined }]).flatMap(
        ({ variant, states = everyState, request = task.request, user, workspaces, checks }) =>
          states.map((state) => {
            const workspace = joined(profile, workspaces ?? replayIn(profile, scenario, state)?.workspaces ?? []);
            return {
              scenario,
              ...(variant && { variant }),
              state,
              request,
              ...(user && { user }),
              passes,
              workspace,
              checks,
            };
          }),
      );
    }),
  };
}

/** The names that only these sections use. */
export function checkReplays({ replays, scenarios, proposal }: Profile): Mistake[] {
  const contracts = proposal?.contracts.map(({ entry }) => entry.name) ?? [];
  return [
    ...Object.keys(replays).flatMap((id) => unknownName(['replays', id], id, 'scenario', Object.keys(scenarios))),
    ...(proposal?.shapes ?? []).flatMap(({ tools }, shape) =>
      tools.flatMap((tool, index) => {
        const path = ['proposal', 'shapes', shape, 'tools', index];
        return 'contract' in tool ? unknownName(path, tool.contract, 'contract', contracts) : [];
      }),
    ),
  ];
}
