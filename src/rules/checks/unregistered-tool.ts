import type { Rule } from '../rule.ts';

export const unregisteredTool: Rule = {
  name: 'unregistered-tool',
  summary: 'The manifest contributes a tool for which the code registers no implementation.',
  advice: 'Register it with lm.registerTool, or take the entry out of the manifest.',
  inMap: ({ tools, dynamicTools, states }) =>
    tools.flatMap(({ name, extension, declaration, registration, implementation, visibility, notInAgentMode }) => {
      if (!declaration || registration || implementation || visibility === 'dropped') return [];
      // A registration whose name is not known may be this one.
      if (dynamicTools.some((unnamed) => unnamed.extension === extension && unnamed.kind === 'computed-name'))
        return [];
      const isHidden = visibility === 'hidden';
      return {
        severity: isHidden ? 'low' : 'high',
        title: () => `${name} is contributed but never registered`,
        experience:
          !isHidden && !notInAgentMode
            ? 'The agent is offered the tool, and every call fails because it has no implementation.'
            : 'The agent is not offered the tool, but a call from another tool or extension fails because it has no implementation.',
        extension,
        symbol: name,
        locations: [declaration],
        tool: name,
        states,
      };
    }),
};
