import type { UnresolvedReason } from '../model/flow.ts';
import { type Location, locationKey } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import { groupBy, uniqueBy } from '../summary/collections.ts';
import { distinct } from './words.ts';

/** What a reader can do about calls that were not resolved. Code is in backticks. */
export const REMEDIES: Record<UnresolvedReason, string> = {
  'missing-extension': 'Give its checkout to `toolflow map` with the others.',
  'unknown-command': 'Map the extension that registers it too. If it is one of VS Code’s, check what it can show.',
  'unknown-tool': 'Map the extension that registers it too, or correct the name.',
  'ui-package': 'Add a model of the package to the profile, under `models`.',
  'unsettled-promise': 'Find what settles it, and check whether that waits on a person.',
  'unknown-callee': 'Check what this call can run. A type on its receiver lets it be followed.',
  cut: 'Trace the tool alone, with `toolflow map --tool NAME`, or read the code from this line on.',
};

/** One thing that was not resolved, however many routes meet it. */
export interface Cause {
  reason: UnresolvedReason;
  subject: string;
  /** Some call waits for it, so it stands in the way of "never waits". */
  isAwaited: boolean;
  places: Location[];
  tools: string[];
}

/** Those that calls wait for come first, then what mapping another extension would resolve. */
export function causesOf({ tools }: ToolMap): Cause[] {
  const met = tools.flatMap(({ name, routes }) =>
    routes.flatMap(({ unresolved }) => unresolved.map((each) => ({ ...each, tool: name }))),
  );
  const reasons = Object.keys(REMEDIES);
  return groupBy(met, ({ reason, subject }) => `${reason} ${subject}`)
    .map((same): Cause => {
      const awaited = same.filter(({ wait }) => wait === 'blocks');
      const telling = awaited.length > 0 ? awaited : same;
      return {
        reason: same[0].reason,
        subject: same[0].subject,
        isAwaited: awaited.length > 0,
        places: uniqueBy(
          telling.map(({ location }) => location),
          locationKey,
        ),
        tools: distinct(telling.map(({ tool }) => tool)),
      };
    })
    .sort((a, b) => Number(b.isAwaited) - Number(a.isAwaited) || reasons.indexOf(a.reason) - reasons.indexOf(b.reason));
}
