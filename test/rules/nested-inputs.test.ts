import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf } from './gaps.ts';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const text = { type: 'string' };

async function titlesOf(code, more = {}) {
  const edits = { type: 'array', items: object({ file: text, range: object({ start: text, end: text }) }, more) };
  const tools = [toolEntry('sample', { inputSchema: object({ edits }) })];
  const findings = await findingsOf({ invoke: `const { edits } = options.input; ${code}`, tools });
  return findings.map(({ severity, title }) => `${severity}: ${title}`);
}

const readAll = 'for (const { file, range } of edits) console.log(file, range.start, range.end);';

test.each([
  [
    'for (const edit of edits) console.log(edit.file, edit.range.start);',
    ['medium: sample ignores its input edits[].range.end'],
  ],
  ['console.log(edits[0].file);', ['medium: sample ignores its input edits[].range']],
  [`${readAll} edits.some((edit) => edit.force);`, ['low: The input edits[].force is read but not declared']],
  [
    'edits.forEach(({ filePath, range: { start, end } }) => console.log(filePath, start, end));',
    ['medium: sample ignores its input edits[].file', 'medium: The input edits[].filePath is read but not declared'],
  ],
])('%s', async (code, titles) => {
  expect(await titlesOf(code)).toEqual(titles);
});

test.each([
  ['every property read', readAll],
  ['the members of lists and strings', `${readAll} console.log(edits.length, edits.slice(1).at(0).file.length);`],
  ['a list that is not taken apart', 'return reply(String(edits.length));'],
  ['a record that is used whole', 'console.log(edits[0].file); return reply(JSON.stringify({ edits }));'],
  [
    'a record that is spread',
    'const copies = edits.map((edit) => ({ ...edit, name: edit.file })); console.log(copies);',
  ],
  [
    'a record that is read by a computed key',
    `for (const edit of edits) console.log(edit.file, edit[fs.readFileSync('key', 'utf8')]);`,
  ],
  ['a test with in', `for (const edit of edits) console.log(edit.file, 'range' in edit);`],
  ['a record that is kept for later', 'console.log(edits[0].file); await context.globalState.update("edits", edits);'],
])('spares %s', async (_, code) => {
  expect(await titlesOf(code)).toEqual([]);
});

test('spares a record that allows any property', async () => {
  expect(await titlesOf(`${readAll} console.log(edits[0].force);`, { additionalProperties: true })).toEqual([]);
});
