import type { Observation } from '../../src/model/observation.ts';
import type { VsCode } from '../../src/replay/vscode/session.ts';
import type { Probe } from './probe.ts';

export interface ProbeRun extends Pick<Observation, 'ending' | 'prompts'> {
  isHeld: boolean;
}

/** With no prompt to dismiss, a call is held if it stands still until the act, and then ends. */
async function isHeldUntil(vscode: VsCode, act: NonNullable<Probe['act']>, call: Promise<unknown>): Promise<boolean> {
  let hasEnded = false;
  const end = () => (hasEnded = true);
  call.then(end, end);
  while (!hasEnded && !(await vscode.command('stage.isRunning')));
  for (let trips = 0; trips < 30; trips++) await vscode.command('noop');
  if (hasEnded) return false;
  // A terminal takes input only once it has opened.
  while (!hasEnded && (await vscode.command('stage.isRunning'))) await vscode.command(...act);
  return true;
}

export async function runProbe(vscode: VsCode, tool: string, { stage, act }: Probe): Promise<ProbeRun> {
  const call = vscode.call('staged', { stage, tool }, { quiet: 150, timeLimit: 60_000 });
  const waited = act && (await isHeldUntil(vscode, act, call));
  const { held, prompts, ending } = await call;
  return { isHeld: waited ?? held, ending, prompts };
}
