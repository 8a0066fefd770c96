import { distance } from 'fastest-levenshtein';
import { describeCondition, describeEffect, describeUnresolved } from '../diagram/wording.ts';
import { clip, count, listed } from '../diagram/words.ts';
import { CAUGHT, type Condition } from '../model/flow.ts';
import { InputError } from '../model/input-error.ts';
import type { ToolMap } from '../model/map.ts';
import { type Effect, isBlockingPrompt, type Route, type Unresolved } from '../model/route.ts';
import type { Tool } from '../model/tool.ts';
import { groupBy } from '../summary/collections.ts';
import { indent, pathLines, place, titled } from './places.ts';
import { stepsOf } from './reach.ts';
import { VERDICTS } from './wording.ts';

/** Says what a tool can wait on, and how it gets there. States with the same answer share it. */
export function explainWaits(map: ToolMap, name: string, state?: string): string {
  const named = map.tools.filter((tool) => tool.name === name);
  const tools = named.length > 0 ? named : map.tools.filter((tool) => tool.referenceName === name.replace(/^#/, ''));
  if (tools.length === 0)
    throw unknownName(
      'tool',
      name,
      map.tools.map((tool) => tool.name),
    );
  const states = [...map.states, ...map.variants].map(({ id }) => id);
  if (state !== undefined && !states.includes(state)) throw unknownName('state', state, states);

  const lines = tools.flatMap((tool) => {
    const routes = state
      ? [...tool.routes, ...tool.variantRoutes].filter((route) => route.state === state)
      : tool.routes;
    const answers = routes.map((route) => ({ state: route.state, lines: routeLines(map, tool, route) }));
    return groupBy(answers, ({ lines }) => lines.join('\n')).flatMap((group) => {
      const [verdict, ...rest] = group[0].lines;
      const where = `${group.length > 1 ? 'states' : 'state'} ${listed(group.map((answer) => answer.state))}`;
      return [
        `In ${where}, ${tool.name}${tools.length > 1 ? ` of ${tool.extension}` : ''} ${verdict}.`,
        ...indent(rest),
        '',
      ];
    });
  });
  return lines.join('\n');
}

function unknownName(kind: string, name: string, known: string[]): InputError {
  const typed = name.toLowerCase();
  const remoteness = (other: string): number =>
    other.toLowerCase().includes(typed) ? 0 : distance(typed, other.toLowerCase());
  const nearest = [...new Set(known)].sort((a, b) => remoteness(a) - remoteness(b)).slice(0, 3);
  const advice = nearest.length > 0 ? `Nearest: ${nearest.join(', ')}.` : `It has no ${kind}s at all.`;
  return new InputError(`The map has no ${kind} "${name}". ${advice}`);
}

function routeLines(map: ToolMap, tool: Tool, route: Route): string[] {
  if (!route.available) return ['is not available'];
  if (!route.flow)
    return [`has no implementation that was found in ${tool.extension}, so nothing is known of its waits`];
  const prompts = route.effects.filter(isBlockingPrompt);
  const unseen = route.unresolved.filter(({ wait }) => wait === 'blocks');
  const approvals = route.approvals
    .filter(({ asks }) => asks !== 'never')
    .map(({ tool, asks, at }) => `${place(map.checkouts, at)}  ${tool}, ${asks}`);
  const passing = route.effects
    .filter(({ kind, wait }) => kind === 'ui' && (wait === 'bounded' || wait === 'detached'))
    .map(
      (effect) =>
        `${place(map.checkouts, effect.location)}  ${describeEffect(effect)}, ${effect.wait === 'bounded' ? 'until a timer ends' : 'not awaited'}`,
    );
  const assumptions = route.assumptions.map(({ text, at }) => `${place(map.checkouts, at)}  ${text}`);
  const sections = [
    ...prompts.map((prompt, index) => entry(map, `${index + 1}. ${describeEffect(prompt)}`, prompt, remarks(prompt))),
    ...unseen.map((call) => entry(map, `Not resolved: ${describeUnresolved(call)}`, call, [])),
    titled('The Chat host asks first, unless the call is auto-approved:', approvals),
    titled('Shown, but cannot hold the call:', passing),
    titled('The verdict assumes:', route.verdict === 'never-waits' ? assumptions : []),
  ];
  return [
    `${VERDICTS[route.verdict]}${prompts.length > 0 ? `, at ${count(prompts.length, 'prompt')}` : ''}`,
    ...sections.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])),
  ];
}

function remarks({ stage, afterPrompt, certain, closesOnCancel }: Effect): string[] {
  return [
    stage === 'prepare' && 'Comes before the approval.',
    afterPrompt && 'Comes only after another prompt was answered.',
    !certain && 'Depends on which implementation is active.',
    closesOnCancel ? 'Cancelling the call closes it.' : 'Cancelling the call leaves it open.',
  ].filter((remark) => remark !== false);
}

function entry(map: ToolMap, title: string, reached: Effect | Unresolved, notes: string[]): string[] {
  const conditions = reached.conditions.map(
    (condition) => `${place(map.checkouts, condition.at)}  ${testAsWritten(condition, map)}`,
  );
  return titled(title, [
    `At ${place(map.checkouts, reached.location)}`,
    ...(notes.length > 0 ? [notes.join(' ')] : []),
    ...titled('When:', conditions),
    ...titled('Path:', pathLines(map.checkouts, stepsOf(reached))),
  ]);
}

/** Whoever follows a path reads the code, so the test is quoted. The profile's words come with it, where it has any. */
function testAsWritten(condition: Condition, { narrative }: ToolMap): string {
  const { text, holds, about } = condition;
  if (text === CAUGHT) return holds ? 'an error is caught here' : 'no error is caught here';
  if (about === 'implementation') return `${text} is ${holds ? '' : 'not '}the implementation in use`;
  const words = describeCondition(condition, narrative?.labels);
  return `\`${clip(text, 120)}\` is ${holds}${words === describeCondition(condition) ? '' : ` (${words})`}`;
}
