import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ToolMap } from '../../src/model/map.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { brokenLinks } from '../../src/report/check-links.ts';
import { pagesOf } from '../report/read-pages.ts';
import { toolflow } from '../support/cli.ts';
import { exampleFolders, exampleMap } from '../support/example.ts';
import { tempFolder } from '../support/extension.ts';
import { writeProfile } from './support.ts';

/** A copy of the example, with one text replaced in some of its files. */
function editedExample(files: string[], from: string, to: string) {
  const root = tempFolder();
  cpSync(packagePath('fixtures/example'), root, { recursive: true });
  for (const file of files) {
    const text = readFileSync(join(root, file), 'utf8');
    expect(text).toContain(from);
    writeFileSync(join(root, file), text.replaceAll(from, to));
  }
  return ['databases', 'containers'].map((name) => join(root, name));
}

/** Where the map has text that is marked as stale. */
function stalePlaces(value: unknown, path = ''): string[] {
  if (typeof value !== 'object' || value === null) return [];
  if ('stale' in value) return (value.stale as string[]).length > 0 ? [path.slice(1)] : [];
  return Object.entries(value).flatMap(([key, item]) => stalePlaces(item, `${path}.${key}`));
}

const warnings = ({ problems }: ToolMap) => problems.map(({ message }) => message.replace(/:\d+:\d+:/, ':'));

describe("the example's profile", () => {
  test('has nothing stale', async () => {
    const map = await exampleMap();
    expect([map.problems, stalePlaces(map)]).toEqual([[], []]);
  });

  test('gets the current flow of each scenario from the code, in each state', async () => {
    const stories = (await exampleMap()).narrative?.scenarios.flatMap(({ id, current }) =>
      current.map(({ route }) => [
        `${id} ${route.state}`,
        route.effects.filter(isBlockingPrompt).map(({ label }) => label),
        route.outcomes.map(({ kind, text }) => `${kind} ${text.replace(/\{.*?\}/g, '…')}`),
      ]),
    );
    expect(stories).toMatchSnapshot();
  });

  test('gets the owners of today from the code', async () => {
    const owners = (await exampleMap()).narrative?.behaviours.map(({ name, today }) => [
      name,
      today.map(({ state, extensions }) => `${state}: ${extensions}`),
    ]);
    expect(owners).toEqual([
      ['Create the database', ['containers: example.containers', 'files: example.databases']],
      ['Remember the connection', ['containers: example.databases', 'files: example.databases']],
    ]);
  });

  test('has a curated finding, which reaches the tools that run its code', async () => {
    expect((await exampleMap()).findings.filter(({ origin }) => origin === 'curated')).toMatchObject([
      {
        id: 'curated-wrong-database',
        symbol: 'RunMigrationTool.invoke',
        reach: [{ tool: 'run_migration', states: ['containers', 'files'] }],
        locations: [{ line: 22 }, { line: 12 }],
      },
    ]);
  });
});

test('assumptions change their scenario, and no route of a tool', async () => {
  const story = (assume: string) => `{ title: S, story: S, tool: prepare_database, assume: [${assume}] }`;
  const profile = writeProfile(`\
assumptions:
  connected: { text: A, code: { Connections.current: truthy } }
scenarios: { open: ${story('')}, reuse: ${story('connected')} }`);
  const [map, plain] = [
    await buildMap(exampleFolders, { profile }),
    await buildMap(exampleFolders, { profile: writeProfile('') }),
  ];
  const prompts = ({ tools }: ToolMap) =>
    tools.map(({ routes }) => routes.map(({ verdict, effects }) => [verdict, effects]));
  expect(map.narrative?.scenarios.map(({ current }) => current[0]?.route.verdict)).toEqual(['can-wait', 'never-waits']);
  expect(prompts(map)).toEqual(prompts(plain));
});

