import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { allSteps } from './flow.ts';
import { InputError } from './input-error.ts';
import { FORMAT_VERSION, ToolMap } from './map.ts';

export const MAP_FILE = 'map.json';

const AGAIN = 'Run "toolflow map" to write it again.';

/** Reads a saved map, given its file or the folder that holds it. Throws `InputError`. */
export function loadMap(fileOrFolder: string): ToolMap {
  const path = statSync(fileOrFolder, { throwIfNoEntry: false })?.isDirectory()
    ? join(fileOrFolder, MAP_FILE)
    : fileOrFolder;
  const json = parse(path);
  const version = (json as { formatVersion?: unknown } | null)?.formatVersion;
  if (typeof version !== 'number') {
    throw new InputError(
      `${path} is not a toolflow map: it has no "formatVersion". Give the ${MAP_FILE} that "toolflow map" wrote.`,
    );
  }
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${path} is in a newer format (version ${version}) than this toolflow reads (version ${FORMAT_VERSION}). Upgrade toolflow.`,
    );
  }
  const flaw = flawIn(json);
  if (flaw) throw new InputError(`${path} is not a valid map: ${flaw}. ${AGAIN}`);
  // Not the validator's copy, which orders keys differently: a saved map renders to the same bytes as a fresh one.
  return json as ToolMap;
}

function parse(path: string): unknown {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError(
      `There is no map at ${path}. Run "toolflow map" first, and give its ${MAP_FILE} or its folder.`,
    );
  }
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const stopsAt = Number(/position (\d+)/.exec(message)?.[1]);
    const isCutOff = /end of JSON input/.test(message) || stopsAt >= text.trimEnd().length;
    throw new InputError(
      `${path} ${isCutOff ? 'is cut off: it ends too early' : `is not valid JSON (${message})`}. ${AGAIN}`,
    );
  }
}

function flawIn(json: unknown): string | undefined {
  const { data: map, error } = ToolMap.safeParse(json);
  if (!map)
    return error.issues
      .slice(0, 1)
      .map(({ path, message }) => `at ${path.join('.')}, ${message.replace(/^I/, 'i')}`)[0];
  const routes = [
    ...map.tools.flatMap((tool) => [...tool.routes, ...tool.variantRoutes]),
    ...(map.narrative?.scenarios.flatMap(({ current }) => current.map(({ route }) => route)) ?? []),
  ];
  const steps = Object.values(map.flows).flatMap((flow) => allSteps(flow.steps));
  const named = [...routes, ...steps].flatMap((holder) => ('flow' in holder && holder.flow) || []);
  const missing = named.find((id) => !Object.hasOwn(map.flows, id));
  return missing && `the flow "${missing}" is named and is not there`;
}
