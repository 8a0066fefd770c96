import type { Ending, Observation, SeenPrompt } from '../model/observation.ts';
import type { ReplayRun, Sighting } from '../model/replay-run.ts';
import { clip, count, listed } from './words.ts';

export const quoted = (text: string): string => `"${clip(text, 160)}"`;

export const describePrompt = ({ kind, title }: SeenPrompt): string =>
  title ? `the ${kind.replace('-', ' ')} ${quoted(title)}` : `a ${kind.replace('-', ' ')}`;

export function describeEnding({ kind, text }: Ending): string {
  if (kind === 'timeout') return 'had not ended at the time limit';
  if (kind === 'cancelled') return 'ended as cancelled';
  return `${kind === 'result' ? 'replied' : 'threw'} ${quoted(text)}`;
}

/** Completes "The call ...". */
export function describeHold({ prompts }: Pick<Observation, 'prompts'>): string {
  const holding = [...new Set(prompts.filter(({ held }) => held).map(describePrompt))];
  return holding.length > 0 ? `was held by ${listed(holding, 3)}` : 'was not held';
}

export const RUN_STATUS: Record<ReplayRun['status'], string> = {
  agrees: 'agrees with the map',
  contradicts: 'contradicts the map or the profile',
  'not-activated': 'an extension failed to activate',
  'timed-out': 'timed out',
  crashed: 'crashed',
};

/** Whether a run bears on a scenario: it went as the story does, or it went against the map. */
export const bearsOnStory = ({ followsStory, status }: Sighting): boolean => followsStory || status === 'contradicts';

export function sightingTitle({ status, vscode, old }: Sighting): string {
  const verb = status === 'agrees' ? 'Seen' : status === 'contradicts' ? 'Contradicted' : 'Tried';
  return old ? `Old replay, of other code: ${verb.toLowerCase()} in VS Code ${vscode}` : `${verb} in VS Code ${vscode}`;
}

const REPLY_LEADS: Record<Ending['kind'], string> = {
  result: 'Its reply:',
  error: 'Its error:',
  cancelled: 'It ended as cancelled.',
  timeout: 'It had not ended at the time limit.',
};

/** The sentences that lead up to the reply's own text. */
export function describeSighting(run: Sighting): string {
  const { failure, ending, approvals, prompts, checks } = run;
  if (failure || !ending) return failure ?? 'The tool was not there to call, as the map says.';
  const wasDismissed = prompts.some(({ held, answer }) => held && (answer === undefined || answer === '(dismissed)'));
  const asked = approvals.length > 0 ? `After ${count(approvals.length, 'approval')}, the call` : 'The call';
  return [
    `${asked} ${describeHold(run)}${wasDismissed ? ', until that was dismissed' : ''}.`,
    ...checks.flatMap(({ text, passed }) => (passed ? `Checked afterwards: ${text}` : [])),
    REPLY_LEADS[ending.kind],
  ].join(' ');
}
