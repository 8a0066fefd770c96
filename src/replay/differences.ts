import { describeEnding, describeHold, quoted } from '../diagram/replay-words.ts';
import { distinct, knownText, listed } from '../diagram/words.ts';
import type { Outcome } from '../model/flow.ts';
import type { Ending, Observation, SeenPrompt } from '../model/observation.ts';
import type { Contradiction } from '../model/replay-run.ts';
import { isBlockingPrompt, type Route } from '../model/route.ts';
import { fits, isExact, isToolMissing, missingPart, outcomesLike, promptsLike } from './matching.ts';

/** A claim of the map. A scenario's is one path, and so must fit closely; a tool's covers every input and workspace. */
interface Claim {
  route: Route;
  isStory: boolean;
  /** It is taken to be all that the call can do. */
  isWhole: boolean;
}

export const isResolved = ({ unresolved }: Route): boolean =>
  !unresolved.some(({ wait, reason }) => wait === 'blocks' || reason === 'cut');

/** Where a real call and a route part. Of the call, only the prompts in `holding` and the given ending count. */
export function differences(
  claim: Claim,
  tool: string,
  seen: Observation,
  holding: SeenPrompt[],
  ending?: Ending,
): Contradiction[] {
  const says = claim.isStory ? 'The map says that in this scenario' : 'The map says that';
  const pairs =
    claim.route.available && !isToolMissing(tool, seen.ending)
      ? [
          ...waitDifferences(claim, seen, holding),
          ...approvalDifferences(claim, tool, seen),
          ...(ending ? endingDifferences(claim, ending) : []),
        ]
      : availabilityDifferences(claim, tool, seen);
  return pairs.map(([expected, real]) => ({ expected: `${says} the call ${expected}.`, seen: `The call ${real}.` }));
}

/** Both complete "The call ...". */
type Pair = [expected: string, seen: string];

function availabilityDifferences({ route }: Claim, tool: string, seen: Observation): Pair[] {
  if (!isToolMissing(tool, seen.ending)) {
    return [['finds no such tool', seen.held ? describeHold(seen) : describeEnding(seen.ending)]];
  }
  return route.available && route.flow ? [['reaches the tool', describeEnding(seen.ending)]] : [];
}

function waitDifferences({ route, isStory, isWhole }: Claim, seen: Observation, holding: SeenPrompt[]): Pair[] {
  const blocking = route.effects.filter(isBlockingPrompt);
  const labels = distinct(
    blocking.map(({ label, widget = 'prompt' }) => {
      const words = knownText(label);
      return words ? `the ${widget} ${quoted(words)}` : `a ${widget}`;
    }),
  );
  if (!seen.held) {
    // "Waits" is said of the paths that reply. A wait for an approval or for some act of a person shows as no prompt.
    const mustWait =
      route.verdict === 'waits' && (isStory ? seen.ending.kind !== 'timeout' : seen.ending.kind === 'result');
    const isHidden =
      blocking.some(({ until }) => until) || (seen.approvals.length > 0 && route.approvals.some(({ modal }) => modal));
    return mustWait && !isHidden
      ? [[`waits on ${listed(labels, 3, 'or')}`, `was not held, and ${describeEnding(seen.ending)}`]]
      : [];
  }
  if (!isWhole) return [];
  const strangers = holding.filter(
    (prompt) => promptsLike(route, prompt)[isStory ? 'reading' : 'looking'].length === 0,
  );
  if (strangers.length === 0) return [];
  const quiet = isStory ? 'does not wait' : 'never waits';
  return [
    [labels.length > 0 ? `waits only on ${listed(labels, 3, 'or')}` : quiet, describeHold({ prompts: strangers })],
  ];
}

function approvalDifferences(
  { route, isStory, isWhole }: Claim,
  tool: string,
  { approvals, ending }: Observation,
): Pair[] {
  const [first] = approvals;
  if (first) {
    return route.approvals.length === 0 && isWhole
      ? [['asks no approval', `asked the approval ${quoted(first.title)}`]]
      : [];
  }
  const isOnOnePath = isStory && route.outcomes.length === 1;
  const isDue = route.approvals.some(
    (approval) => approval.asks === 'always' && (approval.tool === tool || isOnOnePath),
  );
  return isDue && ending.kind === 'result' ? [['asks for approval', 'asked no approval']] : [];
}

function endingDifferences({ route, isStory, isWhole }: Claim, ending: Ending): Pair[] {
  // Any call can meet an error that its source does not show, such as a full disk.
  if (ending.kind === 'timeout' || (!isStory && ending.kind !== 'result') || !isWhole) return [];
  const alike = outcomesLike(route, ending);
  // The map keeps only some of the wordings of a reply that is put together from parts.
  const isWordedFreely = !isStory && alike.some(({ text }) => !isExact(text));
  if (isWordedFreely || alike.some(({ text }) => ending.kind === 'cancelled' || fits(text, ending.text))) return [];
  const expected = distinct((alike.length > 0 ? alike : route.outcomes).map(describeOutcome));
  // A long reply is quoted only in part, so the words that differ are named.
  const lacking = alike[0] && !isExact(alike[0].text) && missingPart(alike[0].text, ending.text);
  const real = describeEnding(ending) + (lacking ? `, which lacks ${quoted(lacking)}` : '');
  return [[listed(expected, 3, 'or') || 'gives no reply', real]];
}

function describeOutcome({ kind, text }: Outcome): string {
  if (kind === 'cancellation' || kind === 'nothing') return 'ends as cancelled';
  const words = knownText(text);
  if (!words) return kind === 'result' ? 'gives a result' : 'throws an error';
  return `${kind === 'result' ? 'replies' : 'throws'} ${quoted(words)}`;
}
