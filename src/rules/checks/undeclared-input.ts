import type { Flows } from '../../model/flow.ts';
import { locationKey } from '../../model/location.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import { affirms } from '../../summary/guards.ts';
import { stepsOfKind } from '../../summary/places.ts';
import type { Rule, Sighting } from '../rule.ts';

export const undeclaredInput: Rule = {
  name: 'undeclared-input',
  summary: 'The tool reads an input that its schema does not declare.',
  advice: 'Add the input to the schema, or stop reading it.',
  inMap({ tools, flows }) {
    const rejections = rejectingTests(flows);
    return tools.filter(({ declaration }) => declaration !== null).flatMap((tool) => check(tool, rejections));
  },
};

/** Whether a schema names a property, itself or in one of the schemas that it combines. */
function declares(schema: unknown, name: string): boolean {
  if (typeof schema !== 'object' || schema === null) return false;
  const { properties, additionalProperties, patternProperties, $ref, ...rest } = schema as Record<string, unknown>;
  if (Object.hasOwn(Object(properties), name) || additionalProperties || patternProperties || $ref) return true;
  return [rest.oneOf, rest.anyOf, rest.allOf, rest.then, rest.else].flat().some((part) => declares(part, name));
}

/** The tests that throw as soon as an input is there, such as `if (input.path) throw …`. */
const rejectingTests = (flows: Flows): Set<string> =>
  new Set(
    stepsOfKind(Object.values(flows), 'branch')
      .flatMap(({ arms }) => arms)
      .filter(({ condition }) => condition.about === 'input' && affirms(condition) && !/[&|=]/.test(condition.text))
      .filter(({ steps }) => steps.some((step) => step.kind === 'exit' && step.how === 'throw'))
      .map(({ condition }) => locationKey(condition.at)),
  );

function check(tool: Tool, rejections: Set<string>): Sighting[] {
  const reads = tool.routes
    .flatMap(({ state, inputsRead }) => inputsRead.map((read) => ({ ...read, state })))
    .filter(({ name, at }) => name !== '*' && !rejections.has(locationKey(at)) && !declares(tool.inputSchema, name));
  return groupBy(reads, ({ name }) => name).map((same) => {
    const [{ name, at }] = same;
    return {
      severity: 'low',
      title: () => `The input ${name} is read but not declared`,
      experience: `The code acts on ${name}, which the tool's schema does not offer. The agent cannot know that it exists.`,
      extension: tool.extension,
      symbol: tool.name,
      subject: name,
      locations: [at, ...same.map((read) => read.at), ...(tool.declaration ? [tool.declaration] : [])],
      tool: tool.name,
      states: same.map(({ state }) => state),
    };
  });
}
