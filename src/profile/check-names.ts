import { unknownName } from './mistakes.ts';
import { parsePointer } from './pointers/syntax.ts';
import { FIXED_ROLES, roleNames } from './roles.ts';
import type { Profile } from './schema/profile.ts';
import { MAX_LANDMARKS, type Supposed } from './schema/scenario.ts';
import { stateIds } from './states.ts';
import type { Mistake, Path } from './yaml-file.ts';

/** Sections and keys that hold free data or chosen names, in which a key refers to nothing. */
const FREE_DATA = new Set([
  'input',
  'settings',
  'entry',
  'result',
  'links',
  'labels',
  'code',
  'cast',
  'ideal',
  'files',
  'env',
  'programs',
  'outcome',
]);

/** Everything that one part of a profile says of another: names that exist, and exist once. */
export function checkNames(profile: Profile): Mistake[] {
  return [...checkReferences(profile), ...checkClashes(profile), ...checkSetups(profile), ...checkScenarios(profile)];
}

function checkReferences(profile: Profile): Mistake[] {
  const known: Record<string, [kind: string, names: string[]]> = {
    gaps: ['gap', [...Object.keys(profile.derivedGaps), ...Object.keys(profile.curatedGaps)]],
    scenarios: ['scenario', Object.keys(profile.scenarios)],
    scenario: ['scenario', Object.keys(profile.scenarios)],
    states: ['state', stateIds(profile)],
    assume: ['assumption', Object.keys(profile.assumptions)],
    workspaces: ['workspace', Object.keys(profile.workspaces)],
    via: ['landmark', Object.keys(profile.landmarks)],
    use: ['part', Object.keys(profile.parts)],
    should: ['role', roleNames(profile)],
    owner: ['role', roleNames(profile)],
  };
  const walk = (value: unknown, path: Path, key = ''): Mistake[] => {
    const expected = Object.hasOwn(known, key) ? known[key] : undefined;
    if (typeof value === 'string') return expected ? unknownName(path, value, ...expected) : [];
    if (Array.isArray(value)) return value.flatMap((item, index) => walk(item, [...path, index], key));
    if (typeof value !== 'object' || value === null || (FREE_DATA.has(key) && path.length !== 2)) return [];
    return Object.entries(value).flatMap(([inner, item]) => walk(item, [...path, inner], inner));
  };
  return walk(profile, []);
}

function checkClashes(profile: Profile): Mistake[] {
  const clashes = (section: 'variants' | 'curatedGaps' | 'extensions', taken: string[], by: string): Mistake[] =>
    Object.keys(profile[section])
      .filter((name) => taken.includes(name))
      .map((name) => ({ path: [section, name], message: `\`${name}\` already names ${by}. Choose another name` }));
  return [
    ...clashes('variants', stateIds(profile), 'a state'),
    ...clashes('curatedGaps', Object.keys(profile.derivedGaps), 'a derived gap'),
    ...clashes('extensions', FIXED_ROLES, 'a role'),
  ];
}

function checkSetups(profile: Profile): Mistake[] {
  return (['states', 'variants'] as const).flatMap((section) =>
    Object.entries(profile[section]).flatMap(([id, state]) =>
      Object.keys(state.extensions)
        .filter((name) => !name.includes('.'))
        .flatMap((name) =>
          unknownName([section, id, 'extensions', name], name, 'extension', Object.keys(profile.extensions)),
        ),
    ),
  );
}

function checkRead(path: Path, pointer: string, supposed: Supposed | undefined): Mistake[] {
  const isValue = typeof supposed === 'object' ? 'is' in supposed : [undefined, 'truthy', 'falsy'].includes(supposed);
  if (isValue || parsePointer(pointer).points !== 'read') return [];
  return [{ path, message: 'A read takes only `truthy`, `falsy` or `is`' }];
}

function checkScenarios(profile: Profile): Mistake[] {
  const mistakes: Mistake[] = [];
  for (const [name, { code }] of Object.entries(profile.assumptions)) {
    for (const [pointer, supposed] of Object.entries(code)) {
      mistakes.push(...checkRead(['assumptions', name, 'code', pointer], pointer, supposed));
    }
  }
  for (const [name, { at, outcome }] of Object.entries(profile.landmarks))
    mistakes.push(...checkRead(['landmarks', name], at, outcome));
  for (const [id, { cases, via = [] }] of Object.entries(profile.scenarios)) {
    const all = [via, ...cases.map((each) => each.via ?? [])];
    for (const landmark of all.flat())
      if (typeof landmark === 'object') mistakes.push(...checkRead(['scenarios', id], landmark.at, landmark.outcome));
    if (all.some((own) => new Set([...via, ...own]).size > MAX_LANDMARKS))
      mistakes.push({
        path: ['scenarios', id],
        message: `A scenario has at most ${MAX_LANDMARKS} landmarks in a state`,
      });
    for (const [index, { states }] of cases.entries()) {
      const repeated = states.find((state) => cases.slice(0, index).some((other) => other.states.includes(state)));
      const path = ['scenarios', id, 'cases', index, 'states'];
      if (repeated) mistakes.push({ path, message: `An earlier case already covers \`${repeated}\`. Merge the two` });
    }
  }
  return mistakes;
}
