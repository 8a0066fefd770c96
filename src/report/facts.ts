import { VERDICT_WORDS } from '../diagram/wording.ts';
import { capitalise, count, distinct, listed } from '../diagram/words.ts';
import type { Wait } from '../model/flow.ts';
import type { ToolMap } from '../model/map.ts';
import { type Effect, type Fix, isBlockingPrompt, type Route } from '../model/route.ts';
import type { Tool } from '../model/tool.ts';

// Sentences about a map, in plain text, for every kind of page.

export const canWait = ({ available, verdict }: Route): boolean =>
  available && (verdict === 'waits' || verdict === 'can-wait');

const isNotKnown = ({ available, verdict }: Route): boolean => available && verdict === 'not-known';

export const promptCount = ({ effects }: Route): number => effects.filter(isBlockingPrompt).length;

export const verdictWords = ({ available, verdict, flow }: Route): string => {
  if (available) return flow ? VERDICT_WORDS[verdict] : 'No implementation found';
  return 'Not available';
};

export function headline({ tools }: ToolMap): string {
  if (tools.length === 0) return 'No agent tool is contributed or registered by name.';
  const waiting = tools.filter(({ routes }) => routes.some(canWait));
  const unknown = tools.filter(({ routes }) => !routes.some(canWait) && routes.some(isNotKnown));
  const all = count(tools.length, 'tool');
  const doubt = unknown.length > 0 ? ` For ${unknown.length} more it is not known.` : '';
  if (waiting.length > 0) return `${waiting.length} of ${all} can wait on a person, even when auto-approved.${doubt}`;
  if (unknown.length > 0)
    return `No tool was found to wait on a person, but for ${unknown.length} of ${all} it is not known.`;
  return tools.length > 1
    ? `None of the ${all} waits on a person once it is approved.`
    : 'Its one tool never waits on a person once it is approved.';
}

const WORST_GAPS = 5;

export const worstGaps = ({ findings }: ToolMap): ToolMap['findings'] => findings.slice(0, WORST_GAPS);

export const WAIT_WORDS: Record<Wait, string> = {
  blocks: 'Waits',
  bounded: 'Waits, with a time limit',
  detached: 'Goes on without it',
  none: 'Nothing to answer',
};

const VISIBILITY_WORDS: Record<Tool['visibility'], string> = {
  visible: 'Yes',
  conditional: 'Only under a condition',
  hidden: 'No, but any extension can call it',
  dropped: 'No: VS Code drops the entry',
};

/** Answers "Does the model see it?". */
export function visibilityWords({ visibility, droppedBecause, notInAgentMode }: Tool): string {
  if (notInAgentMode)
    return 'Not in agent mode, which offers only tools that have canBeReferencedInPrompt or are in a tool set';
  return VISIBILITY_WORDS[visibility] + (droppedBecause ? `, as ${droppedBecause}` : '');
}

function skippedApprovals({ approvals }: Route): string {
  const asked = approvals.filter(({ asks }) => asks !== 'never');
  const modals = asked.filter(({ modal }) => modal).map(({ tool }) => tool);
  const skipped = asked.length - modals.length;
  if (asked.length === 0) return 'Changes nothing.';
  if (modals.length === 0) return `Skips ${skipped > 1 ? `the ${skipped} approvals` : 'the approval'}.`;
  return (
    `${skipped > 0 ? `Skips ${count(skipped, 'approval')}. ` : ''}Allow all and Autopilot do not skip the approval of ` +
    `${listed(modals)}: a call with no toolInvocationToken asks in a modal dialog.`
  );
}

export function autoApproval(route: Route): string {
  const [skips, prompts] = [skippedApprovals(route), promptCount(route)];
  if (prompts > 0)
    return `${skips} ${capitalise(count(prompts, 'prompt'))} of the extension ${prompts > 1 ? 'remain' : 'remains'}.`;
  return route.verdict === 'never-waits' ? `${skips} Nothing else asks.` : `${skips} No other prompt was found.`;
}

