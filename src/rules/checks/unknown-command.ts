import type { Rule } from '../rule.ts';
import { missingTargets } from '../support/missing.ts';

export const unknownCommand: Rule = {
  name: 'unknown-command',
  summary: 'A tool runs a command that neither VS Code nor a mapped extension registers.',
  advice: 'Correct the id, or add the checkout of the extension that registers the command.',
  inMap(input) {
    const effects = input.tools.flatMap(({ routes }) => routes.flatMap((route) => route.effects));
    const ownPrefixes = new Set([
      ...input.extensions.map(({ id }) => id.slice(id.indexOf('.') + 1)),
      ...effects.flatMap(({ kind, provider, target }) =>
        kind === 'command' && provider === 'mapped' ? prefixOf(target) : [],
      ),
    ]);
    return missingTargets(input, 'command', ({ target, wait }) => {
      const isOwn = ownPrefixes.has(prefixOf(target));
      // Extensions prefix their ids. Hundreds of VS Code's own have no prefix, and no list of them is published.
      if (wait !== 'blocks' || (!isOwn && !/[.:/]/.test(target))) return undefined;
      return {
        severity: isOwn ? 'high' : 'low',
        title: () => `No mapped extension registers the command ${target}`,
        experience: `${isOwn ? 'Running it' : 'Unless another installed extension registers it, running it'} fails with “command '${target}' not found”.`,
      };
    });
  },
};

const prefixOf = (command: string): string => command.replace(/\..*/s, '').toLowerCase();
