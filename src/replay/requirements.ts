import { isDeepStrictEqual } from 'node:util';
import { describeHold } from '../diagram/replay-words.ts';
import type { ToolMap } from '../model/map.ts';
import type { Observation } from '../model/observation.ts';
import type { Contradiction } from '../model/replay-run.ts';
import { scenariosOf } from '../model/scenarios.ts';
import type { Trial } from './plan.ts';

/** The profile's required properties that cover this call, if it was held. */
export function brokenRequirements(map: ToolMap, trial: Trial, seen: Observation): Contradiction[] {
  const { tool, state, scenario } = trial;
  // A replay may put a real path in place of its scenario's, and is still that scenario's call.
  const inputs = [trial.input, ...scenariosOf(map).flatMap(({ id, input }) => (id === scenario ? [input] : []))];
  const covering = (map.narrative?.requirements ?? []).filter(
    (requirement) =>
      requirement.tool === tool.name &&
      requirement.routes.some((route) => route.state === state.id) &&
      inputs.some((input) =>
        Object.entries(requirement.input).every(([name, value]) => isDeepStrictEqual(input[name] ?? null, value)),
      ),
  );
  return seen.held
    ? covering.map(({ id, text }) => ({
        expected: `The profile requires (${id}): ${text}`,
        seen: `The call ${describeHold(seen)}.`,
      }))
    : [];
}
