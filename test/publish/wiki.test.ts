import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { tempFolder, writeFiles } from '../support/extension.ts';
import { TOKENS } from '../support/mock-github.ts';
import { git } from '../support/wiki.ts';
import { COMMIT, emptyMap, pages, setUp } from './pages.ts';

const SUBJECT = 'Map the agent tools of widgets@01234567';
const RECORD = '.toolflow/Agent-tools.json';
const WITHOUT_BUILD = { 'README.md': '# Tools\n\n[Gaps](gaps.md)\n' };

describe.concurrent('a run', () => {
  test('pushes flat pages to the default branch in one commit, with no git identity', async () => {
    const { wiki, publish } = await setUp();
    expect(await publish(pages({ 'notes.md': 'Private\n' }))).toEqual({
      code: 0,
      stderr: '',
      stdout: `Changed 3 files in the wiki ${wiki.path}:
  add    Agent-tools-gaps.md
  add    Agent-tools-tools-build.md
  add    Agent-tools.md
`,
    });
    expect(wiki.files()).toEqual([
      RECORD,
      'Agent-tools-gaps.md',
      'Agent-tools-tools-build.md',
      'Agent-tools.md',
      'Home.md',
    ]);
    expect(wiki.read('Agent-tools.md')).toBe(
      '# Tools\n\n[Gaps](Agent-tools-gaps) and [build](Agent-tools-tools-build#inputs)\n',
    );
    expect(git(wiki.path, 'branch').trim()).toBe('* trunk');
    expect(wiki.subjects()).toEqual([SUBJECT, 'An edit']);
    expect(git(wiki.path, 'log', '-1', '--format=%b').trim()).toBe(`acme/widgets ${COMMIT}`);
  });

  test('makes no commit when nothing changed', async () => {
    const { wiki, publish } = await setUp();
    await publish(pages());
    expect((await publish(pages())).stdout).toBe(`The wiki ${wiki.path} is up to date.\n`);
    expect(wiki.subjects()).toEqual([SUBJECT, 'An edit']);
  });

  test("removes its own old page, and leaves other people's, even under its prefix", async () => {
    const { wiki, publish } = await setUp();
    await publish(pages());
    wiki.edit({ 'Agent-tools-meeting.md': 'Notes\n' });
    expect((await publish(pages(WITHOUT_BUILD))).stdout).toBe(
      `Changed 2 files in the wiki ${wiki.path}:\n  remove Agent-tools-tools-build.md\n  update Agent-tools.md\n`,
    );
    expect(wiki.files()).toEqual([
      RECORD,
      'Agent-tools-gaps.md',
      'Agent-tools-meeting.md',
      'Agent-tools.md',
      'Home.md',
    ]);
  });

  test('keeps two prefixes apart, and starts an empty repository', async () => {
    const { wiki, publish } = await setUp(null);
    await publish(pages(WITHOUT_BUILD), ['--prefix', 'Tools']);
    await publish(pages({ 'README.md': 'Next\n' }), ['--prefix', 'Tools-next']);
    expect((await publish(pages(WITHOUT_BUILD), ['--prefix', 'Tools'])).stdout).toContain('is up to date');
    expect(wiki.files().filter((file) => file.endsWith('.md'))).toEqual(['Tools-gaps.md', 'Tools-next.md', 'Tools.md']);
  });

  test('with --dry-run lists the changes and makes none', async () => {
    const { wiki, publish } = await setUp();
    expect((await publish(pages(WITHOUT_BUILD), ['--dry-run'])).stdout).toBe(
      `Would change 2 files in the wiki ${wiki.path}:\n  add    Agent-tools-gaps.md\n  add    Agent-tools.md\n`,
    );
    expect(wiki.subjects()).toEqual(['An edit']);
  });

  test('carries pictures over, and changes nothing in a page but its links', async () => {
    const { wiki, publish } = await setUp();
    const page = (picture: string, gaps: string) =>
      [
        '> [!NOTE]\n> Generated.',
        `![flow](${picture} "A flow") <img alt="flow" src="${picture}">`,
        `| a |\n|-|\n| [x \\| y](${gaps}#top) |`,
        '`[code](gaps.md)` [out](https://example.com/gaps.md) [here](#top) [by name][ref]',
        '```mermaid\nA->>B: [text](gaps.md)\n```',
        `[ref]: ${gaps}\n`,
      ].join('\n\n');
    const bytes = Buffer.from([0x89, 0x50, 0x0d, 0x0a, 0x00, 0xff]);
    await publish(pages({ 'README.md': page('diagrams/a%20b.png', './gaps.md'), 'diagrams/a b.png': bytes }));
    expect(wiki.read('Agent-tools.md')).toBe(page('Agent-tools/diagrams/a-b.png', 'Agent-tools-gaps'));
    expect(readFileSync(join(wiki.draft({ x: '' }), 'Agent-tools/diagrams/a-b.png'))).toEqual(bytes);
  });
});

