import { realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Observation } from '../model/observation.ts';
import type { ReplayRun } from '../model/replay-run.ts';
import type { Build } from './builds.ts';
import type { Trial } from './plan.ts';
import { mapStrings, type Redact, redactor } from './redact.ts';
import { HostBlocked, HostEnded } from './vscode/agent-link.ts';
import type { Programs } from './vscode/programs.ts';
import { openSandbox, type Sandbox, writeTree } from './vscode/sandbox.ts';
import { openVsCode, type VsCode } from './vscode/session.ts';
import { TIME_LIMIT } from './vscode/watch-call.ts';
import { type Prepared, prepareWorkspace, SetupFailure } from './workspace.ts';

export interface Stage extends Programs {
  builds: Build[];
  /** Milliseconds for a call. An activation gets as long, or the usual limit if that is longer. */
  timeLimit: number;
}

/** What came of a trial, before it is compared with the map. */
export type Performance = { redact: Redact } & (
  | { skipped: string }
  | { vscode: string; failure: { status: 'not-activated' | 'timed-out' | 'crashed'; text: string } }
  | { vscode: string; seen: Observation; screenshot?: Uint8Array; checks: ReplayRun['checks'] }
);

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is how a profile writes it
const WORKSPACE = '${workspace}';

/** Runs one trial in a VS Code of its own, so that nothing of an earlier one is remembered. */
export async function perform(planned: Trial, stage: Stage): Promise<Performance> {
  const sandbox = openSandbox();
  const redact = redactorFor(sandbox, stage.builds);
  const { workspace, input, answers, checks } = planned;
  const trial = {
    ...planned,
    ...mapStrings({ workspace, input, answers, checks }, (text) => text.replaceAll(WORKSPACE, () => sandbox.workspace)),
  };
  const patience = Math.max(stage.timeLimit, TIME_LIMIT);
  let vscode: VsCode | undefined;
  try {
    const prepared = await prepareWorkspace(sandbox, trial.workspace);
    const settings = Object.entries(trial.workspace.settings ?? {}).filter(([, value]) => value !== null);
    const extensions = extensionsFor(trial, stage.builds, sandbox);
    vscode = await openVsCode(
      { ...stage, extensions, settings: Object.fromEntries(settings), env: prepared.env, redact, patience },
      sandbox,
    );
    return { redact, vscode: vscode.version, ...(await callTool(vscode, trial, prepared, stage)) };
  } catch (error) {
    if (error instanceof SetupFailure) return { redact, skipped: error.message };
    if (error instanceof HostBlocked) {
      const text = `The call outlasted the time limit with no prompt: it blocked the extension host for ${patience / 1000} s.`;
      return { redact, vscode: vscode?.version ?? '', failure: { status: 'timed-out', text } };
    }
    if (!(error instanceof HostEnded)) throw error;
    return { redact, vscode: vscode?.version ?? '', failure: { status: 'crashed', text: error.message } };
  } finally {
    await sandbox.close();
  }
}

async function callTool(vscode: VsCode, trial: Trial, prepared: Prepared, { timeLimit, builds }: Stage) {
  const { tool, state, route } = trial;
  const inactive = async (id: string) => {
    const reason = await vscode.activate(id, Math.max(timeLimit, TIME_LIMIT));
    return reason && { failure: { status: 'not-activated' as const, text: `${id} failed to activate: ${reason}` } };
  };
  const ownFailure = await inactive(tool.extension);
  if (ownFailure) return ownFailure;
  for (const { tool: name, input, answers } of trial.workspace.calls ?? []) {
    const { ending } = await vscode.call(name, input, { timeLimit, answers });
    if (ending.kind !== 'result')
      throw new SetupFailure(`Its set-up call of ${name} gave no result (${ending.text || ending.kind}).`);
  }
  const { screenshot, ...seen } = await vscode.call(tool.name, trial.input, {
    timeLimit,
    answers: trial.answers,
    screenshot: true,
  });
  const checks = [];
  for (const check of trial.checks)
    checks.push({ text: check.text, passed: await prepared.passes(check, seen.ending.text) });
  // The others are asked only now, as the tool may test whether they are active yet.
  for (const { id } of builds) {
    const failure =
      route.extensions.includes(id) && (state.extensions[id] ?? 'present') === 'present' && (await inactive(id));
    if (failure) return failure;
  }
  return { seen, screenshot, checks };
}

/** The builds that the state has. One that fails in it keeps its manifest, and gets code that throws. */
function extensionsFor({ state }: Trial, builds: Build[], { root }: Sandbox): string[] {
  return builds.flatMap(({ id, path, manifest }, index) => {
    if (state.extensions[id] !== 'fails') return state.extensions[id] === 'absent' ? [] : path;
    const folder = join(root, `failing-${index}`);
    writeTree(folder, {
      'package.json': JSON.stringify({ ...manifest, type: 'commonjs', main: 'main.js' }),
      'main.js': "exports.activate = () => { throw new Error('In this state, activation fails.'); };",
    });
    return folder;
  });
}

function redactorFor({ root, workspace, env }: Sandbox, builds: Build[]): Redact {
  return redactor([
    [workspace, WORKSPACE],
    [env.HOME ?? root, '~'],
    [root, '…'],
    ...builds.flatMap(({ id, path }) =>
      [path, realpathSync(path)].map((folder): [string, string] => [folder, `\${${id}}`]),
    ),
    [homedir(), '~'],
    [process.cwd(), '…'],
    [tmpdir(), '…'],
  ]);
}
