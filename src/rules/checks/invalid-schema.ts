import { listed } from '../../diagram/words.ts';
import type { Severity } from '../../model/finding.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import type { Rule, Sighting } from '../rule.ts';
import { type SchemaFault, schemaFaults } from '../support/schema-faults.ts';

export const invalidSchema: Rule = {
  name: 'invalid-schema',
  summary: 'An input schema fails the whole chat request, or the Chat host strips it or cannot validate with it.',
  advice: 'Write plain JSON Schema draft 7: an object at the top, with its properties, and items on every array.',
  inMap: ({ tools, states }) => tools.flatMap((tool) => check(tool, states)),
};

const CONSEQUENCES: Record<SchemaFault['kind'], { severity: Severity; title: string; experience: string }> = {
  refused: {
    severity: 'high',
    title: 'fails every chat request',
    experience:
      'While the tool is switched on, Copilot fails each request before the model is asked, whatever the user wants.',
  },
  emptied: {
    severity: 'medium',
    title: 'is replaced by an empty one',
    experience: 'The model is told that the tool takes no input.',
  },
  stripped: {
    severity: 'low',
    title: 'reaches the model only in part',
    experience: 'Copilot takes that out before the model sees it, so the model can send calls that are then refused.',
  },
  unchecked: {
    severity: 'low',
    title: 'cannot be used to validate calls',
    experience: 'Copilot then validates nothing, so the tool can get input of any shape.',
  },
};

function check({ name, extension, declaration, inputs, inputSchema, visibility }: Tool, states: string[]): Sighting[] {
  // Only a schema that is offered to a model goes through Copilot's checks.
  if (!declaration || !inputSchema || visibility === 'hidden' || visibility === 'dropped') return [];
  const placeOf = ({ input }: SchemaFault) => inputs.find((one) => one.name === input)?.at ?? declaration;
  return groupBy(schemaFaults(inputSchema), ({ kind }) => kind).map((faults) => {
    const { severity, title, experience } = CONSEQUENCES[faults[0].kind];
    const causes = faults.map(({ cause }) => cause);
    return {
      severity,
      title: () => `The input schema of ${name} ${title}`,
      experience: `In the schema, ${listed(causes, 3)}. ${experience}`,
      extension,
      symbol: name,
      subject: faults[0].kind,
      locations: [placeOf(faults[0]), ...faults.map(placeOf)],
      tool: name,
      states,
    };
  });
}