describe('when the code moves', () => {
  const renamed = () => editedExample(['containers/src/databases.ts'], 'hasComposeFile', 'usesCompose');

  test('a pointer follows its symbol to another line', async () => {
    const map = await buildMap(editedExample(['databases/src/tools/migrate.ts'], 'interface M', '\n\n\ninterface M'));
    expect(map.problems).toEqual([]);
    expect(map.findings.find(({ origin }) => origin === 'curated')?.locations[0]?.line).toBe(25);
  });

  test('a lost pointer is named, and marks only the text that rests on it', async () => {
    const map = await buildMap(renamed());
    expect(warnings(map)).toEqual([
      'example.yaml: `hasComposeFile` does not resolve: there is no function hasComposeFile.',
    ]);
    expect(stalePlaces(map)).toEqual([
      'narrative.scenarios.0.current.0.assumptions.1',
      'narrative.scenarios.0.current.0.remark',
    ]);
  });

  test('the run still succeeds, unless it is strict', async () => {
    const args = ['map', ...renamed(), '--out', tempFolder()];
    const runs = [await toolflow(args), await toolflow([...args, '--strict'])];
    expect(runs.map(({ code }) => code)).toEqual([0, 1]);
    for (const { stderr } of runs) expect(stderr).toMatch(/warning: example\.yaml:\d+:\d+: `hasComposeFile` does not/);
    expect((await toolflow(['map', '--strict', '--out', tempFolder()])).code).toBe(0);
  });

  test('text that cites a finding is marked once the defect is fixed', async () => {
    const map = await buildMap(
      editedExample(['containers/src/databases.ts'], "console.error('Seeding failed', error)", 'throw error'),
    );
    expect(warnings(map)).toEqual(['example.yaml: the `swallowed-error` finding at `seed` is gone.']);
    expect(stalePlaces(map)).toEqual([
      'narrative.scenarios.0.changes.1',
      'narrative.questions.0.answer',
      'narrative.capabilities.0.backends.0.note',
    ]);
  });

  test('a title for a derived gap is shown as the profile’s, and changes nothing else of the finding', async () => {
    const plain = await buildMap(exampleFolders, { profile: writeProfile('') });
    const profile = writeProfile(`\
derivedGaps:
  seeding: { rule: swallowed-error, at: seed, title: Bad seed data goes unnoticed }
  waits: { rule: blocks-on-ui, title: It hangs }`);
    const map = await buildMap(exampleFolders, { profile });
    const isSeeding = ({ rule, symbol }) => rule === 'swallowed-error' && symbol === 'seed';
    expect(map.findings).toEqual(
      plain.findings.map((each) =>
        isSeeding(each) ? { ...each, profileTitle: 'Bad seed data goes unnoticed' } : each,
      ),
    );
    const waits = plain.findings.filter(({ rule }) => rule === 'blocks-on-ui').length;
    expect(warnings(map)).toEqual([
      `p.yaml: the title of \`waits\` fits ${waits} findings; narrow it to one with \`at\` or \`tool\`.`,
    ]);
    const pages = pagesOf(map);
    expect(pages.get('gaps.md')).toContain('Bad seed data goes unnoticed ✎');
    expect(pages.get('gaps.md')).toContain(`In the rule's words: ${plain.findings.find(isSeeding)?.title}`);
    expect(brokenLinks(pages)).toEqual([]);
  });

  test('a curated finding stays, marked, when its evidence is gone', async () => {
    const profile = writeProfile('curatedGaps:\n  odd: { title: T, severity: low, experience: E, code: [seed, sow] }');
    const { findings } = await buildMap(exampleFolders, { profile });
    expect(findings.find(({ id }) => id === 'curated-odd')).toMatchObject({
      locations: [{ line: 39 }],
      stale: ['`sow` does not resolve: there is no function sow'],
    });
  });

  test('a curated finding is of low severity for as long as it is stale', async () => {
    const gap = (fields: string) => `{ title: T, severity: high, experience: E, ${fields} }`;
    const profile = writeProfile(`curatedGaps:
  lost-code: ${gap('code: [seed, sow]')}
  lost-tool: ${gap('code: [seed], tools: [drop_database]')}
  whole: ${gap('code: [seed]')}`);
    const { findings } = await buildMap(exampleFolders, { profile });
    expect(findings.filter(({ origin }) => origin === 'curated').map(({ id, severity }) => [id, severity])).toEqual([
      ['curated-whole', 'high'],
      ['curated-lost-code', 'low'],
      ['curated-lost-tool', 'low'],
    ]);
  });

  test('tools, inputs, settings and classes are checked as pointers are', async () => {
    const profile = writeProfile(`\
states: { on: { title: On, settings: { databases.useBoxes: true, editor.fontSize: 12 } } }
assumptions: { boxed: { text: A, code: { seed: { servedBy: Box } } } }
scenarios:
  lost: { title: S, story: S, tool: drop_database }
  odd: { title: S, story: S, tool: run_migration, input: { path: a.sql }, assume: [boxed] }`);
    const map = await buildMap(exampleFolders, { profile });
    expect(map.problems.map(({ message }) => message).sort()).toEqual([
      'p.yaml:2:40: no extension contributes the setting `databases.useBoxes`.',
      'p.yaml:3:60: there is no class `Box`.',
      'p.yaml:5:37: there is no tool `drop_database`.',
      'p.yaml:6:60: `run_migration` has no input `path`.',
    ]);
    expect(map.narrative?.scenarios.map(({ current }) => current.length)).toEqual([0, 1]);
  });

  test('a missing checkout is named once, and not each pointer into it', async () => {
    const stale = (await buildMap(exampleFolders.slice(0, 1))).problems.filter(({ kind }) => kind === 'stale');
    expect(stale).toEqual([{ kind: 'stale', message: expect.stringContaining('also describes example.containers') }]);
  });
});

test('a bad profile ends the run with exit 2 and its position', async () => {
  const profile = writeProfile('titel: A');
  const { code, stderr } = await toolflow(['map', '--profile', profile, '--out', tempFolder()]);
  expect([code, stderr.trimEnd().split('\n').at(-1)]).toEqual([2, `error: ${profile}:2:1: Unknown key \`titel\`.`]);
});
