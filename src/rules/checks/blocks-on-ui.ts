import { capitalise, count } from '../../diagram/words.ts';
import type { Severity } from '../../model/finding.ts';
import { type Effect, isBlockingPrompt } from '../../model/route.ts';
import { groupBy, uniqueBy } from '../../summary/collections.ts';
import { plainest } from '../../summary/gap-order.ts';
import type { Defect, Rule } from '../rule.ts';
import { hasWords, showing } from '../support/phrases.ts';
import { openers } from '../support/wizards.ts';

export const blocksOnUi: Rule = {
  name: 'blocks-on-ui',
  summary: 'A call waits for a person to answer a prompt that auto-approval does not skip.',
  advice: 'Take the answer as an input, or return the choices so that the agent can ask.',
  inMap({ tools }) {
    const routes = tools.flatMap(({ name, routes, asksByDesign }) =>
      routes.map(({ state, verdict, effects }) => ({
        tool: name,
        asksByDesign,
        state,
        verdict,
        prompts: effects.filter(isBlockingPrompt),
      })),
    );
    const openerOf = openers(routes);
    const seen = routes.flatMap((route) => route.prompts.map((prompt) => ({ ...route, prompt })));
    return groupBy(seen, ({ prompt }) => openerOf.get(prompt.id)).flatMap((wizard) => {
      const opened = wizard.filter(({ prompt }) => openerOf.get(prompt.id) === prompt.id);
      const opener = plainest(opened.map(({ prompt }) => prompt)) ?? wizard[0].prompt;
      const prompts = uniqueBy([opener, ...wizard.map(({ prompt }) => prompt)], ({ id }) => id);
      const isSure = opened.some(
        ({ prompt, verdict }) => !prompt.afterPrompt && (prompt.certain || verdict === 'waits'),
      );
      const defect = describe(opener, prompts, isSure);
      const shown = opened.every(({ asksByDesign }) => asksByDesign) ? byDesign(defect, opener) : defect;
      return opened.map(({ tool, state }) => ({ ...shown, tool, states: [state] }));
    });
  },
};

/** VS Code asks for these consents once, and keeps the answer. No input could stand for them. */
const CONSENTS = /\.(?:getSession|sendRequest|installExtension|requestWorkspaceTrust)$/;

const severityOf = ({ target, byHost }: Effect, isSure: boolean): Severity =>
  CONSENTS.test(target) ? 'low' : isSure && !byHost ? 'high' : 'medium';

const byDesign = (defect: Defect, opener: Effect): Defect => ({
  ...defect,
  severity: 'low',
  title: (place) => `The tool asks by design, with ${showing(opener)}${hasWords(opener.label) ? '' : ` in ${place}`}`,
  experience:
    'Its description says that it asks the user, so the agent expects to wait. Auto-approval does not answer it.',
});

function describe(opener: Effect, prompts: Effect[], isSure: boolean): Defect {
  const { target, label, location, symbol, extension, path, certain, stage } = opener;
  const shown = showing(opener);
  const further = count(prompts.length - 1, 'further prompt');
  const sentences = [
    `${capitalise(shown)} opens${stage === 'prepare' ? ' before the call is even approved' : ''}, and the call waits until a person answers it.`,
    prompts.length > 1 && `${capitalise(further)} can follow.`,
    'Auto-approval does not skip it, so an unattended agent hangs.',
    !certain && 'Whether it opens depends on which implementation is active.',
  ];
  return {
    severity: severityOf(opener, isSure),
    title: (place) =>
      `The call waits on ${shown}${hasWords(label) ? '' : ` in ${place}`}${prompts.length > 1 ? ` (${prompts.length} prompts in all)` : ''}`,
    experience: sentences.filter(Boolean).join(' '),
    extension,
    symbol,
    subject: target,
    locations: [location, ...prompts.map((prompt) => prompt.location)],
    path,
    prompts: prompts.map((prompt) => prompt.id),
  };
}
