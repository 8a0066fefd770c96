import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../src/model/package-root.ts';

/** The stored files of each past release. */
export const releases = readdirSync(packagePath('fixtures/releases'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => {
    const path = (file: string) => packagePath(`fixtures/releases/${name}/${file}`);
    const text = (file: string) => readFileSync(path(file), 'utf8');
    const checkouts = ['databases', 'containers'].map((extension) => path(`extensions/${extension}`));
    return { name, path, text, json: (file: string) => JSON.parse(text(file)), checkouts };
  });
