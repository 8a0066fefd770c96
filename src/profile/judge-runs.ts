import { describeCourse, describeEndings } from '../diagram/scenario-words.ts';
import type { Route } from '../model/route.ts';
import { endingsOf } from '../model/scenarios.ts';
import { groupBy } from '../summary/collections.ts';
import type { Course, TraceResult } from '../trace/request.ts';
import type { Anchors } from './anchors.ts';
import type { Claim, Run } from './plan-runs.ts';
import type { Profile } from './schema/profile.ts';
import { claimOf } from './suppositions.ts';

/** A run, held against what the code did. */
export interface JudgedRun extends Run {
  route: Route;
  course: Course;
  /** For each landmark or assumption that the code does not bear out, why. */
  refuted: Map<Claim<unknown>, string>;
  /** Those, and where the run does not go as expected. Text that cites the scenario is stale with any of them. */
  doubts: string[];
}

export function judgeRuns(runs: Run[], trace: TraceResult, anchors: Anchors): JudgedRun[] {
  const judged = runs.map((run, index): JudgedRun => {
    const [route, course] = [trace.scenarios[index] as Route, trace.courses[index] as Course];
    const refuted = route.flow ? refutedClaims(run, course) : new Map();
    return { ...run, route, course, refuted, doubts: [...refuted.values(), ...surprises(run, route, course)] };
  });
  for (const { scenario, note } of notesOf(judged)) anchors.lose(['scenarios', scenario], note);
  return judged;
}

export function doubtsByScenario(profile: Profile, runs: JudgedRun[], anchors: Anchors): Map<string, string[]> {
  const notes = notesOf(runs);
  return new Map(
    Object.entries(profile.scenarios).map(([id, { tool }]) => [
      id,
      [...anchors.missingTool(tool), ...notes.filter(({ scenario }) => scenario === id).map(({ note }) => note)],
    ]),
  );
}

/** Each doubt once, with the states in which it arises. */
function notesOf(runs: JudgedRun[]): { scenario: string; note: string }[] {
  const all = runs.flatMap(({ scenario, route, doubts }) => doubts.map((doubt) => ({ scenario, doubt, route })));
  return groupBy(all, ({ scenario, doubt }) => `${scenario} ${doubt}`).map((same) => {
    const { scenario, doubt } = same[0];
    return {
      scenario,
      note: `scenario \`${scenario}\` (${same.map(({ route }) => route.state).join(', ')}): ${doubt}`,
    };
  });
}

function refutedClaims({ landmarks, assumptions }: Run, { fates }: Course): Map<Claim<unknown>, string> {
  const refuted = new Map<Claim<unknown>, string>();
  for (const claim of [...landmarks, ...assumptions.flatMap(({ claims }) => claims)]) {
    const own = claim.asked.map((asked) => fates.get(asked));
    if (own.includes('contradicted') && !own.includes('met'))
      refuted.set(claim, `the code contradicts that ${claimOf(claim.said)}`);
  }
  // An assumption may serve paths that a run does not take. A landmark has to be passed.
  for (const claim of landmarks) {
    if (claim.asked.some((asked) => fates.get(asked) === 'missed'))
      refuted.set(claim, `no path through the other landmarks passes \`${claim.said.at}\``);
  }
  return refuted;
}

function surprises({ expected: { waits, ends } = {}, request }: Run, route: Route, { failure }: Course): string[] {
  const endings = endingsOf({ route, failure });
  const isWaitWrong = waits !== undefined && !(waits ? ['waits', 'can-wait'] : ['never-waits']).includes(route.verdict);
  const isEndWrong = ends !== undefined && endings.join() !== ends;
  if (!isWaitWrong && !isEndWrong) return [];
  const expected = [isWaitWrong && (waits ? 'a wait' : 'no wait'), isEndWrong && describeEndings([ends])];
  const actual = describeCourse({ route, failure });
  // One path waits or does not, and has one ending. Where the search left several, the code may not be to blame.
  const isUnsettled = request.landmarks && (route.verdict === 'can-wait' || endings.length > 1);
  const source = isUnsettled ? 'no single path was found; together, those left give' : 'the code gives';
  return [`the profile expects ${expected.filter(Boolean).join(' and ')}, and ${source}: ${actual}`];
}
