import type { Verdict } from '../model/route.ts';
import type { Reach } from './reach.ts';

/** Each reads after a tool's name. */
export const VERDICTS: Record<Verdict, string> = {
  waits: 'waits on a person',
  'can-wait': 'can wait on a person',
  'never-waits': 'never waits on a person',
  'not-known': 'may or may not wait: not all that it awaits was resolved',
};

export const describeReach = (reach: Reach): string =>
  reach.map(({ tool, states }) => `${tool} (${states.join(', ')})`).join(', ');
