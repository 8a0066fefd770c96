import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { JSDOM } from 'jsdom';
import { afterEach, expect, test, vi } from 'vitest';
import { plainMessage } from '../../src/diagram/sequence.ts';
import { drawPictures } from '../../src/images/draw-pictures.ts';
import { findBrowser } from '../../src/images/find-browser.ts';
import { describeWithBrowser } from '../support/browser.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';

const HOSTILE = '</script><b>x</b> #1; %% $$y$$ &amp; `z`';

function diagramsOf(texts: Record<string, string>) {
  const participants = ['agent', 'host'].map((role) => ({ role, title: role }));
  const overviews = Object.entries(texts).map(([id, text]) => {
    const items = [{ kind: 'loop', arms: [{ label: text, items: [plainMessage('agent', 'host', 'request', text)] }] }];
    return [
      id,
      [{ states: [], sequence: { id, title: text, participants, items, ending: { told: [text], happened: ['-'] } } }],
    ];
  });
  return { overviews: Object.fromEntries(overviews), scenarios: {} };
}

function program(name: string, script = 'exit 1') {
  const folder = writeFiles(tempFolder(), { [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, name), 0o755);
  return { folder, path: join(folder, name) };
}

afterEach(() => vi.unstubAllEnvs());

test.skipIf(process.platform === 'win32')('--browser comes before the variable, and the variable before PATH', () => {
  const [named, variable, installed] = [program('named'), program('variable'), program('microsoft-edge')];
  const env = { PATH: installed.folder, PUPPETEER_EXECUTABLE_PATH: variable.path };
  expect(findBrowser(named.path, env)).toBe(named.path);
  expect(findBrowser(undefined, env)).toBe(variable.path);
  expect(findBrowser(undefined, { PATH: installed.folder })).toBe(installed.path);
  expect(() => findBrowser('no-such-browser', env)).toThrow('--browser names no-such-browser, which is not a program.');
});

test.runIf(process.platform === 'linux')(
  'with no browser, the sources are kept and the failure says what to install',
  async () => {
    vi.stubEnv('PATH', tempFolder());
    vi.stubEnv('PUPPETEER_EXECUTABLE_PATH', '');
    const { files, failure } = await drawPictures(diagramsOf({ one: 'One' }), {
      formats: ['svg'],
      folder: tempFolder(),
    });
    expect([...files.keys()]).toEqual(['diagrams/one.mmd']);
    expect(failure?.message).toMatch(/Install Chrome, Chromium or Edge.*--browser/);
  },
);

test.skipIf(process.platform === 'win32')('a program that is no browser is named in the failure', async () => {
  const { path } = program('broken');
  const { failure } = await drawPictures(diagramsOf({ one: 'One' }), {
    formats: ['svg'],
    folder: tempFolder(),
    browser: path,
  });
  expect(failure?.message).toContain(`${path} did not start`);
});

describeWithBrowser('pictures', (browser) => {
  test('each format is drawn, hostile text stays text, and a rerun draws only what changed', async () => {
    const folder = tempFolder();
    const first = await drawPictures(diagramsOf({ one: HOSTILE }), { formats: ['svg', 'png', 'pdf'], folder, browser });
    const bytes = (format: string) => Buffer.from(first.files.get(`diagrams/one.${format}`));
    expect(first.failure).toBeUndefined();
    expect([bytes('png').toString('latin1', 1, 4), bytes('pdf').toString('latin1', 0, 4)]).toEqual(['PNG', '%PDF']);

    const { document } = new JSDOM(bytes('svg').toString(), { contentType: 'image/svg+xml' }).window;
    const drawn = [...document.querySelectorAll('text')]
      .map((text) => text.textContent)
      .join('')
      .replace(/\s/g, '');
    expect(drawn.split(HOSTILE.replace(/\s/g, '')).length - 1).toBe(4);
    expect(document.querySelectorAll('script, b, foreignObject')).toHaveLength(0);

    writeFiles(folder, Object.fromEntries(first.files));
    const log = vi.fn();
    const second = await drawPictures(diagramsOf({ one: HOSTILE, two: 'Two' }), {
      formats: ['svg'],
      folder,
      browser,
      log,
    });
    expect(log.mock.calls.flat()).toEqual(['Drawing 1 picture; 1 unchanged', '  1/1 diagrams/two.svg']);
    expect([...second.files.keys()].sort()).toEqual(
      ['one.mmd', 'one.svg', 'two.mmd', 'two.svg'].map((name) => `diagrams/${name}`),
    );

    const third = await drawPictures(diagramsOf({ one: 'Changed' }), { formats: ['svg'], folder, browser });
    expect(Buffer.from(third.files.get('diagrams/one.svg')).toString()).toContain('Changed');
  });

  test('the same diagram gives the same bytes', async () => {
    const draw = () =>
      drawPictures(diagramsOf({ one: 'One' }), { formats: ['svg', 'png', 'pdf'], folder: tempFolder(), browser });
    const [first, second] = [await draw(), await draw()];
    const differing = [...first.files].filter(
      ([path, bytes]) => !Buffer.from(bytes).equals(Buffer.from(second.files.get(path))),
    );
    expect(differing.map(([path]) => path)).toEqual([]);
  });
});
