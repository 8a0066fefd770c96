import type { Scenario, ScenarioRun } from '../../model/narrative.ts';
import { groupBy } from '../../summary/collections.ts';
import { describeChange } from '../scenario-records.ts';

export interface ScenarioChange {
  title: string;
  tool: string;
  states: string[];
  change: string;
  /** The maps in which the code does not bear out a landmark or an assumption of the scenario. */
  unfit: ('old' | 'new')[];
  /** False where a pointer that does not resolve may be the cause: the scenario passes no input that is new. */
  isTelling: boolean;
}

const isUnfit = ({ assumptions }: ScenarioRun): boolean => assumptions.some(({ stale }) => stale.length > 0);

/** A landmark that the code contradicts still has its place, and is news. One that has none steers nothing. */
const hasLostPointer = ({ assumptions }: ScenarioRun): boolean =>
  assumptions.some(({ stale, evidence }) => stale.length > 0 && evidence.length === 0);

/** A new input that avoids a prompt leaves the tool's verdict as it was. Only a scenario that passes it shows that. */
export function scenarioChanges(
  before: Scenario[],
  after: Scenario[],
  isNewInput: (tool: string, input: string) => boolean,
): ScenarioChange[] {
  return after.flatMap(({ id, title, tool, input, current }) => {
    const earlier = before.find((scenario) => scenario.id === id && scenario.tool === tool)?.current ?? [];
    const passesNewInput = Object.keys(input).some((name) => isNewInput(tool, name));
    const changes = current.flatMap((now) => {
      const old = earlier.find(({ route }) => route.state === now.route.state);
      const change = old?.route.available && now.route.available && describeChange(old, now);
      if (!change) return [];
      const unfit = (['old', 'new'] as const).filter((side) => isUnfit(side === 'old' ? old : now));
      const isTelling = passesNewInput || ![old, now].some(hasLostPointer);
      return { state: now.route.state, news: { change, unfit, isTelling } };
    });
    return groupBy(changes, ({ news }) => JSON.stringify(news)).map((alike) => ({
      title,
      tool,
      states: alike.map(({ state }) => state),
      ...alike[0].news,
    }));
  });
}
