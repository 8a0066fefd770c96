import { expect, test } from 'vitest';
import { findingsOf, gapsOf } from './gaps.ts';

const giving = (failure, success) => `
  async function send() {
    if (!fs.existsSync('outbox')) return ${failure};
    await fs.promises.appendFile('sent', '');
    return ${success};
  }`;
const module = giving(`{ success: false, why: 'Empty' }`, `{ success: true, id: 'a' }`);
const edit = 'new vscode.WorkspaceEdit()';

test('a record that can say "failed" and is dropped is a gap', async () => {
  const findings = await findingsOf({ module, invoke: 'await send(); // drop' });
  expect(findings).toMatchObject([{ rule: 'dropped-outcome', severity: 'high', locations: ['drop'] }]);
  expect(findings[0].experience).toContain('gives { success: false }');
});

test.each([
  ['a status', { module: giving(`{ status: 'error' }`, `{ status: 'sent' }`), invoke: 'await send(); // drop' }],
  ['an error in a record', { module: giving(`{ error: 'Empty' }`, '{}'), invoke: 'await send(); // drop' }],
  ['an Error that is returned', { module: giving(`new Error('Empty')`, 'undefined'), invoke: 'await send(); // drop' }],
  ['a value that a reaction does not take', { module, invoke: `return send().then(() => reply('Sent')); // drop` }],
  ['a value that is only logged', { module, invoke: 'const sent = await send(); // drop\nconsole.log(sent);' }],
  ['a word', { module: giving(`'failed'`, `'sent'`), invoke: 'await send(); // drop' }],
  ['a boolean that answers for a change', { module: giving('false', 'true'), invoke: 'await send(); // drop' }],
  ['a list of outcomes', { module, invoke: 'await Promise.all([send(), send()]); // drop' }],
  [
    'a record of which only the rest is read',
    { module, invoke: 'const sent = await send(); // drop\nconsole.log(sent.id);' },
  ],
  ['a record that is taken apart', { module, invoke: 'const { id } = await send(); // drop\nreturn reply(id);' }],
  [
    'a handler that answers with a record',
    {
      module: `async function save() { try { await fs.promises.writeFile('a', ''); return { ok: true }; } catch { return { ok: false }; } }`,
      invoke: 'await save(); // drop',
    },
  ],
  ['an edit', { invoke: `await vscode.workspace.applyEdit(${edit}); // drop` }],
  ['an edit that is not awaited', { invoke: `vscode.workspace.applyEdit(${edit}); // drop` }],
  [
    'an edit behind a wrapper',
    {
      module: 'async function apply(e) { return await vscode.workspace.applyEdit(e); }',
      invoke: `await apply(${edit}); // drop`,
    },
  ],
  ["an editor's edit", { invoke: `await vscode.window.activeTextEditor.edit((b) => b.insert(b.start, 'a')); // drop` }],
  ['a response', { invoke: `await fetch('https://example.invalid', { method: 'POST' }); // drop` }],
])('so is %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual(['dropped-outcome at drop']);
});

test.each([
  [
    'a value that is tested',
    { module, invoke: `const sent = await send(); if (!sent.success) throw new Error('No.');` },
  ],
  [
    'another property that is tested',
    { module, invoke: `const sent = await send(); if (!sent.id) throw new Error('No.');` },
  ],
  [
    'a value that the agent is given',
    { module, invoke: 'const sent = await send(); return reply(JSON.stringify(sent));' },
  ],
  ['an edit that is tested', { invoke: `if (!(await vscode.workspace.applyEdit(${edit}))) throw new Error('No.');` }],
  [
    'an edit that is logged and tested',
    {
      invoke: `const ok = await vscode.workspace.applyEdit(${edit}); console.log(ok); if (!ok) throw new Error('No.');`,
    },
  ],
  ['what a built-in hands back', { invoke: `Object.assign(new Error('No.'), { code: 1 });` }],
  ['a record that cannot fail', { module: giving('{ ok: true }', '{ ok: true }'), invoke: 'await send();' }],
  [
    'a flag that tells of no failure',
    { module: giving('{ changed: false }', '{ changed: true }'), invoke: 'await send();' },
  ],
  [
    'an answer that changes nothing',
    { module: `const has = async () => (fs.existsSync('a') ? true : false);`, invoke: 'await has();' },
  ],
  ['work in the background', { module, invoke: 'void send();' }],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
