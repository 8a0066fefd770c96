import pretty from 'json-stringify-pretty-compact';
import { fileNamer } from '../diagram/file-names.ts';
import type { ToolMap } from '../model/map.ts';
import type { Evaluation } from '../model/recipe.ts';
import type { Tool } from '../model/tool.ts';
import { groupBy } from '../summary/collections.ts';

const KIT_VERSION = 1;
const FOLDER = 'evaluation';

type Shape = Evaluation['shapes'][number];

interface Definition {
  name: string;
  description: string;
  schema: unknown;
}

/** The `tools` parameter of OpenAI's Chat Completions API, and of Anthropic's Messages API. */
const DIALECTS: Record<string, (definition: Definition) => object> = {
  openai: ({ name, description, schema }) => ({
    type: 'function',
    function: { name, description, parameters: schema },
  }),
  anthropic: ({ name, description, schema }) => ({ name, description, input_schema: schema }),
};

const isOffered = ({ visibility, notInAgentMode }: Tool): boolean =>
  (visibility === 'visible' || visibility === 'conditional') && !notInAgentMode;

const today = ({ tools }: ToolMap): Shape => ({
  name: 'Today',
  tools: tools.filter(isOffered).map(({ name, routes }) => ({
    name,
    states: routes.flatMap(({ available, state }) => (available ? state : [])),
  })),
});

function definitionOf(map: ToolMap, { name, entry }: Shape['tools'][number]): Definition {
  const { modelDescription = '', inputSchema = {} } = entry ?? map.tools.find((tool) => tool.name === name) ?? {};
  // Both APIs need an object's schema, even of a tool that takes nothing.
  return {
    name,
    description: String(modelDescription),
    schema: { type: 'object', properties: {}, ...(inputSchema as object) },
  };
}

const json = (value: unknown): string => `${pretty(value, { maxLength: 120 })}\n`;

/** The files with which to compare tool surfaces on agents' tasks. A map without a proposal has none. */
export function evaluationKit(map: ToolMap): Map<string, string> {
  const files = new Map<string, string>();
  const evaluation = map.narrative?.evaluation;
  if (!evaluation) return files;
  const fileName = fileNamer();

  const shapes = [today(map), ...evaluation.shapes.filter(({ tools }) => tools.length > 0)].map(({ name, tools }) => {
    const offeredIn = (state: string) => tools.filter(({ states }) => states.includes(state));
    const groups = groupBy(
      map.states.map(({ id }) => id),
      (state) => JSON.stringify(offeredIn(state)),
    );
    const toolSets = groups.map((states) => {
      const definitions = offeredIn(states[0]).map((tool) => definitionOf(map, tool));
      const base = fileName(`${name.replaceAll("'", '')}${groups.length > 1 ? ` ${states[0]}` : ''}`);
      const paths = Object.entries(DIALECTS).map(([dialect, write]) => {
        const path = `tools/${base}.${dialect}.json`;
        files.set(`${FOLDER}/${path}`, json(definitions.map(write)));
        return [dialect, path];
      });
      return { states, tools: definitions.map((definition) => definition.name), files: Object.fromEntries(paths) };
    });
    return { name, toolSets };
  });

  const taskId = fileNamer();
  const tasks = evaluation.tasks.map((task) => ({
    id: taskId([task.scenario, task.variant, task.state].filter(Boolean).join('-')),
    ...task,
  }));
  const states = map.states.map(({ id, settings, extensions }) => ({ id, settings, extensions }));
  files.set(`${FOLDER}/shapes.json`, json({ formatVersion: KIT_VERSION, shapes }));
  files.set(`${FOLDER}/tasks.json`, json({ formatVersion: KIT_VERSION, states, tasks }));
  return files;
}
