import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toolflow } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';
import { savedShop } from './shop.ts';

const folder = await savedShop();
const text = readFileSync(join(folder, 'map.json'), 'utf8');
const commands = (map: string) => [
  ['why', map, 'order'],
  ['diff', folder, map],
  ['check', map, '--baseline', join(tempFolder(), 'baseline.json'), '--update'],
];

test.each([
  [
    'from a newer format',
    text.replace(/"formatVersion": \d+/, '"formatVersion": 99'),
    'is in a newer format (version 99)',
  ],
  ['that is cut off', text.slice(0, text.length / 2), 'is cut off'],
])('a map %s is refused by every command', async (_, damaged, message) => {
  for (const args of commands(writeFiles(tempFolder(), { 'map.json': damaged }))) {
    expect(await toolflow(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  }
});
