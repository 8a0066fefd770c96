// What Copilot Chat 31acd00 does with a tool's input schema, before a request and before a call.
import { Ajv, type ValidateFunction } from 'ajv';
import { isSchema } from '../../model/input-schema.ts';
import { uniqueBy } from '../../summary/collections.ts';

type Schema = Record<string, unknown>;

export interface SchemaFault {
  kind: 'refused' | 'emptied' | 'stripped' | 'unchecked';
  /** A clause, such as "job.tags is an array with no items". */
  cause: string;
  /** The top-level property that holds it. */
  input?: string;
}

/** A schema, and the keys that lead to it. */
type Node = [schema: Schema, keys: string[]];

const HOLD_SCHEMAS = ['items', 'additionalProperties', 'contains'];
const NAME_SCHEMAS = ['properties', 'patternProperties', 'dependencies'];
const COMBINE_SCHEMAS = ['oneOf', 'anyOf', 'allOf', 'not', 'if', 'then', 'else'];

/** Copilot does not look into `definitions`, so neither does this. */
function nodesOf(schema: unknown, keys: string[] = []): Node[] {
  if (!isSchema(schema)) return [];
  const named = NAME_SCHEMAS.flatMap((key) =>
    Object.entries(isSchema(schema[key]) ? schema[key] : {}).flatMap(([name, one]) =>
      nodesOf(one, [...keys, key, name]),
    ),
  );
  const held = [...HOLD_SCHEMAS, ...COMBINE_SCHEMAS].flatMap((key) =>
    [schema[key]].flat().flatMap((one) => nodesOf(one, [...keys, key])),
  );
  return [[schema, keys], ...named, ...held];
}

function faultAt(kind: SchemaFault['kind'], keys: string[], predicate: string): SchemaFault {
  const place = keys.join('.').replace(/(^|\.)properties\./g, '$1') || 'the top level';
  return { kind, cause: `${place} ${predicate}`, input: keys[0] === 'properties' ? keys[1] : undefined };
}

let validator: ValidateFunction | undefined;

/** Ajv never coerces for a meta-schema of its own, and Copilot does, so draft 7 is compiled as an ordinary schema. */
function draft7(): ValidateFunction {
  const { $id, $schema, ...draft } = Object(new Ajv().getSchema('http://json-schema.org/draft-07/schema')?.schema);
  return new Ajv({ coerceTypes: true, strict: false, validateFormats: false, allErrors: true }).compile(draft);
}

function draftFaults(schema: Schema): SchemaFault[] {
  validator ??= draft7();
  const errors = validator(structuredClone(schema)) ? [] : (validator.errors ?? []);
  const deepest = errors.filter(
    ({ instancePath }) => !errors.some((other) => other.instancePath.startsWith(`${instancePath}/`)),
  );
  return uniqueBy(deepest, ({ instancePath }) => instancePath).map(({ instancePath, message }) =>
    faultAt('refused', instancePath.split('/').slice(1), message ?? 'is not valid'),
  );
}

function nodeFaults([schema, keys]: Node): SchemaFault[] {
  const { type, items, properties, required } = schema;
  if (type === 'array' && !items) return [faultAt('refused', keys, 'is an array with no items')];
  if (type === 'array' && Array.isArray(items)) return [faultAt('stripped', keys, 'gives its items by position')];
  if (type !== 'object' || !isSchema(properties) || !Array.isArray(required)) return [];
  return required
    .filter((name) => !Object.hasOwn(properties, name))
    .map((name) => faultAt('stripped', keys, `requires ${name}, which is not among its properties`));
}

function compileFaults(schema: Schema): SchemaFault[] {
  try {
    new Ajv({ coerceTypes: true, logger: false }).compile(structuredClone(schema));
    return [];
  } catch (error) {
    return [{ kind: 'unchecked', cause: `Ajv finds a fault (${error instanceof Error ? error.message : error})` }];
  }
}

export function schemaFaults(schema: Schema): SchemaFault[] {
  if (schema.type !== 'object') {
    const saysSomething = [...NAME_SCHEMAS, ...HOLD_SCHEMAS, ...COMBINE_SCHEMAS, 'type', '$ref'].some(
      (key) => key in schema,
    );
    return saysSomething ? [faultAt('emptied', [], 'does not have the type "object"')] : [];
  }
  const faults = [
    ...draftFaults(schema),
    ...nodesOf({ ...schema, properties: schema.properties ?? {} }).flatMap(nodeFaults),
    ...COMBINE_SCHEMAS.filter((key) => key in schema).map((key) => faultAt('stripped', [], `has ${key}`)),
  ];
  const fatal = faults.filter(({ kind }) => kind === 'refused');
  return fatal.length > 0 ? fatal : [...faults, ...compileFaults(schema)];
}
