import { listed } from '../../diagram/words.ts';
import type { Route } from '../../model/route.ts';
import type { Tool } from '../../model/tool.ts';
import type { Rule, Sighting } from '../rule.ts';

export const unusedInput: Rule = {
  name: 'unused-input',
  summary: 'The schema offers an input that the tool never reads, in some state or in all.',
  advice: 'Use the input, reject it where it cannot be honoured, or take it out of the schema.',
  inMap: ({ tools }) => tools.flatMap((tool) => tool.inputs.flatMap((input) => check(tool, input))),
};

/** A route that was cut may read the input in the part that was not traced. */
const mayRead = ({ inputsRead, unresolved }: Route, input: string): boolean =>
  inputsRead.some(({ name }) => name === input || name === '*') || unresolved.some(({ reason }) => reason === 'cut');

function check(tool: Tool, { name, at }: Tool['inputs'][number]): Sighting[] {
  const routes = tool.routes.filter(({ available, flow }) => available && flow !== null);
  const states = routes.filter((route) => !mayRead(route, name)).map(({ state }) => state);
  if (states.length === 0) return [];
  const reads = routes.flatMap(({ inputsRead }) => inputsRead.filter((read) => read.name === name));
  const isPartial = states.length < routes.length;
  const where = isPartial ? ` in the state${states.length > 1 ? 's' : ''} ${listed(states)}` : '';
  return [
    {
      severity: isPartial ? 'high' : 'medium',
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
