import { expect, test } from 'vitest';
import { findingsOf, gapsOf } from './gaps.ts';

test('a caught error that becomes a result is a gap', async () => {
  const findings = await findingsOf({
    invoke: `
      try {
        await run('npm', ['install'], token);
      } catch (error) { // catch
        return reply(\`Installing failed: \${error}\`); // reply
      }`,
  });
  expect(findings).toMatchObject([{ rule: 'failure-as-result', locations: ['catch', 'reply'] }]);
  expect(findings[0].experience).toContain('“Installing failed: ‹error›”');
});

test("so is one in a promise's catch", async () => {
  const invoke = `return run('npm', ['install'], token).then(() => reply('Installed')).catch(() => reply('It failed')); // catch`;
  expect(await gapsOf({ invoke })).toEqual(['failure-as-result at catch']);
});

test('so is an error that is kept as text and replied later', async () => {
  const invoke = `
    let message = 'Installed';
    try { await run('npm', ['install'], token); } catch (error) { message = \`It failed: \${error}\`; } // catch
    return reply(message);`;
  expect(await gapsOf({ invoke })).toEqual(['failure-as-result at catch']);
});

test('so is one that a helper returns as text', async () => {
  const module = `
    async function install(token: vscode.CancellationToken) {
      try { await run('npm', ['install'], token); return 'Installed'; } catch (error) { return \`It failed: \${error}\`; } // catch
    }`;
  expect(await gapsOf({ module, invoke: 'return reply(await install(token));' })).toEqual([
    'failure-as-result at catch',
  ]);
});

const installing = (handler) => ({
  invoke: `try { await run('npm', ['install'], token); } catch (error) { ${handler} }`,
});

test.each([
  ['an error that is thrown on', installing(`throw new Error('Installing failed.');`)],
  [
    'a result for a cancellation',
    installing(`if (error instanceof vscode.CancellationError) return reply('Stopped'); throw error;`),
  ],
  ['a fallback', installing(`await run('yarn', ['install'], token); return reply('Installed with Yarn');`)],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});

test.each([
  [`'Installing failed: ' + error`, 'low', true],
  ['JSON.stringify({ success: false })', 'low', true],
  ['error.message', 'low', true],
  [`'No packages to install.'`, 'medium', undefined],
  [`'No errors found.'`, 'medium', undefined],
  [`'Installed without errors.'`, 'medium', undefined],
])('the result %s is %s', async (text, severity, stated) => {
  const findings = await findingsOf(installing(`return reply(${text});`));
  expect(findings.map((one) => [one.rule, one.severity, one.stated])).toEqual([
    ['failure-as-result', severity, stated],
  ]);
});

test('a result that is a plain record counts as one', async () => {
  const invoke = `
    return new Promise(async (resolve) => {
      try { await fs.promises.writeFile('a', ''); resolve(reply('Saved')); }
      catch { resolve({ content: [new vscode.LanguageModelTextPart('Saving failed')] }); } // catch
    });`;
  expect(await gapsOf({ invoke })).toEqual(['failure-as-result at catch']);
});
