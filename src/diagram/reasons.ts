import type { Effect, Reason } from '../model/route.ts';
import { checksOf } from '../model/test.ts';
import { claimOf } from '../summary/claims.ts';
import { asCode } from './test-wording.ts';
import { describeCondition, type Labels } from './wording.ts';
import { distinct } from './words.ts';

// Why a prompt opens, for every view.

type Reached = Pick<Effect, 'conditions'>;

const rankOf = ({ trigger }: Reason): number => trigger ?? Number.MAX_SAFE_INTEGER;

/** The conditions that set a prompt off, the most telling first. A map from before witnesses has only its nearest. */
export function triggerOf({ conditions }: Reached): Reason[] {
  if (conditions.every(({ depth }) => depth === undefined)) return conditions.slice(-1);
  return conditions.filter(({ trigger }) => trigger).sort((a, b) => rankOf(a) - rankOf(b));
}

/** Every condition of a prompt's witness: the trigger, then the others from the tool's entry on. */
export const reasonsOf = (prompt: Reached): Reason[] => distinct([...triggerOf(prompt), ...prompt.conditions]);

/** A clause that reads after "when". It is empty where nothing stands before the prompt but an earlier one, or nothing. */
export const describeTrigger = (prompt: Reached, labels?: Labels, most?: number): string =>
  triggerOf(prompt)
    .slice(0, most)
    .map((reason) => describeCondition(reason, labels))
    .join(', and ');

/** Where the values in a condition come from. A condition in plain words needs no such note. */
export function originsOf(reason: Reason, labels?: Labels): string[] {
  const words = describeCondition(reason, labels);
  const origins = checksOf(claimOf(reason)).flatMap((check) =>
    'from' in check && check.from && words.includes(check.code) ? asCode(check.from) : [],
  );
  return distinct(origins);
}
