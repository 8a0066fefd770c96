import { readMap } from '../model/load.ts';
import { ToolMap } from '../model/map.ts';
import { Narrative, Scenario } from '../model/narrative.ts';
import { Route } from '../model/route.ts';

const route = Route.pick({ state: true, available: true, verdict: true });
const scenario = Scenario.extend({ current: Scenario.shape.current.element.extend({ route }).array() });
const Compared = ToolMap.omit({ flows: true, excerpts: true }).extend({
  narrative: Narrative.extend({ scenarios: scenario.array() }).optional(),
});

/** As `loadMap`, but validates only what comparing reads. Flows and scenarios are most of a large map's load time. */
export const loadRoutes = (fileOrFolder: string): ToolMap => readMap(fileOrFolder, Compared).map as ToolMap;
