import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, posix } from 'node:path';
import { InputError } from '../model/input-error.ts';
import { isFile } from '../model/is-file.ts';
import { bundledProfiles } from './bundled.ts';
import { checkIdeals } from './check-ideals.ts';
import { checkNames } from './check-names.ts';
import { checkVersion } from './check-version.ts';
import { schemaMistakes, unknownName } from './mistakes.ts';
import { checkReplays } from './narrate-replays.ts';
import { readModels } from './read-models.ts';
import { Profile } from './schema/profile.ts';
import { type Mistake, type Path, YamlFile } from './yaml-file.ts';

export interface LoadedProfile {
  /** The name of its first file, without the ending. */
  name: string;
  /** It ships with toolflow, and applied by itself. */
  bundled: boolean;
  content: Profile;
  /** The first file, then those that it includes, then those of the profile that it extends. */
  files: YamlFile[];
  /** The text of each of its models, by the package that it stands in for. */
  models: Map<string, string>;
}

/** Sections that several files may add to. */
const SHARED = [
  'extensions',
  'states',
  'variants',
  'models',
  'labels',
  'landmarks',
  'assumptions',
  'requirements',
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
  const { content, files } = readProfile(path, []);
  refuse(files, checkNames(content));
  refuse(files, checkIdeals(content));
  refuse(files, checkReplays(content));
  const { models, mistakes } = readModels(content, (name, given) =>
    beside(files.find((file) => file.has(['models', name]))?.path ?? path, given),
  );
  refuse(files, mistakes);
  return { name: parse(path).name, bundled: false, content, files, models };
}

type Read = Pick<LoadedProfile, 'content' | 'files'>;

const beside = (file: string, name: string): string => (isAbsolute(name) ? name : join(dirname(file), name));

/** `extenders` are the real paths of the profiles that led here. */
function readProfile(path: string, extenders: string[]): Read {
  const root = new YamlFile(path, basename(path));
  const content = parseFile(root);
  const files = [root];
  for (const [index, name] of content.include.entries()) {
    const included = beside(path, name);
    if (!isFile(included)) refuse([root], [{ path: ['include', index], message: `There is no file at ${included}` }]);
    const file = new YamlFile(included, isAbsolute(name) ? basename(name) : posix.normalize(name));
    refuse([file], merge(content, file, files));
    files.push(file);
  }
  if (content.extends === undefined) return { content, files };
  const chain = [...extenders, realpathSync(path)];
  return extended(readProfile(basePath(root, content.extends, chain), chain), { content, files });
}

function basePath(root: YamlFile, name: string, chain: string[]): string {
  const bundled = bundledProfiles();
  const path = bundled.get(name) ?? beside(root.path, name);
  if (!isFile(path) && !/[./\\]/.test(name))
    refuse([root], unknownName(['extends'], name, 'bundled profile', [...bundled.keys()]));
  if (!isFile(path)) refuse([root], [{ path: ['extends'], message: `There is no file at ${path}` }]);
  if (chain.includes(realpathSync(path)))
    refuse([root], [{ path: ['extends'], message: `The profiles extend each other in a circle, through ${path}` }]);
  return path;
}

/** Named entries are added, or replace those of the same name. Lists grow. Any other section is replaced. */
function extended(base: Read, own: Read): Read {
  const content: Record<string, unknown> = { ...base.content };
  for (const [section, value] of Object.entries(own.content)) {
    const inherited = content[section];
    if (SHARED.includes(section)) content[section] = { ...(inherited as object), ...(value as object) };
    else content[section] = Array.isArray(inherited) ? inherited.concat(value) : value;
  }
  return { content: content as Profile, files: [...own.files, ...base.files] };
}

function parseFile(file: YamlFile): Profile {
  // The other mistakes in a file of another version would only mislead.
  refuse([file], checkVersion(file.data));
  const { data, error } = Profile.safeParse(file.data, { reportInput: true });
  refuse([file], schemaMistakes(error?.issues ?? []));
  return data as Profile;
}

function merge(content: Record<string, unknown>, file: YamlFile, earlier: YamlFile[]): Mistake[] {
  const mistakes: Mistake[] = [];
  for (const [section, value] of Object.entries(parseFile(file))) {
    if (section === 'formatVersion' || !file.has([section])) continue;
    if (section === 'include') return [{ path: [section], message: 'Only the first file may include others' }];
    if (section === 'extends') return [{ path: [section], message: 'Only the first file may extend a profile' }];
    const isShared = SHARED.includes(section);
    for (const path of isShared ? Object.keys(value as object).map((key) => [section, key]) : [[section]]) {
      const other = earlier.find((candidate) => candidate.has(path));
      if (other) mistakes.push({ path, message: `\`${path.at(-1)}\` is already defined in ${other.path}. Keep one` });
    }
    content[section] = isShared ? { ...(content[section] as object), ...(value as object) } : value;
  }
  return mistakes;
}

/** A list starts with the items of the profiles that are extended, and those come last among the files. */
function placeOf(files: YamlFile[], path: Path): string {
  const [section = '', index, ...rest] = path;
  if (typeof index === 'number') {
    let own = index;
    for (const file of files.toReversed()) {
      if (file.has([section, own])) return `${file.path}:${file.locate([section, own, ...rest])}`;
      own -= (file.data as Record<PropertyKey, unknown[] | undefined>)[section]?.length ?? 0;
    }
  }
  const file = files.find((candidate) => candidate.has(path.slice(0, 2))) ?? files[0];
  return `${file?.path}:${file?.locate(path)}`;
}

function refuse(files: YamlFile[], mistakes: Mistake[]): void {
  const lines = mistakes.map(({ path, message }) => `${placeOf(files, path)}: ${message}.`);
  if (lines.length > 0) throw new InputError([...new Set(lines)].join('\n'));
}
