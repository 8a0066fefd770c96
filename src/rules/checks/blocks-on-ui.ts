import { capitalise, count } from '../../diagram/words.ts';
import { type Effect, isBlockingPrompt } from '../../model/route.ts';
import { groupBy, uniqueBy } from '../../summary/collections.ts';
import type { Defect, Rule } from '../rule.ts';
import { hasWords, showing } from '../support/phrases.ts';
import { openers } from '../support/wizards.ts';

export const blocksOnUi: Rule = {
  name: 'blocks-on-ui',
  summary: 'A call waits for a person to answer a prompt that auto-approval does not skip.',
  advice: 'Take the answer as an input, or return the choices so that the agent can ask.',
  inMap({ tools, flows }) {
    const routes = tools.flatMap(({ name, routes }) =>
      routes.map(({ state, effects }) => ({ tool: name, state, prompts: effects.filter(isBlockingPrompt) })),
    );
    const openerOf = openers(
      flows,
      routes.map(({ prompts }) => prompts),
    );
    const seen = routes.flatMap(({ tool, state, prompts }) => prompts.map((prompt) => ({ tool, state, prompt })));
    return groupBy(seen, ({ prompt }) => openerOf.get(prompt.id)).flatMap((wizard) => {
      const prompts = wizard.map(({ prompt }) => prompt);
      const [opener = wizard[0].prompt] = prompts
        .filter(({ id }) => openerOf.get(id) === id)
        .sort((a, b) => Number(a.afterPrompt) - Number(b.afterPrompt) || a.path.length - b.path.length);
      const defect = describe(
        opener,
        uniqueBy([opener, ...prompts], ({ id }) => id),
      );
      return uniqueBy(wizard, ({ tool, state }) => `${tool} ${state}`).map(({ tool, state }) => ({
        ...defect,
        tool,
        states: [state],
      }));
    });
  },
};

function describe(opener: Effect, prompts: Effect[]): Defect {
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
    severity: certain ? 'high' : 'medium',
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
