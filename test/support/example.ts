import type { ToolMap } from '../../src/model/map.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';

export const exampleFolders = ['databases', 'containers'].map((name) => packagePath(`fixtures/example/${name}`));

let map: Promise<ToolMap> | undefined;

/** A copy of the bundled example's map, which is made once for each test file. */
export async function exampleMap() {
  map ??= buildMap(exampleFolders);
  return structuredClone(await map);
}
