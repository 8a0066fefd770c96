import { capitalise, count } from '../../diagram/words.ts';
import { locationKey } from '../../model/location.ts';
import { type Effect, isBlockingPrompt } from '../../model/route.ts';
import { groupBy, uniqueBy } from '../../summary/collections.ts';
import { plainest } from '../../summary/gap-order.ts';
import type { Defect, Rule } from '../rule.ts';
import { isRough } from '../support/doubts.ts';
import { hasWords, showing } from '../support/phrases.ts';
import { worstOf } from '../support/prompt-severity.ts';
import { openers } from '../support/wizards.ts';

export const blocksOnUi: Rule = {
  name: 'blocks-on-ui',
  summary: 'A call waits for a person to answer a prompt that auto-approval does not skip.',
  advice: 'Take the answer as an input, or return the choices so that the agent can ask.',
  inMap({ tools }) {
    const routes = tools.flatMap(({ name, routes, asksByDesign }) =>
      routes.map((route) => ({
        tool: name,
        asksByDesign,
        state: route.state,
        verdict: route.verdict,
        isRough: isRough(route),
        prompts: route.effects.filter(isBlockingPrompt),
      })),
    );
    const openerOf = openers(routes);
    const seen = routes.flatMap((route) => route.prompts.map((prompt) => ({ ...route, prompt })));
    const byId = new Map(seen.map(({ prompt }) => [prompt.id, prompt]));
    return groupBy(seen, ({ prompt }) => placeKey(byId.get(openerOf.get(prompt.id) ?? '') ?? prompt)).flatMap(
      (wizard) => {
        const opened = wizard.filter(({ prompt }) => openerOf.get(prompt.id) === prompt.id);
        const opening = opened.map(({ prompt }) => prompt);
        const first = plainest(opening) ?? wizard[0].prompt;
        const opener = opening.every(({ id }) => id === first.id) ? first : atItsCall(first);
        const prompts = uniqueBy([opener, ...wizard.map(({ prompt }) => prompt)], ({ id }) => id);
        const further = prompts.filter(({ id }) => openerOf.get(id) !== id).length;
        const defect = worstOf(describe(opener, prompts, further), opened);
        const shown = opened.every(({ asksByDesign }) => asksByDesign) ? byDesign(defect, opener) : defect;
        return opened.map(({ tool, state }) => ({ ...shown, tool, states: [state] }));
      },
    );
  },
};

const SHARED_CALLS = 3;

/** Callers that give a prompt no words, and reach it through the same last calls, all open one and the same prompt. */
const placeKey = ({ id, label, path }: Effect): string =>
  hasWords(label) || path.length <= SHARED_CALLS ? id : path.slice(-SHARED_CALLS).map(locationKey).join();

const atItsCall = (prompt: Effect): Effect => ({
  ...prompt,
  location: prompt.path.at(-1) ?? prompt.location,
  symbol: prompt.pathSymbols.at(-1) ?? prompt.symbol,
});

const byDesign = (defect: Defect, opener: Effect): Defect => ({
  ...defect,
  severity: 'low',
  caveat: undefined,
  title: (place) => `The tool asks by design, with ${showing(opener)}${hasWords(opener.label) ? '' : ` in ${place}`}`,
  experience:
    'Its description says that it asks the user, so the agent expects to wait. Auto-approval does not answer it.',
});

function whatHappens(opener: Effect): string {
  const { stage, byHost, asksIf, until } = opener;
  const early = stage === 'prepare' ? ' before the call is even approved' : '';
  if (until) return `The call waits until ${until}${early && `,${early}`}.`;
  const opens = byHost ? `VS Code opens ${showing(opener)}` : `${capitalise(showing(opener))} opens`;
  return `${opens}${early}${asksIf ? ` if ${asksIf}` : ''}, and the call waits until a person answers it.`;
}

function describe(opener: Effect, prompts: Effect[], further: number): Omit<Defect, 'severity'> {
  const { target, label, location, symbol, extension, path, certain, until } = opener;
  const shown = showing(opener);
  const sentences = [
    whatHappens(opener),
    further > 0 && `${count(further, 'further prompt')} can follow.`,
    'Auto-approval does not skip it, so an unattended agent hangs.',
    !certain && 'Whether it opens depends on which implementation is active.',
  ];
  return {
    title: (place) =>
      `The call waits ${until ? `until ${until}` : `on ${shown}`}${hasWords(label) ? '' : ` in ${place}`}${further > 0 ? ` (${further + 1} prompts in all)` : ''}`,
    experience: sentences.filter(Boolean).join(' '),
    extension,
    symbol,
    subject: target,
    locations: [location, ...prompts.map((prompt) => prompt.location)],
    path,
    prompts: prompts.map((prompt) => prompt.id),
  };
}