describe.concurrent("other people's work", () => {
  test.each([
    ['replace', { 'gaps.md': 'Newer\n' }, 'Agent-tools-gaps.md'],
    ['remove', WITHOUT_BUILD, 'Agent-tools-tools-build.md'],
  ])('stops before it would %s an edited page, unless told to overwrite', async (_, files, page) => {
    const { wiki, publish } = await setUp();
    await publish(pages());
    wiki.edit({ [page]: 'My edit\n' });
    const stopped = await publish(pages(files));
    expect(stopped).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`after toolflow wrote them:\n  ${page}\n`),
    });
    expect(wiki.read(page)).toBe('My edit\n');
    expect((await publish(pages(files), ['--overwrite'])).code).toBe(0);
    expect(git(wiki.path, 'log', '-1', '--format=%s', '--', page).trim()).toBe(SUBJECT);
  });

  test.each(['Agent-tools-gaps.md', 'old/agent tools GAPS.rst'])('never takes over the page %s', async (page) => {
    const { wiki, publish } = await setUp({ [page]: 'Mine\n' });
    const { code, stderr } = await publish(pages(), ['--overwrite']);
    expect([code, wiki.files()]).toEqual([2, [page]]);
    expect(stderr).toContain(`that toolflow did not write:\n  ${page}\n`);
  });

  test('is safe from a record that claims Home.md', async () => {
    const { wiki, publish } = await setUp();
    const id = git(wiki.path, 'rev-parse', 'trunk:Home.md').trim();
    wiki.edit({ [RECORD]: JSON.stringify({ formatVersion: 1, files: { 'Home.md': id } }) });
    expect((await publish(pages(), ['--overwrite'])).code).toBe(0);
    expect(wiki.read('Home.md')).toBe('Welcome\n');
  });

  /** Lands someone's commit while the first push is being received. */
  function pushMeanwhile(wiki, files: Record<string, string>) {
    git(wiki.draft(files), 'push', 'origin', 'HEAD:refs/drafts/next');
    wiki.beforeReceiving('unset GIT_QUARANTINE_PATH; git update-ref refs/heads/trunk refs/drafts/next; rm "$0"');
  }

  test('survives a concurrent push', async () => {
    const { wiki, publish } = await setUp();
    pushMeanwhile(wiki, { 'Other.md': 'Theirs\n' });
    expect((await publish(pages())).code).toBe(0);
    expect(wiki.subjects()).toEqual([SUBJECT, 'An edit', 'An edit']);
    expect(wiki.read('Other.md')).toBe('Theirs\n');
  });

  test('survives a concurrent edit of a published page', async () => {
    const { wiki, publish } = await setUp();
    await publish(pages());
    pushMeanwhile(wiki, { 'Agent-tools-gaps.md': 'Theirs\n' });
    expect((await publish(pages({ 'gaps.md': 'Newer\n' }))).stderr).toContain('were edited in the wiki');
    expect(wiki.read('Agent-tools-gaps.md')).toBe('Theirs\n');
  });
});

