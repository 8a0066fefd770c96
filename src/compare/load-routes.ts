import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { loadMap, MAP_FILE } from '../model/load.ts';
import { FORMAT_VERSION, ToolMap } from '../model/map.ts';
import { Narrative, Scenario } from '../model/narrative.ts';
import { Route } from '../model/route.ts';
import { parseVersioned } from '../model/versioned.ts';

const route = Route.pick({ state: true, available: true, verdict: true });
const scenario = Scenario.extend({ current: Scenario.shape.current.element.extend({ route }).array() });
const Compared = ToolMap.omit({ flows: true, excerpts: true }).extend({
  narrative: Narrative.extend({ scenarios: scenario.array() }).optional(),
});

/** As `loadMap`, but validates only what comparing reads. Flows and scenarios are most of a large map's load time. */
export function loadRoutes(fileOrFolder: string): ToolMap {
  const name = [join(fileOrFolder, MAP_FILE), fileOrFolder].find((path) => existsSync(path));
  if (!name || statSync(name).isDirectory()) return loadMap(fileOrFolder); // which says what is missing
  const format = { name, kind: 'map', version: FORMAT_VERSION, remedy: 'Run "toolflow map" to write it again.' };
  return parseVersioned(new TextDecoder().decode(readFileSync(name)), Compared, format) as ToolMap;
}
