import { describeEffect, describeUnresolved } from '../../diagram/wording.ts';
import { isBlockingPrompt, type Route } from '../../model/route.ts';
import type { Tool } from '../../model/tool.ts';
import { stepsOf } from '../reach.ts';
import { VERDICTS } from '../wording.ts';
import type { Violation } from './violations.ts';

/** Why a route is not quiet, and where. */
export function whatDisturbs(
  tool: Tool,
  route: Route | undefined,
): Pick<Violation, 'title' | 'detail' | 'at' | 'path'> {
  const atTool = { at: tool.implementation ?? tool.declaration ?? undefined, path: [] };
  if (!route) {
    const detail = 'Map with the profile that the baseline was made with.';
    return { title: `${tool.name} was not traced in a state where it never waited`, detail, ...atTool };
  }
  const title = `${tool.name} ${VERDICTS[route.verdict]}`;
  const prompt = route.effects.find(isBlockingPrompt);
  if (prompt)
    return { title, detail: `It awaits: ${describeEffect(prompt)}`, at: prompt.location, path: stepsOf(prompt) };
  const call = route.unresolved.find(({ wait }) => wait === 'blocks');
  if (call) return { title, detail: `It awaits: ${describeUnresolved(call)}`, at: call.location, path: stepsOf(call) };
  return { title, detail: route.flow ? undefined : 'No implementation of it was found.', ...atTool };
}
