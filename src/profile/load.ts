import { statSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { InputError } from '../model/input-error.ts';
import { checkIdeals } from './check-ideals.ts';
import { checkNames } from './check-names.ts';
import { checkVersion } from './check-version.ts';
import { schemaMistakes } from './mistakes.ts';
import { checkReplays } from './narrate-replays.ts';
import { Profile } from './schema/profile.ts';
import { type Mistake, YamlFile } from './yaml-file.ts';

export interface LoadedProfile {
  /** The name of its first file, without the ending. */
  name: string;
  /** It ships with toolflow, and applied by itself. */
  bundled: boolean;
  content: Profile;
  /** The first file, then those that it includes. */
  files: YamlFile[];
}

/** Sections that several files may add to. */
const SHARED = [
  'extensions',
  'states',
  'variants',
  'labels',
  'assumptions',
  'scenarios',
  'arrangements',
  'ideals',
  'parts',
  'derivedGaps',
  'curatedGaps',
  'workspaces',
  'replays',
];

export function loadProfile(path: string): LoadedProfile {
  if (!isFile(path)) throw new InputError(`There is no profile file at ${path}. \`toolflow init\` writes a starter.`);
  const root = new YamlFile(path);
  const content = parseFile(root);
  const files = [root];
  for (const [index, name] of content.include.entries()) {
    const included = join(dirname(path), name);
    if (!isFile(included)) refuse([root], [{ path: ['include', index], message: `There is no file at ${included}` }]);
    const file = new YamlFile(included);
    refuse([file], merge(content, file, files));
    files.push(file);
  }
  refuse(files, checkNames(content));
  refuse(files, checkIdeals(content));
  refuse(files, checkReplays(content));
  return { name: parse(path).name, bundled: false, content, files };
}

function parseFile(file: YamlFile): Profile {
  // The other mistakes in a file of another version would only mislead.
  refuse([file], checkVersion(file.data));
  const { data, error } = Profile.safeParse(file.data, { reportInput: true });
  refuse([file], schemaMistakes(error?.issues ?? []));
  return data as Profile;
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

function merge(content: Record<string, unknown>, file: YamlFile, earlier: YamlFile[]): Mistake[] {
  const mistakes: Mistake[] = [];
  for (const [section, value] of Object.entries(parseFile(file))) {
    if (section === 'formatVersion' || !file.has([section])) continue;
    if (section === 'include') return [{ path: [section], message: 'Only the first file may include others' }];
    const isShared = SHARED.includes(section);
    for (const path of isShared ? Object.keys(value as object).map((key) => [section, key]) : [[section]]) {
      const other = earlier.find((candidate) => candidate.has(path));
      if (other) mistakes.push({ path, message: `\`${path.at(-1)}\` is already defined in ${other.path}. Keep one` });
    }
    content[section] = isShared ? { ...(content[section] as object), ...(value as object) } : value;
  }
  return mistakes;
}

function refuse(files: YamlFile[], mistakes: Mistake[]): void {
  const lines = mistakes.map(({ path, message }) => {
    const file = files.find((candidate) => candidate.has(path.slice(0, 2))) ?? files[0];
    return `${file?.path}:${file?.locate(path)}: ${message}.`;
  });
  if (lines.length > 0) throw new InputError([...new Set(lines)].join('\n'));
}
