import type { Rule } from '../rule.ts';

export const uncontributedTool: Rule = {
  name: 'uncontributed-tool',
  summary: 'The code registers a tool for which the manifest has no valid entry.',
  advice: 'Add an entry with name, displayName and modelDescription to contributes.languageModelTools.',
  inMap: ({ tools, states }) =>
    tools.flatMap(({ name, extension, declaration, registration, visibility, droppedBecause, modelDescription }) => {
      // A tool that is defined in the code brings its own description, and needs no entry.
      const isKnownToHost = declaration ? visibility !== 'dropped' : modelDescription !== undefined;
      if (!registration || isKnownToHost) return [];
      return {
        severity: 'high',
        title: () => `${name} is registered but ${declaration ? 'its manifest entry is not valid' : 'not contributed'}`,
        experience: `VS Code ${declaration ? 'drops the entry' : 'knows only the tools in the manifest'}, so the agent is never offered this one.${droppedBecause ? ` The cause: ${droppedBecause}.` : ''}`,
        extension,
        symbol: name,
        subject: name,
        locations: [registration, ...(declaration ? [declaration] : [])],
        tool: name,
        states,
      };
    }),
};
