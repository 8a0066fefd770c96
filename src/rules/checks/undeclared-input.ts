import type { Flows } from '../../model/flow.ts';
import { allowsAnyProperty, inputPaths, propertiesIn } from '../../model/input-schema.ts';
import { locationKey } from '../../model/location.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import { affirms } from '../../summary/guards.ts';
import { stepsOfKind } from '../../summary/places.ts';
import type { Rule, Sighting } from '../rule.ts';
import { inputReads } from '../support/input-reads.ts';
import { isMisspelling } from '../support/missing.ts';

export const undeclaredInput: Rule = {
  name: 'undeclared-input',
  summary: 'The tool reads an input that its schema does not declare.',
  advice: 'Add the input to the schema, or stop reading it.',
  inMap({ tools, flows }) {
    const rejections = rejectingTests(flows);
    return tools.filter(({ declaration }) => declaration !== null).flatMap((tool) => check(flows, tool, rejections));
  },
};

/** Whether a schema names the property at a path, or allows any there. */
function declares(schema: unknown, path: string): boolean {
  const declared = inputPaths(schema);
  if (declared.some((one) => one.path === path)) return true;
  const holder = declared.findLast(
    (one) => /^(?:\[\])*\./.test(path.slice(one.path.length)) && path.startsWith(one.path),
  );
  return holder ? propertiesIn(holder.schema)?.isOpen !== false : allowsAnyProperty(schema);
}

/** The tests that throw as soon as an input is there, such as `if (input.path) throw …`. */
const rejectingTests = (flows: Flows): Set<string> =>
  new Set(
    stepsOfKind(Object.values(flows), 'branch')
      .flatMap(({ arms }) => arms)
      .filter(({ condition }) => condition.about === 'input' && affirms(condition))
      .filter(({ condition }) => (condition.test?.kind ?? 'truthy') === 'truthy')
      .filter(({ steps }) => steps.some((step) => step.kind === 'exit' && step.how === 'throw'))
      .map(({ condition }) => locationKey(condition.at)),
  );

const lastWordOf = (path: string): string =>
  path
    .slice(path.lastIndexOf('.') + 1)
    .replace(/[_-]/g, '')
    .toLowerCase();

/** The schema and the code most likely mean one input by these two names. */
function isAlike(declared: string, read: string): boolean {
  const [a, b] = [lastWordOf(declared), lastWordOf(read)];
  return a.includes(b) || b.includes(a) || isMisspelling(a, b);
}

function check(flows: Flows, tool: Tool, rejections: Set<string>): Sighting[] {
  const all = tool.routes.flatMap((route) => inputReads(flows, route).map((read) => ({ ...read, state: route.state })));
  const reads = all.filter(
    ({ name, at }) => name !== '*' && !rejections.has(locationKey(at)) && !declares(tool.inputSchema, name),
  );
  const neverRead = inputPaths(tool.inputSchema).filter(({ path }) => !all.some(({ name }) => name === path));
  return groupBy(reads, ({ name }) => name).map((same) => {
    const [{ name, at }] = same;
    const meant = neverRead.find(
      ({ parent, path }) => (parent ? name.startsWith(parent) : !name.includes('.')) && isAlike(path, name),
    );
    return {
      severity: meant ? 'medium' : 'low',
      title: () => `The input ${name} is read but not declared`,
      experience: `The code acts on ${name}, which the tool's schema does not offer. ${meant ? `The agent sends ${meant.path}, which nothing reads.` : 'The agent cannot know that it exists.'}`,
      extension: tool.extension,
      symbol: tool.name,
      subject: name,
      locations: [at, ...same.map((read) => read.at), ...(tool.declaration ? [tool.declaration] : [])],
      tool: tool.name,
      states: same.map(({ state }) => state),
    };
  });
}
