import { InputError } from '../model/input-error.ts';
import { readMap } from '../model/load.ts';
import { ToolMap } from '../model/map.ts';
import { Narrative, Scenario } from '../model/narrative.ts';
import { Route } from '../model/route.ts';

const route = Route.pick({
  state: true,
  available: true,
  verdict: true,
  effects: true,
  outcomes: true,
  unresolved: true,
});
const scenario = Scenario.extend({ current: Scenario.shape.current.element.extend({ route }).array() });
const Compared = ToolMap.omit({ flows: true, excerpts: true, derivedScenarios: true }).extend({
  narrative: Narrative.extend({ scenarios: scenario.array() }).optional(),
});

/** As `loadMap`, but leaves the flows and most of each scenario unvalidated, as they are most of a large map's load time. */
export const loadAnyRoutes = (fileOrFolder: string): ToolMap => readMap(fileOrFolder, Compared).map as ToolMap;

/** For the commands that would take what a partial map lacks to be gone from the code. */
export function loadRoutes(fileOrFolder: string): ToolMap {
  const map = loadAnyRoutes(fileOrFolder);
  if (map.partial === undefined) return map;
  throw new InputError(
    `${fileOrFolder} holds a partial map, made with ${map.partial}. Run "toolflow map" without that, and give the whole map.`,
  );
}
