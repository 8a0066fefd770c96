import { describe, expect, test } from 'vitest';
import type { Setup } from '../../../src/model/map.ts';
import type { Route, Verdict } from '../../../src/model/route.ts';
import { observe } from '../../differential/execute/observe.ts';
import { DEFAULT_STATE, TOOL, traceSamples } from '../../support/sample.ts';
import { extensionsOf, type Fixture } from './fixture.ts';
import { compareMarks, effectMarks, type Mark } from './marks.ts';

export interface RouteCase extends Fixture {
  verdict: Verdict;
  /** What a run shows, where the analysis is knowingly less exact. */
  really?: Verdict;
  state?: Partial<Setup>;
  /** False where a run cannot confirm the verdict: it needs more than the stub has, or a later call of the tool. */
  runs?: boolean;
}

export async function traceFixture(fixture: Fixture, state?: Partial<Setup>) {
  const extensions = extensionsOf(fixture);
  const result = await traceSamples(extensions, () => ({ states: [{ ...DEFAULT_STATE, ...state }] }));
  const tool = result.tools.find(({ name }) => name === TOOL);
  return { extensions, result, tool, route: tool.routes[0] };
}

/** Each case must give its verdict and exactly its marks. Where it can, real execution confirms the verdict too. */
export function routes(
  title: string,
  cases: Record<string, RouteCase>,
  { marks = effectMarks, runs = true }: { marks?: (route: Route) => Mark[]; runs?: boolean } = {},
) {
  describe(title, () => {
    for (const [name, fixture] of Object.entries(cases)) {
      test(name, async () => {
        const { extensions, route } = await traceFixture(fixture, fixture.state);
        const { expected, found } = compareMarks(extensions, marks(route));
        expect([route.verdict, ...found]).toEqual([fixture.verdict, ...expected]);
      });
      if (!(fixture.runs ?? runs) || (fixture.really ?? fixture.verdict) === 'not-known') continue;
      test(`${name}, when run`, async () => {
        expect((await observe(extensionsOf(fixture))).verdict).toBe(fixture.really ?? fixture.verdict);
      });
    }
  });
}
