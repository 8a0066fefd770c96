import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { describeEndings, RUN_VERDICTS } from '../diagram/scenario-words.ts';
import { count } from '../diagram/words.ts';
import type { ToolMap } from '../model/map.ts';
import type { ScenarioRun } from '../model/narrative.ts';
import { isBlockingPrompt, Verdict } from '../model/route.ts';
import { ENDINGS, endingsOf } from '../model/scenarios.ts';
import { compareText, groupBy } from '../summary/collections.ts';

/** How a scenario goes in one state. It holds no place and no prose, so moving or rewording code leaves it alone. */
export const RunRecord = z.strictObject({
  verdict: Verdict,
  ends: z.array(z.enum(ENDINGS)),
  /** Those on its path, and on any other through the same landmarks. */
  prompts: z.int().nonnegative(),
});
type RunRecord = z.infer<typeof RunRecord>;

interface Records {
  scenarios?: Record<string, Record<string, RunRecord>>;
  requirements?: string[];
}

const recordOf = (run: ScenarioRun): RunRecord => ({
  verdict: run.route.verdict,
  ends: endingsOf(run),
  prompts: run.route.effects.filter(isBlockingPrompt).length + (run.otherPrompts?.length ?? 0),
});

export function scenarioRecords({ narrative }: ToolMap): Records {
  const { scenarios = [], requirements = [] } = narrative ?? {};
  const entries = scenarios
    .toSorted((a, b) => compareText(a.id, b.id))
    .map(({ id, current }) => {
      const runs = current.filter(({ route }) => route.available);
      return [id, Object.fromEntries(runs.map((run) => [run.route.state, recordOf(run)]))];
    });
  return {
    ...(entries.length > 0 && { scenarios: Object.fromEntries(entries) }),
    ...(requirements.length > 0 && { requirements: requirements.map(({ id }) => id).sort() }),
  };
}

interface ChangedRun {
  id: string;
  states: string[];
  /** It reads after the scenario's name. */
  change: string;
  text: string;
  isWorse: boolean;
  /** It waits, or may, where it did not. */
  waitsMore: boolean;
}

const RANKS: Record<Verdict, number> = { 'never-waits': 0, 'not-known': 1, 'can-wait': 2, waits: 3 };
const STARTS: Record<Verdict, string> = {
  waits: 'now waits on a person',
  'can-wait': 'can now wait on a person',
  'not-known': 'is no longer known not to wait',
  'never-waits': 'no longer waits',
};

function changeOf(old?: RunRecord, now?: RunRecord): Pick<ChangedRun, 'change' | 'isWorse' | 'waitsMore'> | undefined {
  if (isDeepStrictEqual(old, now)) return undefined;
  if (!now) return { change: 'is no longer traced', isWorse: true, waitsMore: false };
  const ends = describeEndings(now.ends);
  if (!old) return { change: `is new: ${ends}, ${RUN_VERDICTS[now.verdict]}`, isWorse: false, waitsMore: false };
  const endsDiffer = !isDeepStrictEqual(old.ends, now.ends);
  const waitsMore = RANKS[now.verdict] > RANKS[old.verdict] || now.prompts > old.prompts;
  const parts = [
    now.verdict !== old.verdict && STARTS[now.verdict],
    now.verdict === old.verdict &&
      now.prompts !== old.prompts &&
      `can reach ${count(now.prompts, 'prompt')}, not ${old.prompts}`,
    endsDiffer && `ends in ${ends}, not ${describeEndings(old.ends)}`,
  ];
  return { change: parts.filter(Boolean).join(', and '), isWorse: waitsMore || endsDiffer, waitsMore };
}

/** How a run has changed, in words that read after the scenario's name. */
export const describeChange = (old: ScenarioRun, now: ScenarioRun): string | undefined =>
  changeOf(recordOf(old), recordOf(now))?.change;

/** States that changed in the same way share an entry. */
export function changedRuns({ scenarios: before = {} }: Records, { scenarios: after = {} }: Records): ChangedRun[] {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((id) => {
    const [was, is] = [old, now].map((all) => new Map(Object.entries(all.get(id) ?? {}))) as [Runs, Runs];
    const changes = [...new Set([...was.keys(), ...is.keys()])].flatMap((state) => {
      const change = changeOf(was.get(state), is.get(state));
      return change ? { state, ...change } : [];
    });
    return groupBy(changes, ({ change }) => change).map((same) => {
      const { change, isWorse, waitsMore } = same[0];
      const states = same.map(({ state }) => state);
      return { id, states, change, isWorse, waitsMore, text: `${id} (${states.join(', ')}) ${change}` };
    });
  });
}

type Runs = Map<string, RunRecord>;
