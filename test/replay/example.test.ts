import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/model/package-root.ts';
import { loadRecording } from '../../src/model/replay.ts';
import { toolflow } from '../support/cli.ts';
import { tempFolder } from '../support/extension.ts';
import { describeWithVsCode } from '../support/vscode.ts';

function buildExample() {
  const folder = tempFolder();
  execFileSync(process.execPath, [packagePath('scripts/build-example.mjs'), folder]);
  return ['databases', 'containers'].map((name) => join(folder, name));
}

async function replay(builds: string[], ...args: string[]) {
  const out = tempFolder();
  const result = await toolflow([
    'replay',
    packagePath('output/example'),
    '--extension',
    ...builds,
    '--out',
    out,
    ...args,
  ]);
  return { ...result, out, ...loadRecording(out) };
}

describeWithVsCode('the bundled example', () => {
  let builds: string[];
  beforeAll(() => {
    builds = buildExample();
  });

  test('every scenario goes as its map says, and the pages then show it', async () => {
    const { code, stdout, out, replay: record, screenshots } = await replay(builds, '--allow-commands');
    expect(record.skipped).toEqual([]);
    expect(
      record.runs.map(({ scenario, state, held, agrees, followsStory, gaps }) => [
        `${scenario} ${state}`,
        held,
        agrees && followsStory,
        ...gaps.map((id) => id.split(':')[0]),
      ]),
      stdout,
    ).toEqual([
      ['create containers', true, true, 'blocks-on-ui'],
      ['create files', false, true, 'unused-input'],
      ['failed-migration containers', false, true, 'failure-as-result'],
      ['failed-migration files', false, true, 'ignored-exit-code'],
    ]);
    expect([...screenshots.keys()]).toEqual(['screenshots/create-containers.png']);
    expect(code).toBe(0);

    // The pages may share the replay's folder.
    expect((await toolflow(['map', '--replay', out, '--out', out])).code).toBe(0);
    expect(readFileSync(join(out, 'scenarios/create.md'), 'utf8')).toContain(`**Seen in VS Code ${record.vscode}`);
    expect(loadRecording(out).replay).toEqual(record);
  });

  test('a build that asks a question which its source does not is caught', async () => {
    const changed = buildExample();
    const main = join(changed[0], 'out/extension.js');
    const creation = 'await sqlite(address, "VACUUM");';
    const question = 'await require("vscode").window.showInputBox({ title: "Which password?" });';
    writeFileSync(main, readFileSync(main, 'utf8').replace(creation, question + creation));
    const { code, stdout, replay: record } = await replay(changed, '--scenario', 'create', '--state', 'files');
    expect(record.runs).toMatchObject([{ tool: 'prepare_database', held: true, agrees: false }]);
    expect(stdout).toContain('expected: The map says that in this scenario the call does not wait.');
    expect(stdout).toContain('seen: The call was held by the input box "Which password?".');
    expect(code).toBe(1);
  });

  test('commands do not run without their flag, and a replay of nothing does not pass', async () => {
    const { code, stdout } = await replay(builds, '--scenario', 'failed-migration', '--state', 'containers');
    expect(stdout).toContain("failed-migration (containers): skipped. It runs the profile's own commands.");
    expect(code).toBe(2);
  });
});
