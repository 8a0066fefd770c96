import { describeTrigger, reasonsOf } from '../../diagram/reasons.ts';
import { describeCondition, describeEffect, describeUnresolved } from '../../diagram/wording.ts';
import { count } from '../../diagram/words.ts';
import type { Wait } from '../../model/flow.ts';
import type { Location } from '../../model/location.ts';
import type { ToolMap } from '../../model/map.ts';
import { type Effect, isBlockingPrompt, type Route, type Unresolved } from '../../model/route.ts';
import { groupBy } from '../../summary/collections.ts';
import { pathLines, place, titled } from '../places.ts';
import { stepsOf } from '../reach.ts';

/** The reasons for a route's verdict, each after an empty line. */
export function routeLines(map: ToolMap, route: Route): string[] {
  const cite = (at: Location, text: string): string => `${place(map.checkouts, at)}  ${text}`;
  const shown = (wait: Wait): string[] =>
    route.effects
      .filter((effect) => effect.kind === 'ui' && effect.wait === wait)
      .map((effect) => cite(effect.location, describeEffect(effect)));
  const prompts = route.effects.filter(isBlockingPrompt);
  const approvals = route.approvals.flatMap(({ tool, asks, at }) =>
    asks === 'never' ? [] : cite(at, `${tool}, ${asks}`),
  );
  const assumptions = route.assumptions.map(({ text, at }) => cite(at, text));
  return [
    ...prompts.map((prompt, index) =>
      entry(map, `${index + 1}. ${describeEffect(prompt)}`, prompt, [opening(map, prompts, prompt), remarks(prompt)]),
    ),
    ...groupBy(unseenOn(route), describeUnresolved).map(([call, ...others]) => {
      const remark = others.length > 0 ? `And at ${count(others.length, 'more place')}.` : '';
      return entry(map, `Not resolved: ${describeUnresolved(call)}`, call, [remark]);
    }),
    titled('The Chat host asks first, unless the call is auto-approved:', approvals),
    titled('Awaited only until a timer ends:', shown('bounded')),
    // These explain a quiet route. Beside real waits they would be noise.
    titled('Shown, but not awaited:', prompts.length === 0 ? shown('detached') : []),
    titled('The verdict assumes:', route.verdict === 'never-waits' ? assumptions : []),
  ].flatMap((lines) => (lines.length > 0 ? ['', ...lines] : []));
}

/** Two lines for each prompt and one for each unresolved call, within a number of lines. */
export function briefLines(map: ToolMap, route: Route, room: number): string[] {
  const prompts = route.effects.filter(isBlockingPrompt);
  const entries = [
    ...prompts.map((prompt, index) => [
      `${index + 1}. ${describeEffect(prompt)}  ${place(map.checkouts, prompt.location)}`,
      `  ${opening(map, prompts, prompt)}`,
    ]),
    ...groupBy(unseenOn(route), describeUnresolved).map(([call]) => [
      `Not resolved: ${describeUnresolved(call)}  ${place(map.checkouts, call.location)}`,
    ]),
  ];
  const fits = (_: string[], index: number): boolean => entries.slice(0, index + 1).flat().length < room;
  const shown = entries.flat().length <= room ? entries : entries.filter(fits);
  return [...shown.flat(), ...(shown.length < entries.length ? [`And ${entries.length - shown.length} more.`] : [])];
}

const unseenOn = ({ unresolved }: Route): Unresolved[] =>
  unresolved.filter(({ wait, reason }) => wait === 'blocks' || reason === 'cut');

function opening({ narrative }: ToolMap, prompts: Effect[], prompt: Effect): string {
  const earlier = prompts.findIndex(({ id }) => id === prompt.after) + 1;
  const after = earlier > 0 ? ` after ${earlier}` : prompt.afterPrompt ? ' after another prompt' : '';
  const trigger = describeTrigger(prompt, narrative?.labels);
  return `Opens${after}${trigger ? `${after && ','} when ${trigger}` : after ? '' : ' on no particular condition'}.`;
}

function remarks({ stage, certain, closesOnCancel }: Effect): string {
  return [
    stage === 'prepare' && 'Comes before the approval.',
    !certain && 'Depends on which implementation is active.',
    closesOnCancel ? 'Cancelling the call closes it.' : 'Cancelling the call leaves it open.',
  ]
    .filter(Boolean)
    .join(' ');
}

function entry(map: ToolMap, title: string, reached: Effect | Unresolved, remarks: string[]): string[] {
  const conditions = reasonsOf(reached).map(
    (reason) => `${place(map.checkouts, reason.at)}  ${describeCondition(reason, map.narrative?.labels)}`,
  );
  return titled(title, [
    `At ${place(map.checkouts, reached.location)}`,
    ...remarks.filter(Boolean),
    ...titled('Conditions:', conditions),
    ...titled('Path:', pathLines(map.checkouts, stepsOf(reached))),
  ]);
}
