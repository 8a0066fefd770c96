import { Ajv } from 'ajv';
import { z } from 'zod';
import { Json, Name, Role, Text, Words } from './common.ts';
import { shapeTools, taskTrial } from './replay.ts';

const metaValidator = new Ajv();

const ObjectSchema = Json.superRefine((schema, context) => {
  const { $schema: _dialect, ...rest } = schema;
  const [error] = metaValidator.validateSchema(rest) ? [] : (metaValidator.errors ?? []);
  if (error) {
    const path = error.instancePath.split('/').slice(1);
    context.addIssue({ code: 'custom', path, message: `This is not valid JSON Schema: it ${error.message}` });
  } else if (schema.type !== 'object') {
    context.addIssue({ code: 'custom', message: 'This schema needs `type: object`' });
  }
});

const ToolName = z.string().regex(/^(?!copilot_|vscode_)[\w-]+$/, {
  error: 'A tool name has only word characters and hyphens, and starts with neither copilot_ nor vscode_',
});

/** What VS Code accepts in `contributes.languageModelTools`. */
const ToolEntry = z
  .strictObject({
    name: ToolName,
    displayName: Words,
    modelDescription: Words,
    userDescription: Words.optional(),
    toolReferenceName: z
      .string()
      .regex(/^[\w-]+$/, 'A reference name has only word characters and hyphens')
      .optional(),
    legacyToolReferenceFullNames: z.array(Words).optional(),
    canBeReferencedInPrompt: z.boolean().optional(),
    when: Words.optional(),
    icon: z.union([Words, z.strictObject({ light: Words, dark: Words })]).optional(),
    tags: z.array(Words).optional(),
    inputSchema: ObjectSchema.optional(),
  })
  .refine((entry) => !entry.canBeReferencedInPrompt || entry.toolReferenceName, {
    path: ['canBeReferencedInPrompt'],
    error: 'A tool that can be referenced in a prompt needs a `toolReferenceName`',
  })
  .meta({ id: 'ToolEntry' });

export const Proposal = z.strictObject({
  summary: Text,
  contracts: z.array(z.strictObject({ owner: Role, why: Text, entry: ToolEntry, result: ObjectSchema })).default([]),
  names: z.array(z.strictObject({ tool: Words, transition: Words, target: Words, why: Text })).default([]),
  shapes: z
    .array(
      z.strictObject({
        name: Words,
        description: Text,
        closes: z.array(Text).default([]),
        tradeOff: Text,
        tools: shapeTools(ToolEntry),
      }),
    )
    .default([]),
  tasks: z.array(z.strictObject({ scenario: Name, request: Words, passes: Words, ...taskTrial })).default([]),
});
export type Proposal = z.infer<typeof Proposal>;
