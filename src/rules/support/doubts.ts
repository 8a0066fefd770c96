// A finding is only as good as the path to it. Where the source does not bear that path out, the finding says so and
// ranks lower.

import { Severity } from '../../model/finding.ts';
import type { Route } from '../../model/route.ts';
import { rankOf } from '../merge.ts';
import type { Defect } from '../rule.ts';
import { NEAR_TOOL } from './awaited.ts';

export interface Doubt {
  /** How far the severity falls. */
  steps: number;
  reason: string;
}

export const isRough = ({ joined, unresolved }: Route): boolean =>
  joined ?? unresolved.some(({ reason }) => reason === 'cut');

/** On a rough route one run of a function stands for others, so each call on a path can be another caller's. */
const LONGEST_ROUGH_PATH = 2 * NEAR_TOOL;

const ROUGH: Doubt = { steps: 2, reason: 'The route was too large to trace exactly, so this may never happen.' };

/** What a tool hands to a package or a server is meant for its call. Shared code hands over much that is not. */
const presumedPath = (depth: number): Doubt => ({
  steps: depth > NEAR_TOOL ? 2 : 1,
  reason: 'The call gets here only if a package or another process calls back, which the source does not show.',
});

interface Way {
  /** The calls from the tool's flow to the function that holds the defect. */
  depth: number;
  isRough: boolean;
  isPresumed: boolean;
  isByAbsence?: boolean;
}

export const doubtsAbout = ({ depth, isRough, isPresumed, isByAbsence }: Way): Doubt[] => [
  ...(isPresumed ? [presumedPath(depth)] : []),
  ...(isRough && depth > (isByAbsence ? NEAR_TOOL : LONGEST_ROUGH_PATH) ? [ROUGH] : []),
];

export function doubted(defect: Defect, doubts: Doubt[]): Defect {
  if (doubts.length === 0) return defect;
  const rank = doubts.reduce((sum, { steps }) => sum + steps, rankOf(defect));
  const caveat = doubts.map(({ reason }) => reason).join(' ');
  return { ...defect, severity: Severity.options[rank] ?? 'low', experience: `${defect.experience} ${caveat}`, caveat };
}
