import type { Severity } from '../../model/finding.ts';
import { locationKey } from '../../model/location.ts';
import type { Effect, Verdict } from '../../model/route.ts';
import { rankOf } from '../merge.ts';
import type { Defect } from '../rule.ts';
import { type Doubt, doubted, doubtsAbout } from './doubts.ts';

/** A prompt as one route reaches it. */
interface Opening {
  prompt: Effect;
  verdict: Verdict;
  isRough: boolean;
}

/** VS Code asks for these consents once, and keeps the answer. No input could stand for them. */
const CONSENTS = /\.(?:getSession|sendRequest|installExtension|requestWorkspaceTrust)$/;

function severityOf({ prompt, verdict }: Opening): Severity {
  // Whoever has answered an earlier prompt is there to answer this one too.
  if (prompt.afterPrompt || CONSENTS.test(prompt.target)) return 'low';
  return (prompt.certain || verdict === 'waits') && !prompt.byHost ? 'high' : 'medium';
}

const SECRET: Doubt = { steps: 2, reason: 'It asks for a secret, which only a person should give.' };

const SCRIPTED: Doubt = {
  steps: 1,
  reason: "The webview's script is not traced, and may send the message without a person.",
};

function doubtsOf({ prompt, isRough }: Opening): Doubt[] {
  const { path, location, presumed = false, widget, until, secret } = prompt;
  if (secret) return [SECRET];
  const depth = path.findLastIndex((at) => locationKey(at) === locationKey(location));
  return [
    ...doubtsAbout({ depth, isRough, isPresumed: presumed }),
    ...(widget === 'webview' && !until ? [SCRIPTED] : []),
  ];
}

/** A prompt is as severe as on the route where it does most harm. A doubt is told only where it decides that. */
export function worstOf(described: Omit<Defect, 'severity'>, openings: Opening[]): Defect {
  const [worst] = openings
    .flatMap((opening) => {
      const severity = severityOf(opening);
      return severity === 'low' ? [] : { defect: { ...described, severity }, doubts: doubtsOf(opening) };
    })
    .sort((a, b) => a.doubts.length - b.doubts.length)
    .map(({ defect, doubts }) => doubted(defect, doubts))
    .sort((a, b) => rankOf(a) - rankOf(b));
  return worst ?? { ...described, severity: 'low' };
}
