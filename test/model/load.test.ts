import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/model/input-error.ts';
import { loadMap } from '../../src/model/load.ts';
import { ToolMap } from '../../src/model/map.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { serializeMap } from '../../src/model/serialize.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';

const text = readFileSync(packagePath('output/example/map.json'), 'utf8');
const map = JSON.parse(text);
const saved = (content: unknown) => join(writeFiles(tempFolder(), { 'map.json': content }), 'map.json');

test("the example's map follows the published schema, and has no field that the model lacks", () => {
  const validate = new Ajv2020({ validateFormats: false }).compile(
    JSON.parse(readFileSync(packagePath('schemas/map.schema.json'), 'utf8')),
  );
  expect([validate(map), validate.errors]).toEqual([true, null]);
  expect(validate({ ...map, tools: [{ ...map.tools[0], approval: 'perhaps' }] })).toBe(false);
  expect(ToolMap.parse(map)).toEqual(map);
});

test('a map loads to the bytes that it was saved as, also after an editor added a BOM and CRLF', () => {
  expect(serializeMap(loadMap(saved(`\uFEFF${text.replaceAll('\n', '\r\n')}`)))).toBe(text);
});

test('any JSON inside a map survives saving', () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    expect(JSON.parse(serializeMap({ value } as never))).toEqual(JSON.parse(JSON.stringify({ value })));
  });
  fc.assert(property, { seed: 1 });
});

test('fields that a later release adds to this format are kept', () => {
  expect(loadMap(saved({ ...map, added: 1 }))).toEqual({ ...map, added: 1 });
});

test('a map that is cut off anywhere is refused as such', () => {
  const property = fc.property(fc.nat(text.length - 2), (length) => {
    expect(() => loadMap(saved(text.slice(0, length)))).toThrow('is cut off');
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

const AGAIN = 'Run "toolflow map" to write it again.';

test.each([
  [
    'a newer format',
    { formatVersion: 2 },
    'is in a newer format (version 2) than this toolflow reads (version 1). Upgrade toolflow.',
  ],
  ['some other JSON', { name: 'a' }, `is not a toolflow map: it has no "formatVersion". ${AGAIN}`],
  [
    'a missing field',
    { ...map, tools: undefined },
    `is not a valid map: at tools, invalid input: expected array, received undefined. ${AGAIN}`,
  ],
  ['a map with no state', { ...map, states: [] }, `is not a valid map: at states, there is no state. ${AGAIN}`],
  [
    'a missing state',
    { ...map, states: map.states.slice(1) },
    `is not a valid map: the state "${map.states[0].id}" is named and is not there. ${AGAIN}`,
  ],
  [
    'a missing flow',
    { ...map, flows: {} },
    `is not a valid map: the flow "${map.tools[0].routes[0].flow}" is named and is not there. ${AGAIN}`,
  ],
])('%s is refused', (_, content, reason) => {
  const path = saved(content);
  expect(() => loadMap(path)).toThrow(new InputError(`${path} ${reason}`));
});
