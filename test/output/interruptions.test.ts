import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/model/package-root.ts';
import { writeFiles } from '../../src/output/write-files.ts';
import { writeInTurn } from '../../src/output/write-in-turn.ts';
import { writeFiles as plant, readFiles, tempFolder } from '../support/extension.ts';

const pages = (...names: string[]) => new Map(names.map((name) => [`${name}.md`, name]));

function expectOnly(folder: string, ...names: string[]) {
  const files = [...pages(...names).keys()];
  const { '.toolflow.json': manifest, ...rest } = readFiles(folder);
  expect([readdirSync(folder).sort(), JSON.parse(manifest).files, rest]).toEqual([
    ['.toolflow.json', ...files],
    files,
    Object.fromEntries(pages(...names)),
  ]);
}

/** A process that writes `a.md` and `b.md`, and runs some code of the test's after one of its renames. */
function writer(folder: string, rename: number, code: string) {
  const script = `
    import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    import { writeInTurn } from '${pathToFileURL(packagePath('dist/output/write-in-turn.js'))}';
    const { renameSync } = fs;
    let renames = 0;
    fs.renameSync = (from, to) => { renameSync(from, to); if (++renames === ${rename}) { ${code} } };
    syncBuiltinESMExports();
    await writeInTurn(process.argv[1], new Map([['a.md', 'a'], ['b.md', 'b']]));`;
  return spawn(process.execPath, ['--input-type=module', '--eval', script, folder]);
}

function earlierOutput() {
  const folder = tempFolder();
  writeFiles(folder, pages('old'));
  return folder;
}

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s ends the run once the output is whole', async (signal) => {
  const folder = earlierOutput();
  expect(await once(writer(folder, 2, `process.kill(process.pid, '${signal}')`), 'exit')).toEqual([null, signal]);
  expectOnly(folder, 'a', 'b');
});

test.each([1, 2, 3, 4, 5])('the next run clears up after one that is killed at rename %i', async (rename) => {
  const folder = earlierOutput();
  expect(await once(writer(folder, rename, "process.kill(process.pid, 'SIGKILL')"), 'exit')).toEqual([null, 'SIGKILL']);
  writeFiles(folder, pages('c'));
  expectOnly(folder, 'c');
});

test('a run waits for one that is writing, and then replaces all of its pages', async () => {
  const folder = earlierOutput();
  const first = writer(folder, 3, "fs.writeSync(1, 'writing'); fs.readFileSync(0);");
  const exit = once(first, 'exit');
  await once(first.stdout, 'data');
  const lines: string[] = [];
  await writeInTurn(folder, pages('c'), (line) => {
    lines.push(line);
    first.stdin.end();
  });
  expect([await exit, lines]).toEqual([[0, null], [`Waiting for another run that is writing to ${folder}`]]);
  expectOnly(folder, 'c');
});

test('a lock holds while its process lives, and not for ever', () => {
  const folder = earlierOutput();
  const lock = join(folder, `.toolflow-${process.ppid}-0-abcdef`);
  mkdirSync(lock);
  expect(() => writeFiles(folder, pages('c'))).toThrow(
    `Another run (process ${process.ppid}) is writing to ${folder}. Let it end, or choose another folder with --out. If there is no such run, remove ${lock}.`,
  );
  utimesSync(lock, 1, 1);
  writeFiles(folder, pages('c'));
  expectOnly(folder, 'c');
});

test("what the first release left is removed, and someone's folder of a like name is not", () => {
  const folder = plant(earlierOutput(), { '.toolflow-aB3dE6/new-0': '', '.toolflow-backup/notes.md': 'mine' });
  writeFiles(folder, pages('c'));
  expect(readFiles(join(folder, '.toolflow-backup'))).toEqual({ 'notes.md': 'mine' });
  rmSync(join(folder, '.toolflow-backup'), { recursive: true });
  expectOnly(folder, 'c');
});
