import { z } from 'zod';
import { Json, Name, Names, Pointer, Settings, Text, Words } from './common.ts';

const SUPPOSED_FORMS =
  'Write truthy, succeeds, fails, throws-cancellation, is-cancelled, {is: VALUE}, {exits: CODE} or {servedBy: CLASS}';

export const Supposed = z
  .union(
    [
      z.enum(['truthy', 'succeeds', 'fails', 'throws-cancellation', 'is-cancelled'], SUPPOSED_FORMS),
      z.strictObject({ is: z.json().describe('The value that it gives. null stands for undefined.') }),
      z.strictObject({ exits: z.int().describe('The exit code of every process started inside it.') }),
      z.strictObject({ servedBy: Words.describe('Of several implementations, the class that is active.') }),
    ],
    SUPPOSED_FORMS,
  )
  .meta({ id: 'Supposed' });
export type Supposed = z.infer<typeof Supposed>;

export const Assumption = z.strictObject({
  text: Words.describe('The assumption, for a reader who does not know the code.'),
  code: z.record(Pointer, Supposed).describe('How each function, call or read ends. Its code is still traced.'),
});

const Case = z.strictObject({
  states: z.array(Name).min(1),
  assume: Names,
  settings: Settings,
  remark: Text.optional().describe('What a reader should notice in these states.'),
});

export const Scenario = z.strictObject({
  title: Words,
  story: Text,
  tool: Words,
  input: Json.default({}).describe('The whole input: a property that is not here is absent.'),
  assume: Names.describe('Names from `assumptions`, for every state.'),
  settings: Settings,
  cases: z.array(Case).default([]).describe('What holds, or is worth saying, only in some states.'),
  ideal: z
    .record(Name, z.array(Name).min(1))
    .default({})
    .describe('For each name from `ideals`, the `arrangements` in which that flow applies.'),
  changes: z.array(Text).default([]).describe('What the ideal changes. The gaps that each cites are those it closes.'),
});
export type Scenario = z.infer<typeof Scenario>;
