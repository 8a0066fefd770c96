import { describeCondition, describeEffect, describeUnresolved } from '../../diagram/wording.ts';
import { clip, count } from '../../diagram/words.ts';
import { CAUGHT, type Condition, type Wait } from '../../model/flow.ts';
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
  const unseen = route.unresolved.filter(({ wait, reason }) => wait === 'blocks' || reason === 'cut');
  const approvals = route.approvals.flatMap(({ tool, asks, at }) =>
    asks === 'never' ? [] : cite(at, `${tool}, ${asks}`),
  );
  const assumptions = route.assumptions.map(({ text, at }) => cite(at, text));
  return [
    ...prompts.map((prompt, index) => entry(map, `${index + 1}. ${describeEffect(prompt)}`, prompt, remarks(prompt))),
    ...groupBy(unseen, describeUnresolved).map(([call, ...others]) => {
      const remark = others.length > 0 ? `And at ${count(others.length, 'more place')}.` : '';
      return entry(map, `Not resolved: ${describeUnresolved(call)}`, call, remark);
    }),
    titled('The Chat host asks first, unless the call is auto-approved:', approvals),
    titled('Awaited only until a timer ends:', shown('bounded')),
    // These explain a quiet route. Beside real waits they would be noise.
    titled('Shown, but not awaited:', prompts.length === 0 ? shown('detached') : []),
    titled('The verdict assumes:', route.verdict === 'never-waits' ? assumptions : []),
  ].flatMap((lines) => (lines.length > 0 ? ['', ...lines] : []));
}

function remarks({ stage, afterPrompt, certain, closesOnCancel }: Effect): string {
  return [
    stage === 'prepare' && 'Comes before the approval.',
    afterPrompt && 'Comes only after another prompt was answered.',
    !certain && 'Depends on which implementation is active.',
    closesOnCancel ? 'Cancelling the call closes it.' : 'Cancelling the call leaves it open.',
  ]
    .filter(Boolean)
    .join(' ');
}

function entry(map: ToolMap, title: string, reached: Effect | Unresolved, remark: string): string[] {
  const conditions = reached.conditions.map(
    (condition) => `${place(map.checkouts, condition.at)}  ${testAsWritten(condition, map)}`,
  );
  return titled(title, [
    `At ${place(map.checkouts, reached.location)}`,
    ...(remark ? [remark] : []),
    ...titled('When:', conditions),
    ...titled('Path:', pathLines(map.checkouts, stepsOf(reached))),
  ]);
}

/** Whoever follows a path reads the code, so the test is quoted. The profile's words come with it, where it has any. */
function testAsWritten(condition: Condition, { narrative }: ToolMap): string {
  const { text, holds, about } = condition;
  if (text === CAUGHT) return holds ? 'an error is caught here' : 'no error is caught here';
  if (about === 'implementation') return `${text} is ${holds ? '' : 'not '}the implementation in use`;
  const isValue = /^[\w$.?]+$/.test(text);
  const outcome = isValue ? (holds ? 'truthy' : 'falsy') : holds;
  const words = describeCondition(condition, narrative?.labels);
  return `\`${clip(text, 120)}\` is ${outcome}${words === describeCondition(condition) ? '' : ` (${words})`}`;
}
