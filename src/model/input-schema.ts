/** The properties of a record in an input schema, or of the records in a list. */
export interface RecordSchema {
  /** What stands between the path of the whole and the name of a property: `.`, or `[].` for a list. */
  infix: string;
  properties: Map<string, unknown>;
  /** It allows properties that it does not name. */
  isOpen: boolean;
}

type Schema = Record<string, unknown>;

export const isSchema = (value: unknown): value is Schema =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A schema, and all that it combines with itself. */
export const alternativesOf = (schema: unknown): Schema[] =>
  isSchema(schema)
    ? [schema, ...[schema.oneOf, schema.anyOf, schema.allOf, schema.then, schema.else].flat().flatMap(alternativesOf)]
    : [];

/** Undefined where the schema describes no record with named properties. */
export function propertiesIn(schema: unknown): RecordSchema | undefined {
  const all = alternativesOf(schema);
  const named = all.flatMap(({ properties }) => (isSchema(properties) ? Object.entries(properties) : []));
  const properties = new Map<string, unknown>();
  for (const [name, own] of named)
    properties.set(name, properties.has(name) ? { anyOf: [properties.get(name), own] } : own);
  if (named.length > 0) return { infix: '.', properties, isOpen: allowsAnyProperty(schema) };
  const items = all.flatMap(({ items }) => items ?? []);
  const entry = items.length > 0 ? propertiesIn({ anyOf: items }) : undefined;
  return entry && { ...entry, infix: `[]${entry.infix}` };
}

export const allowsAnyProperty = (schema: unknown): boolean =>
  alternativesOf(schema).some((one) => one.additionalProperties || one.patternProperties || one.$ref);

/** A property at any depth, with a path such as `recipes[].title`. */
export interface InputPath {
  path: string;
  /** The path of the record or list that holds it; undefined at the top. */
  parent?: string;
  schema: unknown;
}

export function inputPaths(schema: unknown, parent?: string): InputPath[] {
  const record = propertiesIn(schema);
  return [...(record?.properties ?? [])].flatMap(([name, own]) => {
    const path = parent === undefined ? name : `${parent}${record?.infix}${name}`;
    return [{ path, parent, schema: own }, ...inputPaths(own, path)];
  });
}