const CANCELLATION_WORDS: Record<Route['cancellation'], string> = {
  ignored: 'The tool never looks at the token, so its work goes on.',
  'ends-wait': 'It ends the wait, but the work goes on.',
  observed: 'The tool checks the token or passes it on.',
};

export function cancellation(route: Route): string {
  const open = route.effects.filter((effect) => isBlockingPrompt(effect) && !effect.closesOnCancel).length;
  return CANCELLATION_WORDS[route.cancellation] + (open > 0 ? ` ${count(open, 'prompt')} would stay open.` : '');
}

export function resolution({ resolvedCalls, unresolved }: Route): string {
  if (unresolved.length === 0) return resolvedCalls === 1 ? 'Its one call' : `All ${resolvedCalls} calls`;
  const awaited = unresolved.filter(({ wait }) => wait === 'blocks').length;
  return `${resolvedCalls} of ${resolvedCalls + unresolved.length} calls; it waits for ${awaited || 'none'} of the rest`;
}

/** Equal for two routes on which a tool does the same. */
export const behaviourOf = ({
  available,
  verdict,
  approvals,
  effects,
  outcomes,
  unresolved,
  inputsRead,
}: Route): string =>
  JSON.stringify([
    available,
    verdict,
    ...[
      approvals.map(({ tool, asks }) => `${tool} ${asks}`),
      effects.map(({ id, wait }) => `${id} ${wait}`),
      outcomes.map(({ kind, text }) => `${kind} ${text}`),
      unresolved.map(({ subject, wait }) => `${subject} ${wait}`),
      inputsRead.map(({ name }) => name),
    ].map((facts) => distinct(facts).sort()),
  ]);

export const routeIn = ({ routes, variantRoutes }: Tool, state: string): Route | undefined =>
  [...routes, ...variantRoutes].find((route) => route.state === state);

/** How a state or a variant compares with the states before it. Undefined for the first state. */
export function comparison({ tools, states }: ToolMap, id: string): string | undefined {
  const routes = tools.map((tool) => routeIn(tool, id));
  if (tools.length > 0 && routes.every((route) => !route?.available)) return 'No tool is available';
  const position = states.findIndex((state) => state.id === id);
  const [nearest] = (position < 0 ? states : states.slice(0, position))
    .map(({ id: other, title }) => ({
      title,
      differing: tools.filter((tool, index) => {
        const [own, theirs] = [routes[index], routeIn(tool, other)];
        return (own && behaviourOf(own)) !== (theirs && behaviourOf(theirs));
      }),
    }))
    .sort((a, b) => a.differing.length - b.differing.length);
  if (!nearest) return undefined;
  const { title, differing } = nearest;
  if (differing.length === 0) return `The same as “${title}”`;
  const names = differing.length > 2 ? count(differing.length, 'tool') : listed(differing.map(({ name }) => name));
  return `Differs from “${title}” in ${names}`;
}

/** A route's places to fix with the prompts that each closes, and the prompts that would remain after them all. */
export function placesToFix({ fixes = [], effects }: Route): {
  fixes: { sites: Fix['sites']; prompts: Effect[] }[];
  remaining: Effect[];
} {
  const prompts = effects.filter(isBlockingPrompt);
  return {
    fixes: fixes.map(({ sites, closes }) => ({ sites, prompts: prompts.filter(({ id }) => closes.includes(id)) })),
    remaining: prompts.filter(({ id }) => !fixes.some(({ closes }) => closes.includes(id))),
  };
}

/** Tools that can wait come first, then those of which that is not known. Hidden tools follow visible ones. */
export function mostUrgentFirst(tools: Tool[]): Tool[] {
  const urgency = ({ routes }: Tool): number => (routes.some(canWait) ? 0 : routes.some(isNotKnown) ? 1 : 2);
  const hidden = ({ visibility }: Tool): number => Number(visibility === 'hidden');
  const prompts = ({ routes }: Tool): number => Math.max(...routes.map(promptCount));
  return tools.toSorted((a, b) => urgency(a) - urgency(b) || hidden(a) - hidden(b) || prompts(b) - prompts(a));
}
