import { parse } from 'node:path';
import { globSync } from 'tinyglobby';
import { packagePath } from '../model/package-root.ts';

/** The first file of each profile that ships with toolflow, by the profile's name. */
export const bundledProfiles = (): Map<string, string> =>
  new Map(
    globSync('*.yaml', { cwd: packagePath('profiles'), absolute: true })
      .sort()
      .map((path) => [parse(path).name, path]),
  );
