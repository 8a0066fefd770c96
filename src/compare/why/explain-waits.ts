import { distance } from 'fastest-levenshtein';
import { count, distinct, listed } from '../../diagram/words.ts';
import { InputError } from '../../model/input-error.ts';
import type { ToolMap } from '../../model/map.ts';
import { isBlockingPrompt, type Route } from '../../model/route.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import { indent } from '../places.ts';
import { VERDICTS } from '../wording.ts';
import { fixLines } from './fix-lines.ts';
import { briefLines, routeLines } from './route-lines.ts';

/** An answer is no longer than this, unless all of it is asked for. */
const MOST_LINES = 150;
/** The places to fix stand within these first lines. */
const FIRST_LINES = 25;

export interface WhyOptions {
  state?: string;
  /** Gives every path and condition, however long that is. */
  all?: boolean;
}

/** Says where to fix a tool's waits, what it can wait on, and how it gets there. States with one answer share it. */
export function explainWaits(map: ToolMap, name: string, { state, all }: WhyOptions = {}): string {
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
      return { where, heading: `In ${where}, ${subject} ${verdict(alike[0])}.`, route: alike[0] };
    });
  });
  const room = Math.floor(FIRST_LINES / answers.length) - 1;
  const lead = answers.flatMap(({ heading, route }) => [heading, ...indent(fixLines(map, route, room))]);
  const sections = (linesOf: (route: Route) => string[]): string[] =>
    answers.flatMap(({ where, route }) => {
      const lines = indent(linesOf(route));
      return lines.length > 0 && answers.length > 1 ? ['', `In ${where}:`, ...lines] : lines;
    });
  const whole = [...lead, ...sections((route) => routeLines(map, route))];
  if (all || whole.length <= MOST_LINES) return `${whole.join('\n')}\n`;
  // Each section has a heading of two lines, and the answer ends with two more.
  const share = Math.floor((MOST_LINES - lead.length - 2) / answers.length) - 2;
  const brief = [...lead, ...sections((route) => briefLines(map, route, share))].slice(0, MOST_LINES - 2);
  return `${[...brief, '', 'Add --all for every path and condition.'].join('\n')}\n`;
}

function verdict({ available, flow, verdict, effects }: Route): string {
  if (!available) return 'is not available';
  if (!flow) return 'has no implementation that was found, so nothing is known of its waits';
  const prompts = effects.filter(isBlockingPrompt).length;
  return `${VERDICTS[verdict]}${prompts > 0 ? `, at ${count(prompts, 'prompt')}` : ''}`;
}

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
