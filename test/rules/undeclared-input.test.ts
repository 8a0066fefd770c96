import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf, gapsOf } from './gaps.ts';

const invoke = 'if (options.input.force) return reply(options.input.name); // read';
const withSchema = (inputSchema) => ({ invoke, tools: [toolEntry('sample', { inputSchema })] });

test('an input that the schema lacks is a gap', async () => {
  expect(await findingsOf({ inputs: ['name'], invoke })).toMatchObject([
    {
      rule: 'undeclared-input',
      title: 'The input force is read but not declared',
      locations: ['read', 'package.json'],
    },
  ]);
});

test('inputs of alternative schemas are declared, though the host strips those', async () => {
  const schema = { type: 'object', oneOf: [{ properties: { name: {} } }, { properties: { force: {} } }] };
  expect(await gapsOf(withSchema(schema))).toEqual(['invalid-schema at package.json']);
});

test.each([
  [
    'an input that is read only to be rejected',
    { invoke: `if (options.input.path) throw new Error('There is no path.');` },
  ],
  ['declared inputs', { inputs: ['name', 'force'], invoke }],
  ['a schema that allows any property', withSchema({ type: 'object', additionalProperties: true })],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
