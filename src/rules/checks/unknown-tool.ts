import type { Rule } from '../rule.ts';
import { isMisspelling, missingTargets } from '../support/missing.ts';

/** VS Code reserves it for its own tools. */
const HOST_PREFIX = 'vscode_';

export const unknownTool: Rule = {
  name: 'unknown-tool',
  summary: 'A tool calls another by a name that no mapped extension provides.',
  advice: 'Correct the name, or add the checkout of the extension that provides the tool.',
  inMap: (input) =>
    missingTargets(input, 'tool', ({ target }) => {
      if (target.startsWith(HOST_PREFIX)) return undefined;
      const meant = input.tools.find(
        ({ name, implementationName }) => implementationName === target || isMisspelling(target, name),
      );
      const failure = `the call to ${target} fails with an error.`;
      if (!meant) {
        return {
          severity: 'low',
          title: () => `No mapped extension provides the tool ${target}`,
          experience: `Unless another installed extension provides it, ${failure}`,
        };
      }
      return {
        severity: 'high',
        title: () => `The tool ${target} does not exist`,
        experience: `Probably ${meant.name} was meant. As it is, ${failure}`,
      };
    }),
};
