import { distance } from 'fastest-levenshtein';
import { describeEffect } from '../../diagram/wording.ts';
import { count, distinct, listed } from '../../diagram/words.ts';
import { InputError } from '../../model/input-error.ts';
import type { ToolMap } from '../../model/map.ts';
import { isBlockingPrompt, type Route } from '../../model/route.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import { indent, place } from '../places.ts';
import { VERDICTS } from '../wording.ts';
import { routeLines } from './route-lines.ts';

/** Past this the answer scrolls out of sight, so it ends with a line for each prompt. */
const SCREEN = 80;

/** Says what a tool can wait on, and how it gets there. States with the same answer share it. */
export function explainWaits(map: ToolMap, name: string, state?: string): string {
  const tools = toolsNamed(map, name);
  const states = [...map.states, ...map.variants].map(({ id }) => id);
  if (state !== undefined && !states.includes(state)) throw unknownName('state', state, states);

  const answers = tools.flatMap((tool) => {
    const subject = tools.length > 1 ? `${tool.name} of ${tool.extension}` : tool.name;
    const routes = state
      ? [...tool.routes, ...tool.variantRoutes].filter((route) => route.state === state)
      : tool.routes;
    return groupBy(routes, (route) => [verdict(route), ...routeLines(map, route)].join('\n')).map((alike) => {
      const where = `${alike.length > 1 ? 'states' : 'state'} ${listed(alike.map((route) => route.state))}`;
      return { heading: `In ${where}, ${subject} ${verdict(alike[0])}.`, route: alike[0] };
    });
  });
  const details = answers.flatMap(({ heading, route }) => [heading, ...indent(routeLines(map, route)), '']);
  const recap = answers.flatMap(({ heading, route }) => [heading, ...indent(promptIndex(map, route))]);
  return [...details, ...(details.length > SCREEN ? ['In short:', ...indent(recap)] : [])].join('\n');
}

function verdict({ available, flow, verdict, effects }: Route): string {
  if (!available) return 'is not available';
  if (!flow) return 'has no implementation that was found, so nothing is known of its waits';
  const prompts = effects.filter(isBlockingPrompt).length;
  return `${VERDICTS[verdict]}${prompts > 0 ? `, at ${count(prompts, 'prompt')}` : ''}`;
}

const promptIndex = ({ checkouts }: ToolMap, { effects }: Route): string[] =>
  effects
    .filter(isBlockingPrompt)
    .map((prompt, index) => `${index + 1}. ${describeEffect(prompt)}  ${place(checkouts, prompt.location)}`);

function toolsNamed({ tools }: ToolMap, name: string): Tool[] {
  const named = tools.filter((tool) => tool.name === name);
  const found = named.length > 0 ? named : tools.filter((tool) => tool.referenceName === name.replace(/^#/, ''));
  const names = tools.map((tool) => tool.name);
  if (found.length === 0) throw unknownName('tool', name, names);
  return found;
}

function unknownName(kind: string, name: string, known: string[]): InputError {
  const typed = name.toLowerCase();
  const remoteness = (other: string): number =>
    typed.split(/[\W_]+/).every((word) => other.toLowerCase().includes(word))
      ? 0
      : distance(typed, other.toLowerCase());
  const nearest = distinct(known)
    .sort((a, b) => remoteness(a) - remoteness(b))
    .slice(0, 3);
  const advice = nearest.length > 0 ? `Nearest: ${nearest.join(', ')}.` : `It has no ${kind}s at all.`;
  return new InputError(`The map has no ${kind} "${name}". ${advice}`);
}
