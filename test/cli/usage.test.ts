import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { neutralise } from '../../src/cli/terminal.ts';
import { loadMap } from '../../src/model/load.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { toolflow } from '../support/cli.ts';
import { tempFolder } from '../support/extension.ts';

const example = packagePath('output/example');

test.each([
  [[], 'Usage: toolflow'],
  [['mpa'], 'Did you mean map?'],
  [['map', '--colour'], "unknown option '--colour'"],
  [['map', '--images', 'svg,gif'], 'Give one or more of svg, png, pdf'],
  [['map', '--out', ''], 'It is empty.'],
  [['map', ''], 'The name of a checkout is empty.'],
  [['render', example], "required option '--out <dir>'"],
  [['render', 'absent', '--out', 'pages'], 'There is no map at absent.'],
])('bad usage %j exits 2', async (args, reason) => {
  expect(await toolflow(args, { cwd: tempFolder() })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(reason),
  });
});

describe('the compiler', () => {
  const run = async (...args: string[]) => {
    const { code, stderr } = await toolflow(args, { cwd: tempFolder(), env: { NODE_DEBUG: 'module' } });
    return { code, loaded: stderr.includes('ts-morph') };
  };

  test('is loaded by map', async () => {
    expect(await run('map', 'absent')).toEqual({ code: 2, loaded: true });
  });

  test.each([
    ['--help'],
    ['why', example, loadMap(example).tools[0]?.name ?? ''],
    ['diff', example, example],
    ['check', example, '--baseline', 'baseline.json', '--update'],
    ['render', join(example, 'map.json'), '--out', 'pages'],
  ])('is not loaded by %s', async (...args) => {
    expect(await run(...args)).toEqual({ code: 0, loaded: false });
  });
});

test('analysed text cannot drive a terminal or a CI runner', () => {
  expect(neutralise('a\u001b[2J\r\u202eb\n  ::error::c ##[group]\té')).toBe(
    'a\\u001b[2J\\u000d\\u202eb\n  \\::error::c ##\\[group]\té',
  );
});
