import { readSources } from '../../src/source/read-sources.ts';

export const ACTIVATE = 'export function activate() {}\n';

/** What reading some checkouts gives, as plain data. Each extension lists its files, with the entry first. */
export async function read(...checkouts: string[]) {
  const sources = await readSources(checkouts);
  sources.close();
  const files = sources.extensions.map(({ info, files, locate }) => [info.id, files.map((file) => locate(file).file)]);
  return { files: Object.fromEntries(files), checkouts: sources.checkouts, problems: sources.problems };
}

/** The files of the only extension, which must be read without a problem. */
export async function filesOf(checkout: string) {
  const { files, problems } = await read(checkout);
  return problems.length > 0 ? problems : files['acme.sample'];
}
