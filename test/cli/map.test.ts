import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadMap } from '../../src/model/load.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { toolflow } from '../support/cli.ts';
import { exampleFolders } from '../support/example.ts';
import { readFiles, tempFolder, toolEntry, writeExtension, writeFiles } from '../support/extension.ts';

/** An extension whose tools each have the given body. */
function extension(bodies: Record<string, string>, files: object = {}, manifest: object = {}) {
  const registrations = Object.entries(bodies).map(
    ([name, body]) => `vscode.lm.registerTool('${name}', { async invoke() { ${body} } });`,
  );
  return writeExtension({
    manifest: { contributes: { languageModelTools: Object.keys(bodies).map((name) => toolEntry(name)) }, ...manifest },
    files: {
      'src/extension.ts': `import * as vscode from 'vscode';\nexport function activate() {\n${registrations.join('\n')}\n}`,
      ...files,
    },
  });
}
const REPLY = "return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart('Done')]);";
const ASK = `await vscode.window.showInputBox(); ${REPLY}`;
const verdictsIn = (folder: string) =>
  loadMap(folder).tools.map(({ name, routes }) => [name, ...routes.map(({ verdict }) => verdict)]);

test('progress and a summary go to stderr, and a rerun removes the pages of a tool that is gone', async () => {
  const cwd = tempFolder();
  const folder = join(cwd, 'output/map');
  const { stderr, ...rest } = await toolflow(['map', extension({ ask: ASK, tell: REPLY })], { cwd });
  expect(rest).toEqual({ code: 0, stdout: '' });
  expect(stderr).toMatchInlineSnapshot(`
    "Read acme.sample: 1 file, 2 contributed tools
    Tracing in 1 state: default
    Mapped 2 tools, with 1 finding (1 high)
      default: 1 waits on a person, 1 never waits
    Wrote output/map/README.md, and output/map/review.html for a browser
    "
  `);
  expect(readdirSync(join(folder, 'tools')).sort()).toEqual(['ask.md', 'tell.md']);

  writeFiles(folder, { 'tools/notes.md': 'Mine' });
  expect((await toolflow(['map', extension({ tell: REPLY })], { cwd })).code).toBe(0);
  expect(readdirSync(join(folder, 'tools')).sort()).toEqual(['notes.md', 'tell.md']);
});

describe('bad input exits 2, is named, and leaves the previous output whole', () => {
  const out = tempFolder();
  const good = extension({ tell: REPLY });
  const cwd = writeFiles(tempFolder(), {
    'bad.yaml': 'states: [',
    'empty/notes.md': '',
    'templates/README.md.hbs': '{{#if',
  });
  beforeAll(async () => expect((await toolflow(['map', extension({ ask: ASK }), '--out', out])).code).toBe(0));

  test.each([
    ['a missing path', [good, 'absent'], 'absent does not exist.'],
    ['a file for a folder', ['bad.yaml'], 'bad.yaml is a file.'],
    ['a folder with no extension', ['empty'], 'empty holds no VS Code extension'],
    ['a broken manifest', [extension({}, { 'package.json': '{ "name": ' })], 'package.json:1 is not valid JSON'],
    ['a missing profile', [good, '--profile', 'absent.yaml'], 'absent.yaml'],
    ['a broken profile', [good, '--profile', 'bad.yaml'], 'bad.yaml:1'],
    ['a broken template', [good, '--templates', 'templates'], 'index.hbs'],
    ['missing templates', [good, '--templates', 'absent'], 'absent'],
  ])('%s', async (_, args, reason) => {
    const before = readFiles(out);
    const { code, stderr } = await toolflow(['map', ...args, '--out', out], { cwd });
    expect(code).toBe(2);
    expect(stderr.slice(stderr.indexOf('error: '))).toContain(reason);
    expect(stderr).not.toMatch(/toolflow failed|^\s+at /m);
    expect(readFiles(out)).toEqual(before);
  });
});

test('a syntax error is a warning', async () => {
  const out = tempFolder();
  const folder = extension({ ask: `require('./broken'); ${ASK}` }, { 'src/broken.ts': '\nconst a = ;' });
  const { code, stderr } = await toolflow(['map', folder, '--out', out, '--strict']);
  expect([code, verdictsIn(out)]).toEqual([0, [['ask', 'waits']]]);
  expect(stderr).toContain('warning: src/broken.ts:2 has a syntax error');
});

test('a long list of warnings is cut short, and the report has them all', async () => {
  const out = tempFolder();
  const names = Array.from({ length: 12 }, (_, index) => `broken${index}`);
  const files = Object.fromEntries(names.map((name) => [`src/${name}.ts`, 'const a = ;']));
  const folder = extension({ tell: names.map((name) => `require('./${name}');`).join('') }, files);
  const { stderr } = await toolflow(['map', folder, '--out', out]);
  expect(stderr.match(/broken\d+|lists \d+ more/g)).toEqual([...names.slice(0, 10), 'lists 2 more']);
  expect(new Set(readFiles(out)['README.md']?.match(/broken\d+/g))).toEqual(new Set(names));
});

