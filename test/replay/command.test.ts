import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import AdmZip from 'adm-zip';
import { beforeAll, describe, expect, test } from 'vitest';
import { packagePath } from '../../src/model/package-root.ts';
import { serializeMap } from '../../src/model/serialize.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { toolflow } from '../support/cli.ts';
import { tempFolder, writeExtension, writeFiles } from '../support/extension.ts';
import { describeWithVsCode } from '../support/vscode.ts';
import { probeExtension } from './probes.ts';

let map: string;
let sample: string;

beforeAll(async () => {
  sample = probeExtension({
    where: `return workspace.workspaceFolders[0].uri.fsPath + ' ' + __filename;`,
    never: 'await new Promise(() => {});',
    // A child in a session of its own, as a terminal's shell is.
    lingers: `const child = require('child_process').spawn('sleep', ['900'], { detached: true });
      const server = require('fs').readFileSync('../server.log', 'utf8').match(/http:\\S+/)[0];
      require('fs').writeFileSync(options.input.note + '.part', JSON.stringify({ server, pids: [process.pid, process.ppid, child.pid] }));
      require('fs').renameSync(options.input.note + '.part', options.input.note);
      await new Promise(() => {});`,
  });
  map = writeFiles(tempFolder(), { 'map.json': serializeMap(await buildMap([sample])) });
});

const recordIn = (folder: string) => JSON.parse(readFileSync(join(folder, 'replay.json'), 'utf8'));

describe('bad input is refused before anything runs', () => {
  const unbuilt = () => writeExtension({ files: { 'src/extension.ts': '' } });
  const notZip = () => join(writeFiles(tempFolder(), { 'a.vsix': 'text' }), 'a.vsix');
  test.each([
    [() => ['--tool', 'were'], 'The map has no tool "were". Use one of '],
    [() => ['--tool', 'where', '--state', 'on'], 'The map has no state "on". Use one of default.'],
    [() => ['--tool', 'where', '--input', '[1]'], 'Give a JSON object'],
    [() => ['--input', '{}'], '--input is for --tool.'],
    [() => ['--tool', 'where', '--scenario', 'a'], 'cannot be used with'],
    [() => ['--tool', 'where', '--extension', unbuilt()], 'is not built: its "main" is ./out/extension.js'],
    [() => ['--tool', 'where', '--extension', notZip()], 'is not a .vsix'],
    [() => ['--tool', 'where', '--extension', sample], 'are both acme.sample'],
    [() => ['--tool', 'where', '--vscode', 'no-such-program'], 'Install it with "micromamba create'],
  ])('case %#', async (args, message) => {
    const out = join(tempFolder(), 'out');
    const { code, stderr } = await toolflow(['replay', map, '--extension', sample, '--out', out, ...args()]);
    expect(stderr).toContain(message);
    expect([code, existsSync(out)]).toEqual([2, false]);
  });
});

describeWithVsCode('toolflow replay', () => {
  test('a .vsix is run, and neither its record nor the temporary folder keeps a trace of this machine', async () => {
    const [out, temporary, home] = [tempFolder(), tempFolder(), tempFolder()];
    const vsix = new AdmZip();
    vsix.addLocalFolder(sample, 'extension');
    const file = join(tempFolder(), 'sample.vsix');
    vsix.writeZip(file);
    const args = ['replay', map, '--extension', file, '--tool', 'where', '--out', out];
    const { code, stderr } = await toolflow(args, { env: { TMPDIR: temporary, HOME: home } });
    expect(stderr).toContain('This runs the code of acme.sample in a real VS Code');
    expect(code).toBe(0);
    expect(recordIn(out)).toMatchObject({
      formatVersion: 1,
      vscode: expect.stringMatching(/^1\.\d+\.\d+$/),
      runs: [
        {
          tool: 'where',
          held: false,
          agrees: true,
          ending: { text: `\${workspace} …/vsix-0/extension/out/extension.js` },
        },
      ],
    });
    expect([readdirSync(temporary), readdirSync(home)]).toEqual([[], []]);
  });

  test('a call that outlasts the limit with no prompt is named as that', async () => {
    const out = tempFolder();
    const { code, stdout } = await toolflow([
      'replay',
      map,
      '--extension',
      sample,
      '--tool',
      'never',
      '--timeout',
      '1',
      '--out',
      out,
    ]);
    expect(stdout).toContain('never (default): timed out. The call outlasted the time limit of 1 s');
    expect(recordIn(out).runs).toMatchObject([{ status: 'timed-out', held: false, agrees: false }]);
    expect(code).toBe(2);
  });

  test('an extension that fails to activate is named as that', async () => {
    const out = tempFolder();
    const broken = writeFiles(probeExtension({ where: '' }), { 'out/extension.js': `require('no-such-module');` });
    const { code, stdout } = await toolflow(['replay', map, '--extension', broken, '--tool', 'where', '--out', out]);
    expect(stdout).toMatch(/acme.sample failed to activate: .*Cannot find module 'no-such-module'/);
    expect(recordIn(out).runs).toMatchObject([{ status: 'not-activated', held: false, agrees: false }]);
    expect(code).toBe(2);
  });

  test.each(['SIGINT', 'SIGKILL'] as const)(
    'the server wants its secret, and %s leaves no process or folder',
    async (signal) => {
      const [temporary, note] = [tempFolder(), join(tempFolder(), 'note')];
      const args = [
        'replay',
        map,
        '--extension',
        sample,
        '--tool',
        'lingers',
        '--input',
        JSON.stringify({ note }),
        '--out',
        tempFolder(),
      ];
      const child = spawn(process.execPath, [packagePath('dist/cli/bin.js'), ...args], {
        env: { ...process.env, TMPDIR: temporary },
      });
      let printed = '';
      child.stderr.on('data', (text) => (printed += text));
      const closed = once(child, 'close');
      while (!existsSync(note) && child.exitCode === null) await sleep(100);
      const { server, pids } = JSON.parse(readFileSync(note, 'utf8'));
      expect((await fetch(server, { redirect: 'manual' })).headers.get('location')).toContain('login');

      child.kill(signal);
      // The janitor shares the command's stderr, which therefore closes when the sweep is over.
      expect(await closed).toEqual([null, signal]);
      expect(readdirSync(temporary)).toEqual([]);
      expect(printed).not.toContain('error');
      await expect.poll(() => pids.filter(isRunning), { timeout: 60_000 }).toEqual([]);
    },
  );
});

/** In a container with no init, a process that was killed stays in the table as a zombie. */
function isRunning(pid: number): boolean {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^[^Z]/.test(stdout.trim());
}
