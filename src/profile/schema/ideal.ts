import { z } from 'zod';
import { Stage } from '../../model/narrative.ts';
import { Name, Role, Words } from './common.ts';

export const MESSAGE_KINDS = ['request', 'reply', 'action', 'approval', 'prompt'] as const;

export interface Step extends Partial<Record<(typeof MESSAGE_KINDS)[number], string>> {
  text?: string;
  stage?: Stage;
  choice?: { when: string; steps: Step[] }[];
  use?: string;
}

const Arrow = z
  .string()
  .regex(/^[a-z][a-z0-9-]*( -> [a-z][a-z0-9-]*)?$/, 'Write `from -> to`, or one role for what it does alone')
  .optional();

export const Steps: z.ZodType<Step[]> = z.lazy(() => z.array(Step).min(1)).meta({ id: 'Steps' });

const Step: z.ZodType<Step> = z
  .strictObject({
    request: Arrow,
    reply: Arrow,
    action: Arrow,
    approval: Arrow.describe("The Chat host's own question, which auto-approval skips."),
    prompt: Arrow.describe("An extension's UI that the call waits on."),
    text: Words.optional(),
    stage: Stage.optional(),
    choice: z
      .array(z.strictObject({ when: Words, steps: Steps }))
      .min(1)
      .optional(),
    use: Name.optional().describe('A name from `parts`: its steps go here.'),
  })
  .refine(
    (step) => [...MESSAGE_KINDS, 'choice', 'use'].filter((key) => key in step).length === 1,
    `A step has exactly one of ${MESSAGE_KINDS.join(', ')}, choice and use`,
  )
  .refine((step) => !MESSAGE_KINDS.some((kind) => kind in step) || step.text, 'This step needs a `text`');

export const Arrangement = z.strictObject({
  phase: z.enum(['transition', 'target']),
  states: z.array(Name).min(1),
  cast: z.record(Name, Role).default({}).describe('Who plays the further roles that steps name, such as `backend`.'),
  owners: z.partialRecord(Stage, Role),
});
export type Arrangement = z.infer<typeof Arrangement>;

export const Ideal = z.strictObject({
  interactive: z.boolean().default(false).describe('Only an interactive flow may have a `prompt`.'),
  steps: Steps,
  told: Words.describe('What the agent is told.'),
  happened: Words.describe('What really happened.'),
});
