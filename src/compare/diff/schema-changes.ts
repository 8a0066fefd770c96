import { isDeepStrictEqual } from 'node:util';

export interface SchemaChange {
  /** Such as `options.names[]`. Empty for the input as a whole. */
  input: string;
  change: 'added' | 'removed' | 'now-required' | 'now-optional' | 'keyword';
  keyword?: string;
  before?: unknown;
  /** For an added input, its type. */
  after?: unknown;
  /** A call that was valid may now be refused, or part of it ignored. */
  breaking: boolean;
}

type Schema = Record<string, unknown>;

const ANNOTATION = /^(?:title|default|examples|deprecated|\$comment|\$schema|\$id|.*[dD]escriptions?)$/;
const UNORDERED = new Set(['type', 'enum', 'anyOf', 'oneOf', 'allOf']);

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && !!value && !Array.isArray(value);
const asSchema = (value: unknown): Schema => (isSchema(value) ? value : {});
const asList = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());
const covers = (all: unknown[], some: unknown[]): boolean =>
  some.every((item) => all.some((other) => isDeepStrictEqual(item, other)));
const keysOf = (...schemas: Schema[]): string[] => [...new Set(schemas.flatMap(Object.keys))];

/** A tool with no schema takes an object with nothing in it. */
export const inputChanges = (before?: Schema, after?: Schema): SchemaChange[] =>
  changesAt('', { type: 'object', ...before }, { type: 'object', ...after });

function changesAt(input: string, before: Schema, after: Schema): SchemaChange[] {
  const keywords = keysOf(before, after).filter((keyword) => keyword !== 'properties' && keyword !== 'required');
  return [
    ...keywords.flatMap((keyword) => keywordChanges(input, keyword, before[keyword], after[keyword])),
    ...propertyChanges(input, before, after),
  ];
}

function propertyChanges(parent: string, before: Schema, after: Schema): SchemaChange[] {
  const [old, now] = [asSchema(before.properties), asSchema(after.properties)];
  const [oldRequired, required] = [asList(before.required), asList(after.required)];
  const names = new Set([...keysOf(old, now), ...[...oldRequired, ...required].map(String)]);
  return [...names].flatMap((name): SchemaChange[] => {
    const input = parent ? `${parent}.${name}` : name;
    const [existed, exists] = [Object.hasOwn(old, name), Object.hasOwn(now, name)];
    const [wasRequired, isRequired] = [oldRequired.includes(name), required.includes(name)];
    if (existed && !exists) return [{ input, change: 'removed', breaking: true }];
    if (exists && !existed)
      return [{ input, change: 'added', after: asSchema(now[name]).type, breaking: isRequired && !wasRequired }];
    const inner = changesAt(input, asSchema(old[name]), asSchema(now[name]));
    if (wasRequired === isRequired) return inner;
    return [{ input, change: isRequired ? 'now-required' : 'now-optional', breaking: isRequired }, ...inner];
  });
}

function keywordChanges(input: string, keyword: string, before: unknown, after: unknown): SchemaChange[] {
  if (keyword === 'items' && isSchema(before ?? {}) && isSchema(after ?? {})) {
    return changesAt(`${input}[]`, asSchema(before), asSchema(after));
  }
  const isSame = UNORDERED.has(keyword)
    ? covers(asList(before), asList(after)) && covers(asList(after), asList(before))
    : isDeepStrictEqual(before, after);
  return isSame
    ? []
    : [{ input, change: 'keyword', keyword, before, after, breaking: narrows(keyword, before, after) }];
}

/** A change counts as breaking unless it plainly accepts all that was accepted before. */
function narrows(keyword: string, before: unknown, after: unknown): boolean {
  if (ANNOTATION.test(keyword) || after === undefined) return false;
  if (keyword === 'additionalProperties') return before !== false && after !== true;
  if (keyword === 'uniqueItems') return after === true;
  if (before === undefined) return true;
  if (keyword === 'type' || keyword === 'enum' || keyword === 'anyOf') {
    const implied = keyword === 'type' && asList(after).includes('number') ? ['integer'] : [];
    return !covers([...asList(after), ...implied], asList(before));
  }
  if (/^(?:min|exclusiveMin)/.test(keyword)) return Number(after) > Number(before);
  if (/^(?:max|exclusiveMax)/.test(keyword)) return Number(after) < Number(before);
  return true;
}
