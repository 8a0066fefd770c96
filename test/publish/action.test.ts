import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '../../src/model/package-root.ts';
import { NEW_PROMPT, savedShop, writeShop } from '../compare/shop.ts';
import { toolflow } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';
import { TOKENS } from '../support/mock-github.ts';
import { git } from '../support/wiki.ts';
import { runner, setUp } from './pages.ts';

const read = (path: string) => parse(readFileSync(packagePath(path), 'utf8'));
const action = read('action.yml');
const workflows = ['check', 'publish'].map((name) => read(`examples/workflows/toolflow-${name}.yml`));

/** As a runner starts `shell: bash`. */
const bash = (script: string, cwd: string, env: NodeJS.ProcessEnv) =>
  new Promise<{ code: number; log: string }>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env } };
    execFile('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', script], options, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), log: stdout + stderr }),
    );
  });

/** Runs the action's steps until one fails. It knows only the expressions that action.yml uses. */
async function runAction(workspace: string, inputs: Record<string, string>, env: NodeJS.ProcessEnv) {
  const temp = writeFiles(tempFolder(), { summary: '' });
  const values = new Map([
    ['github.action_path', packagePath('')],
    ['github.token', TOKENS.workflow],
  ]);
  const expand = (text = '') => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => values.get(name) ?? '');
  for (const name in action.inputs) values.set(`inputs.${name}`, inputs[name] ?? expand(action.inputs[name].default));

  let last = { code: 0, log: '' };
  for (const step of action.runs.steps) {
    if (step.if && !step.if.split(' || ').some((test) => values.get(test.replace(" != ''", '')))) continue;
    writeFiles(temp, { output: '' });
    last = await bash(step.run, expand(step['working-directory']) || workspace, {
      ...runner(env),
      ...Object.fromEntries(Object.keys(step.env ?? {}).map((name) => [name, expand(step.env[name])])),
      GITHUB_ACTION_PATH: packagePath(''),
      GITHUB_OUTPUT: join(temp, 'output'),
      GITHUB_STEP_SUMMARY: join(temp, 'summary'),
      RUNNER_TEMP: temp,
    });
    for (const [, name, value] of readFileSync(join(temp, 'output'), 'utf8').matchAll(/(\w+)=(.*)/g)) {
      values.set(`steps.${step.id}.outputs.${name}`, value);
    }
    if (last.code !== 0) break;
  }
  return { ...last, summary: readFileSync(join(temp, 'summary'), 'utf8'), sarif: expand(action.outputs.sarif.value) };
}

test('a pull request that adds a prompt fails, with the diff and the path in the summary', async () => {
  const { github } = await setUp();
  const workspace = writeShop([], 'a $(checkout) with spaces');
  await toolflow(['check', await savedShop(), '--baseline', join(workspace, 'baseline.json'), '--update']);
  git(workspace, 'init');
  git(workspace, 'add', '--all');
  git(workspace, 'commit', '--message', 'The base');
  writeFiles(workspace, { 'src/tools.ts': readFileSync(join(writeShop([NEW_PROMPT]), 'src/tools.ts')) });
  git(workspace, 'commit', '--all', '--message', 'The change');

  const temp = tempFolder();
  const checkOutBase = workflows[0].jobs.check.steps.find(({ run }) => run).run;
  expect((await bash(checkOutBase, workspace, { RUNNER_TEMP: temp })).code).toBe(0);
  const inputs = {
    checkouts: `${workspace}\n\n`,
    'base-checkouts': `${temp}/base\n`,
    profile: 'toolflow.yaml',
    baseline: 'baseline.json',
  };
  const { code, summary, sarif } = await runAction(workspace, inputs, { GITHUB_API_URL: github.url });
  expect(code).toBe(1);
  expect(summary).toMatch(/^## Changes to the agent tools\n\n\*\*New waits on a person\*\* in `stock`\./);
  expect(summary).toMatch(/\n\n## Baseline check\n\n {4}src\/tools\.ts:16: New finding/);
  expect(JSON.parse(readFileSync(sarif, 'utf8')).version).toBe('2.1.0');
});

test('a base that cannot be mapped costs only the diff', async () => {
  const { github } = await setUp();
  const result = await runAction(writeShop(), { 'base-checkouts': tempFolder() }, { GITHUB_API_URL: github.url });
  expect(result).toMatchObject({ code: 0, summary: expect.stringContaining('the base could not be mapped') });
});

test("the workflow's own token publishes the wiki and the comment", async () => {
  const { wiki, github } = await setUp();
  const inputs = {
    wiki: `${github.url}/acme/widgets.wiki.git`,
    issue: 'acme/widgets#7',
    prefix: 'Shop',
    'dry-run': '',
  };
  const { code, log } = await runAction(writeShop(), inputs, { GITHUB_API_URL: github.url });
  expect(code, log).toBe(0);
  expect(wiki.files()).toContain('Shop.md');
  expect(github.comments.map(({ body }) => body)).toEqual([
    expect.stringContaining('/acme/widgets/wiki/Shop): 1 of 2 tools can wait'),
  ]);
});

test('no script holds an expression, and the workflows give only inputs that the action has', () => {
  const steps = workflows.flatMap(({ jobs }) => Object.values<{ steps }>(jobs).flatMap((job) => job.steps));
  expect([...action.runs.steps, ...steps].filter(({ run }) => run?.includes('${{'))).toEqual([]);
  const given = steps.filter(({ uses }) => uses?.includes('toolflow')).flatMap((step) => Object.keys(step.with));
  expect(Object.keys(action.inputs)).toEqual(expect.arrayContaining(given));
});
