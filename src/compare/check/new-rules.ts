import type { Baseline } from './baseline.ts';
import type { Violation } from './violations.ts';

/** What a baseline that lists no rules was written with. */
const FIRST_RULES = `blocks-on-ui cancellation-not-forwarded failure-as-cancellation failure-as-result ignored-exit-code
  promise-as-condition swallowed-error unchecked-timeout uncontributed-tool undeclared-input unknown-command unknown-tool
  unregistered-tool unused-input`.split(/\s+/);

/** A rule that is newer than the baseline finds old code, so an upgrade of toolflow alone fails no check through it. */
export const comesFromNewRule = ({ kind, rule }: Violation, { rules = FIRST_RULES }: Baseline): boolean =>
  kind === 'new-finding' && rule !== 'curated' && !rules.includes(rule);
