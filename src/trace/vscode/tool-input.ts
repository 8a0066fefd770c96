import { Ajv } from 'ajv';
import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import type { ToolManifest } from '../../model/tool.ts';
import { allocate } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { INVOCATION_TOKEN } from '../machine/token.ts';
import { propertiesOf } from '../objects/properties.ts';
import type { GivenInput } from '../request.ts';
import { join, joinAll } from '../values/join.ts';
import { fromJson } from '../values/json.ts';
import { constant, DATA, NEVER, only, SOME_DATA, UNDEFINED, withOrigin } from '../values/make.ts';
import { inputPart } from '../values/origin.ts';
import { ofValue } from '../values/signature.ts';
import type { Primitive, Value } from '../values/value.ts';

function makeInput(tool: string, given: [string, Value][], others: Value): Value {
  const properties = new Map(
    given.map(([input, { atoms, origin }]) => [
      input,
      { atoms, origin: { about: 'input', input, part: origin?.part } as const },
    ]),
  );
  const key = `input ${tool}(${given.map(([name, value]) => name + ofValue(value, 'exact')).join()}${ofValue(others, 'exact')})`;
  return only({
    kind: 'input',
    key,
    properties,
    others: others === UNDEFINED ? others : { atoms: others.atoms, origin: { about: 'input' } },
  });
}

const validator = new Ajv({ coerceTypes: true, logger: false, addUsedSchema: false });

/** Copilot checks the model's input with Ajv in strict mode, and lets any input pass where that refuses the schema. */
const isEnforced = cached((schema: object): boolean => {
  try {
    validator.compile(schema);
    return true;
  } catch {
    return false;
  }
});

/** Whatever the model can send. No default of the schema is applied. */
export function anyInput({ name: tool, inputs, inputSchema }: ToolManifest, fixed: [string, Value][] = []): Value {
  const schemas = (inputSchema?.properties ?? {}) as Record<string, { enum?: unknown } | null>;
  const possible = ({ name, required }: ToolManifest['inputs'][number]): Value => {
    if (!inputSchema || !isEnforced(inputSchema)) return DATA;
    const choices = schemas[name]?.enum;
    const isListed =
      Array.isArray(choices) && choices.length > 0 && choices.every((choice) => typeof choice !== 'object');
    return isListed
      ? join(joinAll((choices as Primitive[]).map(constant)), required ? NEVER : UNDEFINED)
      : required
        ? SOME_DATA
        : DATA;
  };
  return makeInput(
    tool,
    [
      ...inputs.map((input): [string, Value] => [
        input.name,
        withOrigin(possible(input), { about: 'input', part: inputPart(input.name, schemas[input.name]) }),
      ]),
      ...fixed,
    ],
    DATA,
  );
}

/** An input with some properties fixed. The others are absent, unless they may be anything. */
export function givenInput(m: Machine, tool: ToolManifest, given: GivenInput, node: ts.Node): Value {
  const fixed = Object.entries(given.input).map(([name, value]): [string, Value] => [name, fromJson(m, node, value)]);
  return given.anyInput ? anyInput(tool, fixed) : makeInput(tool.name, fixed, UNDEFINED);
}

/** The input that one tool hands to another. */
export function passedInput(m: Machine, tool: string, value: Value, node: ts.Node): Value {
  const { known, others } = propertiesOf(m, value, node);
  const given = [...known].map(([name, held]): [string, Value] => [
    name,
    held.sure ? held.value : join(held.value, UNDEFINED),
  ]);
  return makeInput(tool, given, others.atoms.length > 0 ? join(others, UNDEFINED) : UNDEFINED);
}

export const invocationOptions = (
  m: Machine,
  input: Value,
  node: ts.Node,
  toolInvocationToken = INVOCATION_TOKEN,
): Value =>
  only(
    allocate(m, node, {
      fields: new Map([
        ['input', input],
        ['toolInvocationToken', toolInvocationToken],
      ]),
      rest: DATA,
    }),
  );
