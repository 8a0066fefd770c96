import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { gapsOf } from './gaps.ts';

const PATH = { type: 'string', description: 'The absolute path of a file.' };

const opening = (body, target: object = PATH) => ({
  module: `import * as path from 'node:path';\nimport { pathToFileURL } from 'node:url';\nfunction locate(given: any) { ${body}\n}`,
  invoke: 'return reply(String(locate(options.input.target)));',
  tools: [toolEntry('sample', { inputSchema: { type: 'object', properties: { target } } })],
});

test.each([
  ['as it is', opening('return vscode.Uri.parse(given); // parse')],
  [
    'after a test that it is there',
    opening('if (!given) return undefined;\nreturn vscode.Uri.parse(given.trim()); // parse'),
  ],
  ['in a try', opening('try { return vscode.Uri.parse(given); // parse\n} catch { return vscode.Uri.file(given); }')],
  ['once it is found to be absolute', opening('if (path.isAbsolute(given)) return vscode.Uri.parse(given); // parse')],
  [
    'after a test of something else',
    opening(`if (given.includes('..')) return undefined;\nreturn vscode.Uri.parse(given); // parse`),
  ],
  ['behind file://', opening(`return vscode.Uri.parse('file://' + given); // parse`)],
  ['once it is resolved', opening('return vscode.Uri.parse(path.resolve(given)); // parse')],
  [
    'from a list',
    opening('return given.map((one) => vscode.Uri.parse(one)); // parse', { type: 'array', items: PATH }),
  ],
  [
    'from a list of records',
    opening('for (const { file } of given) vscode.Uri.parse(file); // parse', {
      type: 'array',
      items: { type: 'object', properties: { file: PATH } },
    }),
  ],
])('a path that is parsed %s is a gap', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual(['path-as-uri at parse']);
});

test.each([
  ['a test for "://"', opening(`return given.includes('://') ? vscode.Uri.parse(given) : vscode.Uri.file(given);`)],
  ['a pattern', opening('return /^\\w{2,}:/.test(given) ? vscode.Uri.parse(given) : vscode.Uri.file(given);')],
  [
    'a path that is not absolute',
    opening('if (path.isAbsolute(given)) return vscode.Uri.file(given);\nreturn vscode.Uri.parse(given);'),
  ],
  [
    'a test of the scheme',
    opening('const uri = vscode.Uri.parse(given); return uri.scheme.length > 1 ? uri : vscode.Uri.file(given);'),
  ],
  ['a path that was made a URI', opening('return vscode.Uri.parse(vscode.Uri.file(given).toString());')],
  ['a path that is tried both ways', opening('return [vscode.Uri.file(given), vscode.Uri.parse(given)];')],
  ['a path that was made a URL', opening('return vscode.Uri.parse(pathToFileURL(given).href);')],
  ["a scheme of the code's own", opening(`return vscode.Uri.parse('notes:' + given);`)],
  [
    'an input that is described as a URI',
    opening('return vscode.Uri.parse(given);', { type: 'string', description: 'A URI.' }),
  ],
  [
    'a URI whose example has the word in it',
    opening('return vscode.Uri.parse(given);', { type: 'string', description: 'A URI, as file:///path/to/a.txt' }),
  ],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
