import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkMap } from '../../src/compare/check/check-map.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { tempFolder } from '../support/extension.ts';

const guide = readFileSync(packagePath('docs/fixing-a-hang.md'), 'utf8').replace(/^ {3}/gm, '');
const block = (language: string) => guide.split(`\`\`\`${language}\n`)[1]?.split('```')[0] ?? '';

test('the guide to fixing a hang works as written', async () => {
  const shop = tempFolder();
  const [profile, baseline] = [join(shop, 'toolflow.yaml'), join(shop, 'baseline.json')];
  cpSync(packagePath('fixtures/example'), shop, { recursive: true });
  writeFileSync(profile, block('yaml'));
  const edit = (file: string, from: string, to: string) => {
    const text = readFileSync(join(shop, file), 'utf8');
    expect(text).toContain(from);
    writeFileSync(join(shop, file), text.replace(from, to));
  };
  const check = async (update: boolean) =>
    checkMap(await buildMap([join(shop, 'databases'), join(shop, 'containers')], { profile }), { baseline, update });

  expect((await check(true)).passed).toBe(false);
  for (const part of block('diff').split(/^# /m).slice(1)) {
    const [file = '', ...lines] = part.trim().split('\n');
    for (let index = 0; index < lines.length; index += 2)
      edit(file, lines[index]?.slice(1) ?? '', lines[index + 1]?.slice(1) ?? '');
  }
  expect((await check(true)).passed).toBe(true);

  edit('containers/src/databases.ts', '!interactive || ', '');
  const { passed, text } = await check(false);
  expect(passed).toBe(false);
  expect(text).toContain(block('text').trim());
});
