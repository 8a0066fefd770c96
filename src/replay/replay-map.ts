import { fileNamer } from '../diagram/file-names.ts';
import type { ToolMap } from '../model/map.ts';
import { claimOf, REPLAY_VERSION, type Recording, type Replay } from '../model/replay.ts';
import type { ReplayRun } from '../model/replay-run.ts';
import { isBlockingPrompt } from '../model/route.ts';
import { judge } from './judge.ts';
import { type Performance, perform, type Stage } from './perform.ts';
import { missingFrom, obstacleTo, type Trial, withoutCommands } from './plan.ts';
import { mapStrings } from './redact.ts';

export interface ReplayOptions extends Stage {
  allowCommands: boolean;
  /** Told of each run and each skip as it is known. */
  report(entry: ReplayRun | Replay['skipped'][number]): void;
}

const subjectOf = ({ scenario, tool, state }: Trial) => ({
  ...(scenario && { scenario }),
  tool: tool.name,
  state: state.id,
});

/** Performs each trial that this machine can, and compares it with the map. */
export async function replayMap(map: ToolMap, trials: Trial[], options: ReplayOptions): Promise<Recording> {
  const replay: Replay = {
    formatVersion: REPLAY_VERSION,
    vscode: '',
    checkouts: map.checkouts,
    extensions: options.builds.map(({ id, version }) => ({ id, version })).sort((a, b) => (a.id < b.id ? -1 : 1)),
    runs: [],
    skipped: [],
  };
  const screenshots: Recording['screenshots'] = new Map();
  const fileName = fileNamer();
  // Scenarios that differ only in what they assume are one and the same real call.
  const performed = new Map<string, Performance>();

  for (const trial of options.allowCommands ? trials : trials.map(withoutCommands)) {
    const { tool, state, input, workspace, answers, checks } = trial;
    const key = JSON.stringify([tool.name, state.id, input, workspace, answers, checks]);
    const obstacle = obstacleTo(trial, options.builds, options.allowCommands);
    const performance: Performance = obstacle
      ? { skipped: obstacle, redact: String }
      : (performed.get(key) ?? (await perform(trial, options)));
    if (!obstacle) performed.set(key, performance);
    if ('skipped' in performance) {
      const skip = { ...subjectOf(trial), reason: performance.redact(performance.skipped) };
      replay.skipped.push(skip);
      options.report(skip);
      continue;
    }
    const run = mapStrings(runOf(map, trial, performance, options), performance.redact);
    if ('seen' in performance && performance.screenshot) {
      run.screenshot = `screenshots/${fileName(`${trial.scenario ?? tool.name}-${state.id}`)}.png`;
      screenshots.set(run.screenshot, performance.screenshot);
    }
    replay.vscode ||= performance.vscode;
    replay.runs.push(run);
    options.report(run);
  }
  return { replay, screenshots };
}

function runOf(
  map: ToolMap,
  trial: Trial,
  performance: Exclude<Performance, { skipped: string }>,
  stage: Stage,
): ReplayRun {
  const { route, story, input } = trial;
  const missing = missingFrom(trial, stage.builds).map((id) => `It ran without ${id}, which this state has.`);
  const notes = [...missing, ...(trial.notes ?? [])];
  const finish = (status: ReplayRun['status'], facts: Partial<ReplayRun>): ReplayRun => ({
    ...{ ...subjectOf(trial), input, status, agrees: status === 'agrees', held: false, approvals: [], prompts: [] },
    ...{ contradictions: [], checks: [], notes, followsStory: false, gaps: [] },
    ...facts,
    claim: claimOf(story?.route ?? route),
  });

  if ('failure' in performance) {
    const { status, text } = performance.failure;
    const isForeseen = status === 'not-activated' && !route.available;
    return isForeseen ? finish('agrees', { notes: [...notes, text] }) : finish(status, { failure: text });
  }
  const { checks } = performance;
  // Redacted first, as a quotation that is cut short could end inside a path.
  const seen = mapStrings(performance.seen, performance.redact);
  const waitsUnseen = (story?.route ?? route).effects.some((effect) => isBlockingPrompt(effect) && effect.until);
  const isLate = seen.ending.kind === 'timeout' && !seen.held && !waitsUnseen;
  // A call that has not ended has not done its work yet.
  const made = isLate ? [] : checks;
  const judgement = judge(map, trial, seen, made);
  const facts = { ...seen, checks: made, ...judgement, notes: [...notes, ...judgement.notes] };
  if (judgement.contradictions.length > 0) return finish('contradicts', facts);
  const failure = `The call outlasted the time limit of ${stage.timeLimit / 1000} s, with no prompt that held it.`;
  return isLate ? finish('timed-out', { ...facts, failure }) : finish('agrees', facts);
}
