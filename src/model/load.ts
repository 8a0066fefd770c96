import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getHeapStatistics } from 'node:v8';
import type { z } from 'zod';
import { allSteps } from './flow.ts';
import { InputError, MORE_MEMORY } from './input-error.ts';
import { FORMAT_VERSION, ToolMap } from './map.ts';
import { scenariosOf } from './scenarios.ts';
import { parseVersioned } from './versioned.ts';

export const MAP_FILE = 'map.json';

/** The text, at two bytes a character, and what it parses to. */
const HEAP_PER_BYTE = 4;

const remedy = 'Run "toolflow map" to write it again.';

/** Finds a saved map, and validates as much of it as the schema describes. */
export function readMap<Parsed>(fileOrFolder: string, schema: z.ZodType<Parsed>): { name: string; map: Parsed } {
  const isFolder = statSync(fileOrFolder, { throwIfNoEntry: false })?.isDirectory();
  const name = isFolder ? join(fileOrFolder, MAP_FILE) : fileOrFolder;
  const stats = statSync(name, { throwIfNoEntry: false });
  if (!stats) {
    throw new InputError(
      `There is no map at ${name}. Run "toolflow map" first, and give its ${MAP_FILE} or its folder.`,
    );
  }
  // Node aborts where the heap fills while a file is decoded or parsed, even in a worker thread.
  if (stats.size * HEAP_PER_BYTE > getHeapStatistics().total_available_size) {
    throw new InputError(`There is too little memory to open ${name}. Allow more with ${MORE_MEMORY}.`);
  }
  const text = new TextDecoder().decode(readFileSync(name));
  return { name, map: parseVersioned(text, schema, { name, kind: 'map', version: FORMAT_VERSION, remedy }) };
}

/** Reads a saved map, given its file or the folder that holds it. Throws `InputError`. */
export function loadMap(fileOrFolder: string): ToolMap {
  const { name, map } = readMap(fileOrFolder, ToolMap);
  const missing = namedFlows(map).find((id) => !Object.hasOwn(map.flows, id));
  if (missing !== undefined) throw dangling(name, 'flow', missing);
  const stray = map.tools
    .flatMap(({ routes }) => routes)
    .find(({ state }) => !map.states.some(({ id }) => id === state));
  if (stray) throw dangling(name, 'state', stray.state);
  return map;
}

const dangling = (name: string, kind: string, id: string): InputError =>
  new InputError(`${name} is not a valid map: the ${kind} "${id}" is named and is not there. ${remedy}`);

function namedFlows(map: ToolMap): string[] {
  const { tools, narrative, flows } = map;
  const routes = [
    ...tools.flatMap((tool) => [...tool.routes, ...tool.variantRoutes]),
    ...scenariosOf(map).flatMap(({ current }) => current.map(({ route }) => route)),
    ...(narrative?.requirements?.flatMap((requirement) => requirement.routes) ?? []),
  ];
  const steps = Object.values(flows).flatMap((flow) => allSteps(flow.steps));
  return [...routes, ...steps].flatMap((holder) => ('flow' in holder && holder.flow) || []);
}
