import type { Supposition } from '../trace/request.ts';
import type { Landmark, Supposed } from './schema/scenario.ts';

const KEYWORDS: Record<Extract<Supposed, string>, [Supposition, words: string]> = {
  truthy: [{ kind: 'truthy' }, 'gives something'],
  falsy: [{ kind: 'falsy' }, 'gives nothing, or false'],
  succeeds: [{ kind: 'succeeds' }, 'succeeds'],
  fails: [{ kind: 'throws', error: 'failure' }, 'fails'],
  'throws-cancellation': [{ kind: 'throws', error: 'cancellation' }, 'throws a cancellation'],
  'is-cancelled': [{ kind: 'cancelled' }, 'is under way when the user presses Stop'],
};

function meaningOf(supposed: Supposed | undefined): [Supposition, words: string] {
  if (supposed === undefined) return [{ kind: 'reached' }, 'is reached'];
  if (typeof supposed === 'string') return KEYWORDS[supposed];
  if ('is' in supposed) return [{ kind: 'value', value: supposed.is }, `gives \`${JSON.stringify(supposed.is)}\``];
  if ('exits' in supposed)
    return [{ kind: 'exits', code: supposed.exits }, `runs a process that ends with code ${supposed.exits}`];
  return [{ kind: 'served-by', implementation: supposed.servedBy }, `is served by \`${supposed.servedBy}\``];
}

export const suppositionOf = ({ outcome }: Landmark): Supposition => meaningOf(outcome)[0];

/** What a landmark or an assumption says, as a clause. */
export const claimOf = ({ at, outcome }: Landmark): string => `\`${at}\` ${meaningOf(outcome)[1]}`;
