import { beforeAll, expect, test } from 'vitest';
import type { ToolMap } from '../../src/model/map.ts';
import type { Observation, SeenPrompt } from '../../src/model/observation.ts';
import { judge } from '../../src/replay/judge.ts';
import { fits } from '../../src/replay/matching.ts';
import { obstacleTo, planTrials, type Selection, withoutCommands } from '../../src/replay/plan.ts';
import { redactor } from '../../src/replay/redact.ts';
import { prepareWorkspace } from '../../src/replay/workspace.ts';
import { exampleMap } from '../support/example.ts';
import { tempFolder } from '../support/extension.ts';

let map: ToolMap;
beforeAll(async () => {
  map = await exampleMap();
});

const trialOf = (selection: Selection, from = map) => planTrials(from, selection)[0];
const prompt = (kind: SeenPrompt['kind'], title: string, more = {}) => ({
  kind,
  title,
  texts: [title],
  choices: [],
  held: true,
  ...more,
});
const approvals = [{ title: 'Go?', message: '', allowed: true }];
const observed = (text: string, more: Partial<Observation> = {}): Observation => ({
  held: more.prompts?.some(({ held }) => held) ?? false,
  approvals,
  prompts: [],
  ending: { kind: 'result', text },
  ...more,
});
const verdictOn = (selection: Selection, seen: Observation, from = map) =>
  judge(from, trialOf(selection, from), seen, []);
const against = (selection: Selection, seen: Observation, from = map) =>
  verdictOn(selection, seen, from).contradictions.map(({ expected, seen }) => `${expected} ${seen}`);

const WIZARD = { scenario: ['create'], state: 'containers' };
const MIGRATION = { scenario: ['failed-migration'], state: 'files' };
const DESCRIBE = { tool: 'describe_database', state: 'files' };
const cancelled = { kind: 'cancelled', text: '' } as const;

test('a hang that the map foresees shows its gap, though the dismissal changes the ending', () => {
  const seen = observed('', { prompts: [prompt('quick-pick', 'Which database server?')], ending: cancelled });
  expect(verdictOn(WIZARD, seen)).toEqual({
    contradictions: [],
    notes: [],
    followsStory: true,
    gaps: [expect.stringMatching(/^blocks-on-ui:example.containers/)],
  });
});

test('a hang where the map says never is a contradiction, and a prompt that does not hold is none', () => {
  const asking = (held: boolean) =>
    observed('No database is connected.', { approvals: [], prompts: [prompt('input-box', 'Name?', { held })] });
  expect(against(DESCRIBE, asking(true))).toEqual([
    'The map says that the call never waits. The call was held by the input box "Name?".',
  ]);
  expect(against(DESCRIBE, asking(false))).toEqual([]);
});

test('a wait that does not come, and another prompt in its place, contradict a scenario', () => {
  const expected = 'the quick pick "Which database server?" or the input box "Which port?"';
  expect(against(WIZARD, observed('Created shop and connected to it.'))).toEqual([
    `The map says that in this scenario the call waits on ${expected}. The call was not held, and replied "Created shop and connected to it.".`,
  ]);
  expect(
    against(WIZARD, observed('', { prompts: [prompt('quick-pick', 'Which region?')], ending: cancelled })),
  ).toEqual([
    `The map says that in this scenario the call waits only on ${expected}. The call was held by the quick pick "Which region?".`,
  ]);
});

test('replies and approvals are compared', () => {
  expect(against(MIGRATION, observed('', { ending: { kind: 'error', text: 'Syntax error' } }))).toEqual([
    'The map says that in this scenario the call replies "Applied add-orders.sql.". The call threw "Syntax error".',
  ]);
  expect(against(MIGRATION, observed('Applied add-orders.sql.', { approvals: [] }))).toEqual([
    'The map says that in this scenario the call asks for approval. The call asked no approval.',
  ]);
  expect(against(DESCRIBE, observed('No database is connected.'))).toEqual([
    'The map says that the call asks no approval. The call asked the approval "Go?".',
  ]);
});

test('a tool that the build lacks contradicts the map, and an error of its own is only noted', () => {
  const failing = (text: string) => observed('', { approvals: [], ending: { kind: 'error', text } });
  expect(against(DESCRIBE, failing('Tool describe_database was not contributed'))).toEqual([
    'The map says that the call reaches the tool. The call threw "Tool describe_database was not contributed".',
  ]);
  expect(verdictOn(DESCRIBE, failing('The disk is full'))).toMatchObject({
    contradictions: [],
    notes: ['The map shows no error on this route.'],
  });
});

test('a failed check contradicts the scenario, and its gap is then not shown', () => {
  const withCheck = (passed: boolean) =>
    judge(map, trialOf(MIGRATION), observed('Applied add-orders.sql.'), [{ text: 'It is so.', passed }]);
  expect(withCheck(true)).toMatchObject({ contradictions: [], gaps: [expect.stringMatching(/^ignored-exit-code:/)] });
  expect(withCheck(false)).toMatchObject({
    contradictions: [{ expected: 'The scenario checks afterwards: It is so.', seen: 'That check failed.' }],
    gaps: [],
  });
});

test('a scenario that does not say how to set it up may go another way', () => {
  const bare = { ...map, narrative: map.narrative && { ...map.narrative, recipes: undefined } };
  const seen = observed('', { ending: { kind: 'error', text: 'No database is connected.' } });
  expect(verdictOn(MIGRATION, seen, bare)).toEqual({
    contradictions: [],
    notes: [expect.stringContaining('It went another way')],
    followsStory: false,
    gaps: [],
  });
});

