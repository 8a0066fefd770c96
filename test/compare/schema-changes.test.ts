import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inputChanges } from '../../src/compare/diff/schema-changes.ts';

const of = (a?: object, rest: object = {}) => ({ type: 'object', properties: a ? { a } : {}, ...rest });
const text = (rest: object = {}) => ({ type: 'string', ...rest });
const REQUIRED = { required: ['a'] };

test.each([
  ['an optional input', of(), of(text()), 'a added'],
  ['a first schema', undefined, of(text()), 'a added'],
  ['a required input', of(), of(text(), REQUIRED), 'a added BREAKS'],
  ['a removed input', of(text()), of(), 'a removed BREAKS'],
  ['an input now required', of(text()), of(text(), REQUIRED), 'a now-required BREAKS'],
  ['an input now optional', of(text(), REQUIRED), of(text()), 'a now-optional'],
  ['another type', of(text()), of({ type: 'number' }), 'a type BREAKS'],
  ['a wider type', of({ type: 'integer' }), of({ type: ['number', 'null'] }), 'a type'],
  ['fewer choices', of({ enum: [1, 2] }), of({ enum: [1] }), 'a enum BREAKS'],
  ['more choices', of({ enum: [1] }), of({ enum: [1, 2] }), 'a enum'],
  ['reordered choices', of({ enum: [1, 2] }), of({ enum: [2, 1] }), ''],
  ['a tighter limit', of(text({ maxLength: 9 })), of(text({ maxLength: 3 })), 'a maxLength BREAKS'],
  ['a looser limit', of(text({ minLength: 9 })), of(text({ minLength: 3 })), 'a minLength'],
  ['new words', of(text()), of(text({ description: 'A' })), 'a description'],
  ['a closed object', of(), of(undefined, { additionalProperties: false }), ' additionalProperties BREAKS'],
  [
    'a change inside a list',
    of({ items: of(text()) }),
    of({ items: of(text(), REQUIRED) }),
    'a[].a now-required BREAKS',
  ],
])('%s', (_, before, after, expected) => {
  const changes = inputChanges(before, after).map(
    ({ input, keyword, change, breaking }) => `${input} ${keyword ?? change}${breaking ? ' BREAKS' : ''}`,
  );
  expect(changes.join('; ')).toBe(expected);
});

test('a change that is not marked refuses no call that a validator accepted before', () => {
  const VALUES = ['', 'a', 'abc', 0, 1, 2.5, true, [], [1, 1], ['a']];
  const small = fc.integer({ min: 0, max: 2 });
  const keywords = {
    type: fc.subarray(['string', 'integer', 'number', 'boolean', 'array'], { minLength: 1 }),
    enum: fc.subarray(VALUES, { minLength: 1 }),
    minimum: small,
    maxLength: small,
    uniqueItems: fc.boolean(),
    items: fc.constantFrom({}, text(), { type: 'number' }),
  };
  const property = fc.record(keywords, { requiredKeys: [] });
  const change = fc
    .constantFrom(...Object.keys(keywords))
    .chain((key) => keywords[key].map((value) => ({ [key]: value })));
  const ajv = new Ajv({ strict: false });
  fc.assert(
    fc.property(property, change, (a, changed) => {
      const [before, after] = [of(a), of({ ...a, ...changed })];
      fc.pre(!inputChanges(before, after).some(({ breaking }) => breaking));
      const refused = VALUES.filter(
        (value) => ajv.validate(before, { a: value }) && !ajv.validate(after, { a: value }),
      );
      expect(refused).toEqual([]);
    }),
    { seed: 6, numRuns: 150 },
  );
});
