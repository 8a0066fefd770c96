import { z } from 'zod';
import { POINTER, POINTER_FORMS } from '../pointers/syntax.ts';

export const Name = z
  .string()
  .regex(/^[a-z][a-z0-9-]*$/, 'A name starts with a letter, and has only lower-case letters, digits and hyphens');

export const Names = z.array(Name).default([]);

export const named = <Value extends z.ZodType>(value: Value) => z.record(Name, value).default({});

export const Words = z.string().trim().min(1, 'Write some text here');

export const Json = z.record(z.string(), z.unknown());

export const Pointer = z
  .string()
  .regex(POINTER, `This is not a pointer. Write ${POINTER_FORMS}`)
  .meta({ id: 'Pointer', description: `A place in the code: ${POINTER_FORMS}.` });

export const Role = z
  .string()
  .describe('`user`, `agent`, `host`, `process`, or a name from `extensions`.')
  .meta({ id: 'Role' });

const citations = {
  code: z.array(Pointer).optional().describe('The code that the text rests on.'),
  gaps: z.array(Name).optional().describe('Names from `derivedGaps` and `curatedGaps`.'),
  scenarios: z.array(Name).optional(),
  tools: z.array(z.string()).optional(),
  links: z
    .record(z.string(), z.url({ protocol: /^https$/, error: 'A link is an https:// address' }))
    .optional()
    .describe('Addresses, by their labels.'),
};

export const Text = z
  .union([Words, z.strictObject({ text: Words, ...citations })])
  .describe('Plain text, alone or with its evidence. Only `backticks` mean anything: they mark code.')
  .meta({ id: 'Text' });
export type Text = z.infer<typeof Text>;

export const Settings = Json.default({}).describe('Values by full key. null stands for unset.');
