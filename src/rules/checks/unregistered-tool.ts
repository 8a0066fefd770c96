import { listed } from '../../diagram/words.ts';
import type { Tool } from '../../model/tool.ts';
import type { GapInput, Rule, Sighting } from '../rule.ts';

export const unregisteredTool: Rule = {
  name: 'unregistered-tool',
  summary:
    'The manifest contributes a tool for which the code registers no implementation, or does so only under a setting.',
  advice: 'Register it with lm.registerTool, give the entry a matching "when", or take the entry out of the manifest.',
  inMap: (input) =>
    input.tools.flatMap((tool) => {
      const { name, extension, declaration, visibility } = tool;
      const isRegistered = tool.registration !== null || tool.implementation !== null;
      const fault = isRegistered ? partlyRegistered(tool, input) : neverRegistered(tool, input);
      if (!declaration || !fault || visibility === 'dropped') return [];
      const evidence = tool.registeredUnder?.at ?? tool.registration;
      return {
        ...fault,
        extension,
        symbol: name,
        locations: [declaration, ...(evidence ? [evidence] : [])],
        tool: name,
      };
    }),
};

type Fault = Pick<Sighting, 'severity' | 'title' | 'experience' | 'states'>;

const consequence = ({ visibility, notInAgentMode }: Tool): string =>
  visibility !== 'hidden' && !notInAgentMode
    ? 'The agent is offered the tool, and every call fails because it has no implementation.'
    : 'The agent is not offered the tool, but a call from another tool or extension fails because it has no implementation.';

function neverRegistered(tool: Tool, { dynamicTools, states }: GapInput): Fault | undefined {
  // A registration whose name is not known may be this one.
  if (dynamicTools.some(({ extension, kind }) => extension === tool.extension && kind === 'computed-name'))
    return undefined;
  return {
    severity: tool.visibility === 'hidden' ? 'low' : 'high',
    title: () => `${tool.name} is contributed but never registered`,
    experience: consequence(tool),
    states,
  };
}

/** VS Code's own context keys that manifests commonly test. Any other may be set from the setting. */
const HOST_KEY =
  /^(?:true|false|workspaceFolderCount|workbenchState|virtualWorkspace|remoteName|is(?:Windows|Linux|Mac|Web|WorkspaceTrusted))$/;

/** Whether a `when` clause can hide the tool where one of these settings leaves it unregistered. */
function mayMatch(when = '', settings: string[]): boolean {
  const keys = when.replace(/[=!<>]=?\s*(?:'[^']*'|(?<=[=<>]\s*)[\w.-]+)/g, '').match(/[a-z_][\w.:-]*/gi) ?? [];
  return keys.some((key) =>
    key.startsWith('config.') ? settings.includes(key.slice('config.'.length)) : !HOST_KEY.test(key),
  );
}

function partlyRegistered(tool: Tool, { states, setups }: GapInput): Fault | undefined {
  const { name, registeredUnder, routes, visibility, when } = tool;
  if (visibility === 'hidden') return undefined;
  if (registeredUnder) {
    const { setting, byDefault } = registeredUnder;
    if (mayMatch(when, [setting])) return undefined;
    return {
      severity: byDefault === false ? 'high' : 'medium',
      title: () => `${name} is contributed always, but registered only under ${setting}`,
      experience: `No "when" hides the tool where ${setting} leaves it unregistered${byDefault === false ? ', as its default does' : ''}. ${consequence(tool)}`,
      states,
    };
  }
  // A state that fixes the setting leaves no test to find. It shows the tool as missing from an extension that runs.
  const isLeftOut = (state: string) => {
    const { extensions, settings } = setups[state] ?? { extensions: {}, settings: {} };
    return (
      Object.values(extensions).every((presence) => presence === 'present') && !mayMatch(when, Object.keys(settings))
    );
  };
  const without = routes.filter(({ state, available }) => !available && isLeftOut(state)).map(({ state }) => state);
  if (without.length === 0) return undefined;
  return {
    severity: 'high',
    title: () => `${name} is contributed but not registered in ${listed(without)}`,
    experience: `No "when" hides the tool there. ${consequence(tool)}`,
    states: without,
  };
}