describe.concurrent('a failure', () => {
  test('of a rejected push quotes the remote, and is not tried again', async () => {
    const { wiki, publish } = await setUp();
    wiki.beforeReceiving('echo tried >> attempts; echo "The wiki is frozen" >&2; exit 1');
    const { code, stderr } = await publish(pages());
    expect([code, wiki.subjects()]).toEqual([2, ['An edit']]);
    expect(stderr).toMatch(/rejected the push, and is unchanged.*The wiki is frozen/s);
    expect(readFileSync(join(wiki.path, 'attempts'), 'utf8')).toBe('tried\n');
  });

  test.each([
    ['a wiki that was never made', 'acme/other', TOKENS.workflow, 'does not exist yet'],
    ['no token', 'acme/widgets', undefined, 'Set GITHUB_TOKEN to a token that may push'],
    ['a token that may only read', 'acme/widgets', TOKENS.readOnly, 'needs "contents: write"'],
  ])('over HTTP names %s', async (_, repository, GITHUB_TOKEN, message) => {
    const { github, publish } = await setUp();
    const result = await publish(pages(), ['--wiki', `${github.url}/${repository}.wiki.git`], { GITHUB_TOKEN });
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  });

  test('over HTTP names a rate limit', async () => {
    const { github, publish } = await setUp();
    github.faults.push({ on: 'GET /acme', status: 429 });
    const { stderr } = await publish(pages(), ['--wiki', `${github.url}/acme/widgets.wiki.git`]);
    expect(stderr).toContain('answered with a rate limit');
  });

  test.each([
    ['a missing page', { 'gaps.md': '[x](gone.md)' }, [], 'links to gone.md, which is missing'],
    ['two pages of one name', { 'gaps.md': '[x](tools-build.md)', 'tools-build.md': '' }, [], 'would both be'],
    ['a newer map', { 'map.json': { ...emptyMap(), formatVersion: 99 } }, [], 'newer format'],
    ['a cut-off map', { 'map.json': JSON.stringify(emptyMap()).slice(0, 90) }, [], 'cut off'],
    ['a bad issue', {}, ['--issue', '7'], 'OWNER/REPO#N'],
    ['an issue and no token', {}, ['--issue', 'acme/widgets#7'], '--issue needs a token'],
    ['the prefix Home', {}, ['--prefix', 'home'], '--prefix must be'],
  ])('comes before any change, with %s', async (_, files, args, message) => {
    const { wiki, publish } = await setUp();
    expect(await publish(pages(files), args)).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
    expect(wiki.subjects()).toEqual(['An edit']);
  });

  test('keeps a file outside the folder out of the wiki', async () => {
    const { publish } = await setUp();
    const folder = pages({ 'gaps.md': '[x](private.txt)' });
    symlinkSync(join(writeFiles(tempFolder(), { 'a.txt': 'Private' }), 'a.txt'), join(folder, 'private.txt'));
    expect((await publish(folder)).stderr).toContain('lies outside');
  });
});

describe.concurrent('the token', () => {
  test('reaches the wiki, and no argument, file or output', async () => {
    const { wiki, github, publish } = await setUp();
    const [home, scratch] = [tempFolder(), tempFolder()];
    // This git notes its arguments, and any file of the clone that holds the token.
    const spy = `#!/bin/sh\necho "$@" >> ${home}/seen\ngrep -r "$GITHUB_TOKEN" ${scratch} >> ${home}/seen\nexec ${which.sync('git')} "$@"\n`;
    writeFiles(home, { '.gitconfig': '[credential]\nhelper = store\n' });
    writeFileSync(join(home, 'git'), spy, { mode: 0o755 });
    const env = { GITHUB_TOKEN: TOKENS.workflow, HOME: home, TMPDIR: scratch, PATH: `${home}:${process.env.PATH}` };
    const result = await publish(pages(), ['--wiki', `${github.url}/acme/widgets.wiki.git`], env);
    const seen = readFileSync(join(home, 'seen'), 'utf8');
    expect([result.code, wiki.subjects()]).toEqual([0, [SUBJECT, 'An edit']]);
    expect(seen).toContain(' push ');
    expect(seen + result.stdout + result.stderr).not.toContain(TOKENS.workflow);
    expect([existsSync(join(home, '.git-credentials')), readdirSync(scratch)]).toEqual([false, []]);
  });

  test('is not sent to a host other than its GitHub', async () => {
    const [{ publish }, other] = [await setUp(), await setUp()];
    const args = ['--wiki', `${other.github.url}/acme/widgets.wiki.git`];
    expect((await publish(pages(), args, { GITHUB_TOKEN: TOKENS.workflow })).stderr).toContain('is sent only to');
    expect(other.wiki.subjects()).toEqual(['An edit']);
  });

  test('is refused in the URL, and not repeated', async () => {
    const { github, publish } = await setUp();
    const url = `${github.url.replace('//', `//x:${TOKENS.person}@`)}/acme/widgets.wiki.git`;
    const { stderr } = await publish(pages(), ['--wiki', url]);
    expect(stderr).toContain('must not hold credentials');
    expect(stderr).not.toContain(TOKENS.person);
    expect(github.requests).toEqual([]);
  });
});
