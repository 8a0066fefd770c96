import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf } from './gaps.ts';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });

async function faultsOf(inputSchema, entry = {}) {
  const invoke = 'return reply(JSON.stringify(options.input));';
  const findings = await findingsOf({ invoke, tools: [toolEntry('sample', { inputSchema, ...entry })] });
  return findings.map(({ rule, severity, experience }) => `${rule} ${severity}: ${experience.split('. ')[0]}`);
}

test.each([
  [object({ files: { type: 'array' } }), 'high: In the schema, files is an array with no items'],
  [
    object({ rows: { type: 'array', items: object({ cells: { anyOf: [{ type: 'array' }] } }) } }),
    'high: In the schema, rows.items.cells.anyOf is an array with no items',
  ],
  [object({ name: { type: 'string', required: true } }), 'high: In the schema, name.required must be array'],
  [object({ size: { type: 'int' } }), 'high: In the schema, size.type must be equal to one of the allowed values'],
  [object({ mode: { enum: [] } }), 'high: In the schema, mode.enum must NOT have fewer than 1 items'],
  [{ properties: { name: {} } }, 'medium: In the schema, the top level does not have the type "object"'],
  [object({ a: {} }, { anyOf: [{ required: ['a'] }] }), 'low: In the schema, the top level has anyOf'],
  [
    object({ page: object({ size: {} }, { required: ['number'] }) }),
    'low: In the schema, page requires number, which is not among its properties',
  ],
  [
    object({ name: { type: 'string', markdownDescription: 'A name' } }),
    'low: In the schema, Ajv finds a fault (strict mode: unknown keyword: "markdownDescription")',
  ],
])('%j is a gap', async (schema, fault) => {
  expect(await faultsOf(schema)).toEqual([`invalid-schema ${fault}`]);
});

test.each([
  ['an empty schema', {}],
  ['an object with no properties', { type: 'object' }],
  ['alternatives below the top', object({ id: { oneOf: [{ type: 'string' }, { type: 'number' }] } })],
  ['properties that bear the names of keywords', object({ type: { type: 'string' }, oneOf: { type: 'string' } })],
  ['a default that looks like a schema', object({ shape: { type: 'object', default: { type: 'array' } } })],
])('spares %s', async (_, schema) => {
  expect(await faultsOf(schema)).toEqual([]);
});

test('spares a tool that no model is offered', async () => {
  expect(await faultsOf(object({ files: { type: 'array' } }), { when: 'false' })).toEqual([]);
});
