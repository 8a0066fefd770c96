import { z } from 'zod';
import { Location } from './location.ts';
import { Approval, Route } from './route.ts';

export const ToolManifest = z.object({
  name: z.string(),
  extension: z.string(),
  declaration: Location.nullable().describe('Its entry in package.json; null where only the code registers it.'),
  displayName: z.string().optional(),
  referenceName: z.string().optional(),
  modelDescription: z.string().optional(),
  userDescription: z.string().optional(),
  when: z.string().optional(),
  visibility: z
    .enum(['visible', 'conditional', 'hidden', 'dropped'])
    .describe('To the model. VS Code drops an entry that is not valid.'),
  droppedBecause: z.string().optional().describe('What is wrong with a dropped entry.'),
  notInAgentMode: z
    .literal(true)
    .optional()
    .describe("Copilot's agent mode does not offer it: it has no `canBeReferencedInPrompt`, and is in no tool set."),
  tags: z.array(z.string()),
  toolSets: z.array(z.string()),
  inputSchema: z.record(z.string(), z.unknown()).optional(),
  inputs: z.array(
    z.object({
      name: z.string(),
      type: z.string(),
      description: z.string().optional(),
      required: z.boolean(),
      schemaDefault: z.unknown().optional().describe('VS Code never applies it.'),
      at: Location,
    }),
  ),
});
export type ToolManifest = z.infer<typeof ToolManifest>;

export const Tool = ToolManifest.extend({
  implementation: Location.nullable().describe("The tool's own class or literal, not an inherited base."),
  implementationName: z.string().optional(),
  registration: Location.nullable(),
  registeredUnder: z
    .object({
      setting: z.string(),
      at: Location,
      byDefault: z.boolean().optional().describe("Whether the setting's default registers it, where that is known."),
    })
    .optional()
    .describe('The test of a setting that its registration depends on.'),
  asksByDesign: z.literal(true).optional().describe('Its description says that its purpose is to ask the user.'),
  approval: Approval.describe("From its own prepareInvocation, over all states; not from a nested tool's."),
  codeDefaults: z.array(z.object({ input: z.string(), value: z.string(), at: Location })),
  routes: z.array(Route).describe('One for each of `states`.'),
  variantRoutes: z.array(Route).describe('One for each of `variants`.'),
}).meta({ id: 'Tool' });
export type Tool = z.infer<typeof Tool>;

export const DynamicTools = z
  .object({
    extension: z.string(),
    kind: z.enum(['mcp-provider', 'computed-name']),
    subject: z.string(),
    at: Location,
  })
  .describe('Tools that are known only at run time.');
export type DynamicTools = z.infer<typeof DynamicTools>;