test('a run that only an unresolved call can account for neither contradicts its scenario nor shows it', () => {
  const unsure = structuredClone(map);
  const { route } = trialOf(MIGRATION, unsure).story;
  route.verdict = 'not-known';
  route.unresolved.push({ reason: 'unknown-callee', wait: 'blocks' });
  expect(verdictOn(MIGRATION, observed('The migration failed: no'), unsure)).toEqual({
    contradictions: [],
    notes: [expect.stringContaining('did not resolve all')],
    followsStory: false,
    gaps: [],
  });
  expect(verdictOn(MIGRATION, observed('Applied add-orders.sql.'), unsure).followsStory).toBe(true);
});

test('a hang breaks a required property that covers its input, even one that the map foresees', () => {
  const tool = 'prepare_database';
  const routes = map.tools.find(({ name }) => name === tool)?.routes ?? [];
  const requirements = [{ id: 'named', text: 'With a name it never waits.', tool, input: { name: 'shop' }, routes }];
  const strict = { ...map, narrative: map.narrative && { ...map.narrative, requirements } };
  const seen = observed('', { prompts: [prompt('quick-pick', 'Which database server?')], ending: cancelled });
  expect(against({ tool, input: { name: 'shop' } }, seen, strict)).toEqual([
    'The profile requires (named): With a name it never waits. The call was held by the quick pick "Which database server?".',
  ]);
  expect(against({ tool, input: { name: 'other' } }, seen, strict)).toEqual([]);
  const withRealInput = { ...trialOf(WIZARD, strict), input: { name: 'other' } };
  expect(judge(strict, withRealInput, seen, []).contradictions).toMatchObject([
    { expected: 'The profile requires (named): With a name it never waits.' },
  ]);
});

test('an answer that its prompt does not offer is named', () => {
  const trial = { ...trialOf(WIZARD), answers: [{ prompt: 'Which database', choose: 'mysql' }] };
  const notesOn = (more: object) => {
    const prompts = [prompt('quick-pick', 'Which database server?', more)];
    return judge(map, trial, observed('', { prompts, ending: cancelled }), []).notes;
  };
  expect(notesOn({})).toEqual([
    'There was no "mysql" to choose in the quick pick "Which database server?", so it was dismissed.',
  ]);
  expect(notesOn({ answer: 'mysql' })).toEqual([]);
});

test('no scenario of the example that uses containers can reach a real docker', () => {
  expect(
    planTrials(map, { state: 'containers' }).map(({ scenario, workspace }) => [scenario, workspace.programs?.docker]),
  ).toEqual(['create', 'failed-migration'].map((scenario) => [scenario, 'test "$1" = run']));
});

test('the output of a failed set-up command is not cut inside a path', async () => {
  const root = tempFolder();
  const sandbox = { root, workspace: root, env: { PATH: process.env.PATH }, adopt() {} };
  const failing = (text: string) =>
    prepareWorkspace(sandbox, { env: { TEXT: text }, commands: ['echo "$TEXT"; exit 3'] });
  await expect(failing(`/home/${'name/'.repeat(80)}file is missing`)).rejects.toThrow(/code 3: is missing$/);
  await expect(failing('No luck')).rejects.toThrow(/code 3: No luck$/);
});

test('what keeps a scenario from running is named', () => {
  const builds = map.extensions.map(({ id }) => ({ id, path: '', manifest: {}, has: (path) => path === 'bin/a' }));
  const withDocker = trialOf({ scenario: ['failed-migration'], state: 'containers' });
  expect(obstacleTo(withDocker, builds, true)).toBeUndefined();
  expect(obstacleTo(withDocker, builds, false)).toContain('add --allow-commands');
  expect(
    obstacleTo(
      withDocker,
      builds.filter(({ id }) => id === 'example.databases'),
      true,
    ),
  ).toBe('It runs the code of example.containers, which --extension does not name.');
  expect(obstacleTo({ ...withDocker, workspace: { needs: ['no-such-program'] } }, builds, true)).toBe(
    'It needs no-such-program on the PATH.',
  );
  expect(obstacleTo({ ...withDocker, workspace: { needsInBuild: ['bin/a', 'bin/b'] } }, builds, true)).toBe(
    'It needs bin/b, which none of these builds has.',
  );
  expect(withoutCommands(trialOf(MIGRATION))).toMatchObject({
    checks: [],
    gaps: [],
    notes: ['Not checked without --allow-commands: The table has not been made.'],
  });
});

test.each([
  ['Installed {names.join(", ")} in {path}.', 'Installed a, b in …/env.', true],
  ['Installed {names}.', 'Failed to install a.', false],
  ['First {a} second', 'second, then First', false],
  ['A long reply that is cu…', 'A long reply that is cut short in the map', true],
  ['See [the log](command:show?{id}) $(warning) now', 'See the log now', true],
  ['Using /usr/bin/python', 'Using …/python', true],
])('the text %j of the map, and the real %j', (template, text, expected) => {
  expect(fits(template, text)).toBe(expected);
});

test('local paths are redacted, and other slashes stay', () => {
  const redact = redactor([
    ['/tmp/a b', 'ROOT'],
    ['/tmp/a b/work', 'WORK'],
  ]);
  expect(redact('"/tmp/a b/work/x.py", file:///tmp/a%20b/y and `/usr/local/bin/python -V` (file:///usr/lib/z)')).toBe(
    '"WORK/x.py", file://ROOT/y and `…/python -V` (file://…/z)',
  );
  const harmless = 'GET /api/users/7, https://example.com/usr/bin/x, and/or ~/usr/bin/x';
  expect(redact(harmless)).toBe(harmless);
});
