import type { Ending, Observation, SeenPrompt } from '../model/observation.ts';
import type { ReplayRun } from '../model/replay.ts';
import { clip, listed } from './words.ts';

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
