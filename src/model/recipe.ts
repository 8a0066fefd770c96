import { z } from 'zod';
import { Answer } from './observation.ts';

const Json = z.record(z.string(), z.unknown());

const InsidePath = z
  .string()
  .refine(
    (path) => !/[\\\0]/.test(path) && path.split('/').every((name) => !['', '.', '..'].includes(name)),
    'A path is relative to the workspace, with forward slashes, and stays inside it',
  );

const ProgramName = z.string().regex(/^\w[\w.+-]*$/, 'Give the name of a program, with no folder');

/** What a real run needs. In any text, `${workspace}` stands for the folder that VS Code has open. */
export const Workspace = z
  .strictObject({
    needs: z.array(ProgramName).optional().describe('Programs that must be on the PATH.'),
    needsInBuild: z.array(InsidePath).optional().describe('Files that one of the built extensions must have.'),
    files: z.record(InsidePath, z.string()).optional(),
    settings: Json.optional().describe("User settings, beyond the state's."),
    env: z.record(z.string(), z.string()).optional().describe('Variables for the commands and for VS Code.'),
    programs: z.record(ProgramName, z.string()).optional().describe('Shell scripts that stand in for programs.'),
    commands: z.array(z.string()).optional().describe('Shell commands, run in the workspace before VS Code starts.'),
    calls: z
      .array(z.strictObject({ tool: z.string(), input: Json.optional(), answers: z.array(Answer).optional() }))
      .optional()
      .describe('Tool calls that come first. Each must give a result.'),
  })
  .meta({ id: 'Workspace' });
export type Workspace = z.infer<typeof Workspace>;

const text = z.string().describe('What is so if the check passes.');

export const Check = z
  .union([
    z.strictObject({ text, file: InsidePath, contains: z.string().optional() }),
    z.strictObject({ text, noFile: InsidePath }),
    z.strictObject({ text, command: z.string().describe('A shell command that must end with code 0.') }),
    z.strictObject({ text, reply: z.string().describe('A part of the reply.') }),
  ])
  .meta({ id: 'Check' });
export type Check = z.infer<typeof Check>;

/** How one scenario is run in some states. */
export const Recipe = z.object({
  scenario: z.string(),
  states: z.array(z.string()),
  workspace: Workspace,
  input: Json.optional().describe("Values that take the place of the scenario's, such as a path that exists."),
  answers: z.array(Answer),
  checks: z.array(Check),
  gaps: z.array(z.string()).describe('The ids of the findings that a run shows, if it agrees.'),
  skip: z.string().optional().describe('Why it cannot be replayed.'),
});
export type Recipe = z.infer<typeof Recipe>;

export const Recipes = z.object({
  always: Workspace.describe('What every run needs.'),
  scenarios: z.array(Recipe),
});
export type Recipes = z.infer<typeof Recipes>;

/** The tool surfaces to compare, and the tasks to set an agent with each. */
export const Evaluation = z.object({
  shapes: z.array(
    z.object({
      name: z.string(),
      tools: z.array(
        z.object({
          states: z.array(z.string()),
          name: z.string(),
          entry: Json.optional().describe("Its `languageModelTools` entry. Without one, it is today's tool."),
        }),
      ),
    }),
  ),
  tasks: z.array(
    z.object({
      scenario: z.string(),
      variant: z.string().optional(),
      state: z.string(),
      request: z.string(),
      user: z.string().optional().describe('What the user does meanwhile.'),
      passes: z.string(),
      workspace: Workspace,
      checks: z.array(Check),
    }),
  ),
});
export type Evaluation = z.infer<typeof Evaluation>;

/** Lists are joined in order, and a later value of a key replaces an earlier one. */
export function mergeWorkspaces(workspaces: Workspace[]): Workspace {
  const merged: Record<string, object> = {};
  for (const [key, value] of workspaces.flatMap((workspace) => Object.entries(workspace))) {
    const before = merged[key];
    merged[key] = Array.isArray(value) ? [...((before ?? []) as unknown[]), ...value] : { ...before, ...value };
  }
  return merged;
}
