import { expect, test } from 'vitest';
import { findingsOf, gapsOf } from './gaps.ts';

test('a failed change that is only logged is a gap', async () => {
  const invoke = `
    try {
      await run('npm', ['install'], token); // install
    } catch (error) { // catch
      console.error(error);
    }`;
  const findings = await findingsOf({ invoke });
  expect(findings).toMatchObject([{ rule: 'swallowed-error', severity: 'high', locations: ['catch', 'install'] }]);
  expect(findings[0].experience).toContain('Running “npm install” can fail.');
});

test('so is one that only the user is shown, where the caller drops the value', async () => {
  const module = `
    async function select() {
      try {
        await vscode.workspace.getConfiguration('sample').update('path', 'a');
      } catch { // catch
        void vscode.window.showErrorMessage('The path was not saved.');
        return;
      }
    }`;
  expect(await gapsOf({ module, invoke: 'await select();' })).toEqual(['swallowed-error at catch']);
});

test('only the innermost handler swallows it', async () => {
  const invoke = `
    try {
      try { await run('npm', ['install'], token); } catch {} // inner
      JSON.parse(fs.readFileSync('a', 'utf8'));
    } catch {}`;
  expect(await gapsOf({ invoke })).toEqual(['swallowed-error at inner']);
});

test('a failed write of a file counts near the tool, and not deep in shared code', async () => {
  const module = `
    async function save() { try { await fs.promises.writeFile('a', ''); } catch {} } // catch
    async function c() { await save(); }
    async function b() { await c(); }
    async function a() { await b(); }`;
  expect(await gapsOf({ module, invoke: 'await save();' })).toEqual(['swallowed-error at catch']);
  expect(await gapsOf({ module, invoke: 'await a();' })).toEqual([]);
});

test("so does the failure of the extension's own command", async () => {
  const activate = `vscode.commands.registerCommand('sample.select', () => { if (!fs.existsSync('a')) throw new Error('Gone.'); });`;
  const invoke = `try { await vscode.commands.executeCommand('sample.select'); } catch {} // catch`;
  expect(await gapsOf({ activate, invoke })).toEqual(['swallowed-error at catch']);
});

const install = `await run('npm', ['install'], token);`;

test.each([
  ['a probe', { invoke: `let version = ''; try { version = await run('npm', ['--version'], token); } catch {}` }],
  ['a fallback', { invoke: `try { ${install} } catch { await run('yarn', ['install'], token); }` }],
  [
    'an error that is thrown later',
    { invoke: `let failure; try { ${install} } catch (e) { failure = e; } if (failure) throw failure;` },
  ],
  ['work in the background', { invoke: `void (async () => { try { ${install} } catch {} })();` }],
  [
    'a failure that the caller is told of',
    {
      module: `async function install(token: vscode.CancellationToken) { try { ${install} return true; } catch { return false; } }`,
      invoke: `if (!(await install(token))) throw new Error('Installing failed.');`,
    },
  ],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});

const write = `await fs.promises.writeFile('a', '');`;
const files = `fs.readdirSync('.')`;

test.each([
  [
    'the list of Promise.allSettled',
    `await Promise.allSettled(${files}.map((file) => fs.promises.writeFile(file, ''))); // here`,
  ],
  ['a retry that just ends', `for (let n = 0; n < 3; n++) { try { ${write} break; } catch {} } // here`],
  [
    'failures that are only logged',
    `const failed = []; try { ${write} } catch (e) { failed.push(e); } // here\nconsole.warn(failed);`,
  ],
  [
    'a handler that throws only a cancellation on',
    `try { await untilCancelled(fs.promises.writeFile('a', ''), token); } catch (e) { if (e instanceof vscode.CancellationError) throw e; } // here`,
  ],
])('so is %s', async (_, invoke) => {
  expect(await gapsOf({ invoke })).toEqual(['swallowed-error at here']);
});

test.each([
  [
    'a retry that ends in a throw',
    `for (let n = 0; n < 3; n++) { try { ${write} return reply('Saved'); } catch { await sleep(5); } } throw new Error('Not saved.');`,
  ],
  [
    'a retry with a flag',
    `let saved = false; for (const _ of ${files}) { try { ${write} saved = true; break; } catch {} } if (!saved) throw new Error('Not saved.');`,
  ],
  [
    'a retry that throws in its last round',
    `for (let n = 0; ; n++) { try { ${write} break; } catch (e) { if (n > 2) throw e; } }`,
  ],
  ['an expected code', `await fs.promises.mkdir('a').catch((e) => { if (e.code !== 'EEXIST') throw e; });`],
  [
    'failures that are collected and reported',
    `const left = []; for (const file of ${files}) { try { ${write} } catch { left.push(file); } } return reply(\`Left out: \${left.join()}\`);`,
  ],
  [
    'a list of Promise.allSettled that is read',
    `const all = await Promise.allSettled([fs.promises.writeFile('a', '')]); return reply(JSON.stringify(all));`,
  ],
  [
    'a report that holds the failure',
    `const report = { left: [] }; try { ${write} } catch { report.left.push('a'); } return reply(JSON.stringify(report));`,
  ],
  ['tidying up', `${write} await fs.promises.rm('a.tmp').catch(() => {});`],
])('spares %s', async (_, invoke) => {
  expect(await gapsOf({ invoke })).toEqual([]);
});

const SAVE = `await vscode.workspace.getConfiguration('sample').update('path', 'a');`;
const TELL = `void vscode.window.showErrorMessage('It failed.');`;

test.each([
  ['a setting, in silence', SAVE, '', 'medium'],
  ['a setting, with a message', SAVE, TELL, 'low'],
  ['a process, with a message', `await run('npm', ['install'], token);`, TELL, 'high'],
])('the severity of a failure of %s', async (_, change, handler, severity) => {
  const findings = await findingsOf({ invoke: `try { ${change} } catch { ${handler} }` });
  expect(findings.map((finding) => `${finding.severity} ${finding.rule}`)).toEqual([`${severity} swallowed-error`]);
});
