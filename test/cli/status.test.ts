import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { CLEAR_LINE } from '../../src/cli/terminal.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { toolflow } from '../support/cli.ts';
import { tempFolder } from '../support/extension.ts';

const AS_TERMINAL = 'data:text/javascript,process.stderr.isTTY=true';
const built = (path: string) => pathToFileURL(packagePath(`dist/${path}.js`));

function onTerminal(args: string[], TERM = 'xterm') {
  const options = { encoding: 'utf8', env: { ...process.env, TERM } } as const;
  return spawnSync(process.execPath, ['--import', AS_TERMINAL, ...args], options).stderr;
}

/** Each piece of the output that a later one overwrites, without its time. */
const statusesIn = (output: string) => [
  ...new Set(output.split(CLEAR_LINE).flatMap((piece) => /^(.*)… \d+ s$/.exec(piece)?.[1] ?? [])),
];
const leftOnScreen = (output: string) =>
  output
    .split('\n')
    .map((line) => line.split(CLEAR_LINE).at(-1))
    .join('\n');

test('a terminal is shown the stages, and is left with what a pipe gets', async () => {
  const args = ['map', '--out', tempFolder()];
  const output = onTerminal([packagePath('dist/cli/bin.js'), ...args]);
  // The last stages of so small a map can end before they are drawn.
  expect(statusesIn(output).slice(0, 5)).toEqual([
    'Preparing to trace',
    'Tracing',
    'Looking for gaps',
    'Laying out the diagrams',
    'Writing the pages',
  ]);
  expect(leftOnScreen(output)).toBe((await toolflow(args)).stderr);
});

test('an answer takes the place of the status line', () => {
  const args = ['--import', `${AS_TERMINAL};process.stdout.isTTY=true`, packagePath('dist/cli/bin.js')];
  const options = { encoding: 'utf8', env: { ...process.env, TERM: 'xterm' } } as const;
  const { stdout } = spawnSync(process.execPath, [...args, 'map', '--scenario', 'create', '--state', 'files'], options);
  expect(stdout.split('\n')[0]).toBe(`${CLEAR_LINE}Scenario create (files): success, no wait`);
});

const BUSY_STAGE = `
  import { withStatus } from '${built('cli/status')}';
  import { stage } from '${built('pipeline/progress')}';
  await withStatus(() => stage('pages', () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000)));`;

test('the time runs on while a stage holds the main thread', () => {
  const output = onTerminal(['--input-type=module', '--eval', BUSY_STAGE]);
  expect([statusesIn(output), leftOnScreen(output)]).toEqual([['Writing the pages'], '']);
  expect(new Set(output.match(/\d+ s/g)).size).toBeGreaterThan(1);
});

test('a terminal that cannot redraw gets no status', () => {
  const args = [packagePath('dist/cli/bin.js'), 'render', packagePath('output/example'), '--out', tempFolder()];
  expect(onTerminal(args, 'dumb')).toMatch(/^Wrote .*\n$/);
});
