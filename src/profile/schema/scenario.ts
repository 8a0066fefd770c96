import { z } from 'zod';
import { ENDINGS } from '../../model/scenarios.ts';
import { Json, Name, Names, Pointer, Settings, Text, Words } from './common.ts';

const SUPPOSED_FORMS =
  'Write truthy, falsy, succeeds, fails, throws-cancellation, is-cancelled, {is: VALUE}, {exits: CODE} or {servedBy: CLASS}';

export const Supposed = z
  .union(
    [
      z.enum(['truthy', 'falsy', 'succeeds', 'fails', 'throws-cancellation', 'is-cancelled'], SUPPOSED_FORMS),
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

export const Landmark = z
  .strictObject({
    at: Pointer,
    outcome: Supposed.optional().describe('How it ends. Without this, the path only has to pass it.'),
    text: Words.optional().describe('The landmark, for a reader who does not know the code.'),
  })
  .meta({ id: 'Landmark' });
export type Landmark = z.infer<typeof Landmark>;

/** The search keeps a way for each subset of a run's landmarks. */
export const MAX_LANDMARKS = 12;

const Via = z
  .array(z.union([Name, Landmark], 'Write a name from `landmarks`, or {at: POINTER}'))
  .optional()
  .describe('Landmarks, or their names, in any order. With this key, even empty, one path is chosen.');

const Expected = z
  .strictObject({
    waits: z.boolean().optional().describe('Whether the call waits on a person.'),
    ends: z.enum(ENDINGS).optional(),
  })
  .optional()
  .describe('What the prose relies on. It steers nothing: where the code does otherwise, the prose is stale.');
export type Expected = z.infer<typeof Expected>;

const Case = z.strictObject({
  states: z.array(Name).min(1),
  via: Via,
  expect: Expected,
  assume: Names,
  settings: Settings,
  remark: Text.optional().describe('What a reader should notice in these states.'),
});

export const Scenario = z.strictObject({
  title: Words,
  story: Text,
  tool: Words,
  input: Json.default({}).describe('The whole input: a property that is not here is absent.'),
  states: z.array(Name).min(1).optional().describe('The states in which the story can happen. By default, all.'),
  anyInput: z.boolean().optional().describe('A property that `input` leaves out can have any value instead.'),
  via: Via,
  expect: Expected,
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

export const Requirement = z.strictObject({
  text: Words.optional(),
  tool: Words,
  input: Json.default({}).describe('It covers every call with these values, whatever its other properties are.'),
  states: z.array(Name).min(1).optional().describe('By default, all of them.'),
  never: z.literal('waits', 'Write `never: waits`'),
});
