import { z } from 'zod';

export const PromptKind = z.enum(['quick-pick', 'input-box', 'dialog', 'notification', 'webview', 'refactor-preview']);
export type PromptKind = z.infer<typeof PromptKind>;

export const SeenPrompt = z.object({
  kind: PromptKind,
  title: z.string().describe('The first of `texts`, or empty.'),
  texts: z.array(z.string()).describe('Its title, message and placeholder, as far as it has them.'),
  choices: z.array(z.string()).describe('The buttons, or the items that fit on the screen.'),
  held: z.boolean().describe('The call stood still while it was open, and moved on once it was closed.'),
  answer: z.string().optional().describe('What the scenario had done with it. Any other prompt is dismissed.'),
});
export type SeenPrompt = z.infer<typeof SeenPrompt>;

export const Ending = z.object({
  kind: z.enum(['result', 'error', 'cancelled', 'timeout']),
  text: z.string().describe("The result's text, or the error's message."),
});
export type Ending = z.infer<typeof Ending>;

/** What one call of a tool did in a real VS Code. */
export const Observation = z.object({
  held: z.boolean().describe('Some prompt held the call. An approval does not count.'),
  approvals: z.array(z.object({ title: z.string(), message: z.string(), allowed: z.boolean() })),
  prompts: z.array(SeenPrompt),
  ending: Ending,
});
export type Observation = z.infer<typeof Observation>;

const prompt = z.string().describe('A part of the text of the prompt.');

export const Answer = z
  .union([
    z.strictObject({ prompt, choose: z.string().describe('A part of the label of an item or a button.') }),
    z.strictObject({ prompt, type: z.string().describe('Text to enter.') }),
    z.strictObject({ prompt, stop: z.literal(true).describe("Cancel the call, as the chat's Stop button does.") }),
    z.strictObject({ prompt, dismiss: z.literal(true).describe('Close it, as a part of the story.') }),
    z.strictObject({ refuse: z.string().describe('A part of the text of an approval, which is not to be allowed.') }),
  ])
  .meta({ id: 'Answer' });
export type Answer = z.infer<typeof Answer>;

/** The words by which an answer finds its prompt or its approval. */
export const cueOf = (answer: Answer): string => ('refuse' in answer ? answer.refuse : answer.prompt);
