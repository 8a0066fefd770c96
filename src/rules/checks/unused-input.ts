import { listed } from '../../diagram/words.ts';
import type { Flows } from '../../model/flow.ts';
import { type InputPath, inputPaths } from '../../model/input-schema.ts';
import type { Route } from '../../model/route.ts';
import type { Tool } from '../../model/tool.ts';
import type { Rule, Sighting } from '../rule.ts';
import { isRough } from '../support/doubts.ts';
import { inputReads, routeNotes } from '../support/input-reads.ts';
import { canSucceed } from '../support/replies.ts';

export const unusedInput: Rule = {
  name: 'unused-input',
  summary: 'The schema offers an input that the tool never reads, in some state or in all.',
  advice: 'Use the input, reject it where it cannot be honoured, or take it out of the schema.',
  inMap: ({ tools, flows }) =>
    tools.flatMap((tool) => {
      const uses = tool.routes
        .filter(({ available, flow }) => available && flow !== null)
        .map((route) => useIn(flows, route));
      return inputPaths(tool.inputSchema).flatMap((input) => check(tool, input, uses));
    }),
};

interface Use {
  state: string;
  reads: Route['inputsRead'];
  /** The records that go whole to code that was not traced. `*` is the input itself. */
  wholes: string[];
}

function useIn(flows: Flows, route: Route): Use {
  const reads = inputReads(flows, route);
  // A route that is rough, or on which no path gives a result, may read the input in a part that was not traced.
  const isOpen = !canSucceed({ route }) || reads.some(({ name }) => name === '*') || isRough(route);
  const wholes = routeNotes(flows, route, 'uses-part').map(({ name }) => name);
  return { state: route.state, reads, wholes: isOpen ? ['*'] : wholes };
}

const isWithin = (path: string, holder: string): boolean =>
  path.startsWith(`${holder}.`) || path.startsWith(`${holder}[`);

/** A nested property counts only where the code takes its record apart. Else that record is unused, or is used whole. */
function ignores({ reads, wholes }: Use, { path, parent }: InputPath): boolean {
  if (reads.some(({ name }) => name === path) || wholes.some((whole) => whole === '*' || isWithin(path, whole)))
    return false;
  return parent === undefined || reads.some(({ name }) => isWithin(name, parent));
}

function check(tool: Tool, input: InputPath, uses: Use[]): Sighting[] {
  const name = input.path;
  const at = tool.inputs.find((top) => top.name === name || isWithin(name, top.name))?.at ?? tool.declaration;
  const states = uses.filter((use) => ignores(use, input)).map(({ state }) => state);
  if (states.length === 0 || !at) return [];
  const reads = uses.flatMap((use) => use.reads.filter((read) => read.name === name));
  const isPartial = states.length < uses.length;
  const where = isPartial ? ` in the state${states.length > 1 ? 's' : ''} ${listed(states)}` : '';
  return [
    {
      severity: isPartial ? 'high' : tool.visibility === 'hidden' ? 'low' : 'medium',
      title: () => `${tool.name} ignores its input ${name}${where}`,
      experience: `The agent can pass ${name}, but nothing reads it${where}. The call goes on without it and does not say so.`,
      extension: tool.extension,
      symbol: tool.name,
      subject: name,
      locations: [at, ...reads.map((read) => read.at)],
      tool: tool.name,
      states,
    },
  ];
}
