import type { ts } from 'ts-morph';
import type { ToolManifest } from '../../model/tool.ts';
import { runByHost } from '../calls/call-by-host.ts';
import { catchUp } from '../joining/catch-up.ts';
import { TooLargeForExact } from '../joining/turn.ts';
import type { Frame } from '../machine/frame.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET, cut } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import type { GivenInput } from '../request.ts';
import { findTools } from '../setup/registrations.ts';
import type { Value } from '../values/value.ts';

/** A fault of the tracer's on one piece of code is reported, and costs only what is known of that piece. */
function contained<Result>(m: Machine, what: string, run: () => Result): Result | undefined {
  try {
    return run();
  } catch (error) {
    if (error instanceof TooLargeForExact) throw error;
    m.summaries.faults.add(
      `toolflow could not trace ${what}: ${error instanceof Error ? error.message : error}. Please report this.`,
    );
    // Runs that were under way are incomplete.
    for (const { open } of m.world.costs.call.values()) open.length = 0;
    for (const runs of m.summaries.frames.values())
      for (const [type, frame] of runs) if (frame?.running) runs.set(type, undefined);
    return undefined;
  }
}

/** Brings a machine to where VS Code stands when the first tool is called. */
export function startExtensions(m: Machine): void {
  for (const source of m.world.sources) contained(m, `the start of ${source.info.id}`, () => m.activate(source));
  for (const source of m.world.sources) contained(m, `the tools of ${source.info.id}`, () => findTools(m, source));
}

export function traceCall(m: Machine, name: string, site: ts.Node, makeInput: () => Value, isRoute = false): Frame {
  const since = isRoute && m.effort.isRoute ? m.effort.since : m.steps;
  m.effort = { isJoined: m.isLarge, isRoute, start: m.steps, since, keepers: [] };
  const registrations = m.world.tools.get(name) ?? [];
  const trace = (call: () => Value): Frame =>
    isolated(m, site, 'call', BUDGET.route, () => runByHost(m, site, true, call));
  const whole = (): Value => m.host.callTool(m, name, registrations, makeInput(), site);
  return (
    contained(m, name, () => trace(whole)) ??
    Object.assign(
      trace(() => cut(m, site)),
      { tool: name },
    )
  );
}

/** Every call of a tool, or every call with some input. */
export function traceRoute(m: Machine, tool: ToolManifest, site: ts.Node, given?: GivenInput): Frame {
  const makeInput = (): Value => (given ? m.host.givenInput(m, tool, given, site) : m.host.anyInput(tool));
  return traceCall(m, tool.name, site, makeInput, true);
}

/** What was traced last can make any route wait for a call that was put off. */
export function finishCalls(m: Machine, roots: Frame[]): void {
  m.effort = { ...m.effort, isJoined: true, start: m.steps };
  // A call on which the tracer fails keeps its mark, and the next round goes on with the others.
  while (contained(m, 'a call that it had put off', () => catchUp(m, roots)) ?? true);
}