test('a stale profile is a warning, and with --strict a failure, after the pages are written', async () => {
  const [first = '', second = ''] = exampleFolders;
  const renamed = Object.entries(readFiles(first)).map(([path, text]) => [
    path,
    text.replaceAll('RunMigrationTool', 'MigrateTool'),
  ]);
  const checkouts = [writeFiles(tempFolder(), Object.fromEntries(renamed)), second];
  const [lax = '', strict = ''] = [tempFolder(), tempFolder()];
  const warning = expect.stringMatching(/^warning: .*RunMigrationTool/m);
  expect(await toolflow(['map', ...checkouts, '--out', lax])).toMatchObject({ code: 0, stderr: warning });
  expect(await toolflow(['map', ...checkouts, '--out', strict, '--strict'])).toMatchObject({
    code: 1,
    stderr: warning,
  });
  expect(readFiles(strict)).toEqual(readFiles(lax));
});

test('with no browser for the pictures, the pages are still written', async () => {
  const out = tempFolder();
  const { code, stderr } = await toolflow([
    'map',
    extension({ ask: ASK }),
    '--out',
    out,
    '--images',
    'svg',
    '--browser',
    'absent',
  ]);
  expect([code, verdictsIn(out)]).toEqual([2, [['ask', 'waits']]]);
  expect(stderr).toContain('error: --browser names absent');
});

test('nothing in a checkout is executed', async () => {
  const marks = tempFolder();
  const mark = `require('node:fs').writeFileSync(${JSON.stringify(join(marks, 'ran'))}, '');`;
  const files = {
    'mark.js': mark,
    'webpack.config.js': mark,
    'node_modules/typescript/index.js': mark,
    'tsconfig.json': { compilerOptions: { plugins: [{ name: './mark.js' }] } },
  };
  const cwd = extension({ tell: `${mark} ${REPLY}` }, files, {
    scripts: { prepare: 'node mark.js', build: 'node mark.js' },
  });
  expect((await toolflow(['map', '.'], { cwd })).code).toBe(0);
  expect(readdirSync(marks)).toEqual([]);
});

describe('a prompt is not lost, and nothing crashes, behind', () => {
  const chain = (count: number, make: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => make(index));
  const lastLink = "import { window } from 'vscode'; export const ask = () => window.showInputBox();";
  const modules = chain(
    3000,
    (index) => `import * as next from './m${index + 1}'; export const ask = () => next.ask();`,
  );

  test.each([
    ['branches nested to the limit', `${'if (Math.random()) { '.repeat(235)}${ASK}${'}'.repeat(235)}`, {}],
    [
      'a file nested past the limit',
      `await require('./deep').ask(); ${REPLY}`,
      { 'src/deep.ts': `${lastLink} x = ${'['.repeat(600)}${']'.repeat(600)}` },
    ],
    [
      'a chain of 3,000 modules',
      `await require('./m0').ask(); ${REPLY}`,
      Object.fromEntries([...modules, lastLink].map((text, index) => [`src/m${index}.ts`, text])),
    ],
  ])('%s', async (_, body, files) => {
    const out = tempFolder();
    expect(await toolflow(['map', extension({ ask: body }, files), '--out', out])).toMatchObject({ code: 0 });
    expect(verdictsIn(out)).toEqual([['ask', expect.stringMatching(/^(waits|can-wait|not-known)$/)]]);
  });
});

test('running out of memory is explained', async () => {
  const large = Object.fromEntries([1, 2, 3].map((index) => [`src/m${index}.ts`, 'a(b);'.repeat(500_000)]));
  const folder = extension({ tell: "require('./m1'); require('./m2'); require('./m3');" }, large);
  const { code, stderr } = await toolflow(['map', folder, '--out', tempFolder()], {
    env: { NODE_OPTIONS: '--max-old-space-size=150' },
  });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: The analysis ran out of memory\./)]);
});

test('running out of memory while rendering is explained, and writes nothing', async () => {
  const map = loadMap(packagePath('output/example'));
  const [flow] = Object.values(map.flows);
  const copies = 13_650_000 / JSON.stringify(flow).length;
  for (let index = 0; index < copies; index++) map.flows[`copy${index}`] = flow;
  const [saved, out] = [writeFiles(tempFolder(), { 'map.json': JSON.stringify(map) }), tempFolder()];
  const result = await toolflow(['render', saved, '--out', out], { env: { NODE_OPTIONS: '--max-old-space-size=80' } });
  expect([result, readdirSync(out)]).toEqual([
    {
      code: 2,
      stdout: '',
      stderr: 'error: Rendering ran out of memory. Allow more with NODE_OPTIONS=--max-old-space-size=8192.\n',
    },
    [],
  ]);
});

test('a map that cannot fit in memory is refused before it is read', async () => {
  const cwd = writeFiles(tempFolder(), { 'map.json': ' '.repeat(60_000_000) });
  const env = { NODE_OPTIONS: '--max-old-space-size=40' };
  for (const args of [
    ['render', 'map.json', '--out', 'pages'],
    ['diff', 'map.json', 'map.json'],
  ]) {
    expect(await toolflow(args, { cwd, env })).toEqual({
      code: 2,
      stdout: '',
      stderr:
        'error: There is too little memory to open map.json. Allow more with NODE_OPTIONS=--max-old-space-size=8192.\n',
    });
  }
});
