import type { Scenario } from '../../model/narrative.ts';
import type { Verdict } from '../../model/route.ts';
import { groupBy } from '../../summary/collections.ts';

export interface ScenarioChange {
  title: string;
  tool: string;
  states: string[];
  before: Verdict;
  after: Verdict;
  /** The maps in which an assumption of the scenario did not resolve. */
  stale: ('old' | 'new')[];
  /** False where that alone may be the cause: the scenario passes no input that the tool has just gained. */
  isTelling: boolean;
}

/** A new input that avoids a prompt leaves the tool's verdict as it was. Only a scenario that passes it shows that. */
export function scenarioChanges(
  before: Scenario[],
  after: Scenario[],
  isNewInput: (tool: string, input: string) => boolean,
): ScenarioChange[] {
  return after.flatMap(({ id, title, tool, input, current }) => {
    const earlier = before.find((scenario) => scenario.id === id && scenario.tool === tool)?.current ?? [];
    const changes = current.flatMap((now) => {
      const old = earlier.find(({ route }) => route.state === now.route.state);
      if (!old?.route.available || !now.route.available || old.route.verdict === now.route.verdict) return [];
      const sides = { old, new: now };
      const stale = (['old', 'new'] as const).filter((side) =>
        sides[side].assumptions.some(({ stale }) => stale.length > 0),
      );
      return { state: now.route.state, change: { before: old.route.verdict, after: now.route.verdict, stale } };
    });
    return groupBy(changes, ({ change }) => JSON.stringify(change)).map((alike) => ({
      title,
      tool,
      states: alike.map(({ state }) => state),
      ...alike[0].change,
      isTelling: alike[0].change.stale.length === 0 || Object.keys(input).some((name) => isNewInput(tool, name)),
    }));
  });
}
