import { z } from 'zod';
import { Answer } from '../../model/observation.ts';
import { Check, Workspace } from '../../model/recipe.ts';
import { Json, Name, Names, named, Words } from './common.ts';

const workspaces = Names.describe('Names from `workspaces`, which are joined in order.');
const states = z.array(Name).min(1).optional().describe('By default, all of them.');
const checks = z.array(Check).default([]).describe('What must be so afterwards.');

const Replay = z.strictObject({
  states,
  workspaces,
  input: Json.optional().describe("Values that take the place of the scenario's, such as a path that exists."),
  answers: z.array(Answer).default([]).describe('Each is used once. Any other prompt is dismissed.'),
  checks,
  gaps: Names.describe('The gaps that the run shows. One that is a prompt is found by itself.'),
  skip: Words.optional().describe('Why it cannot be replayed.'),
});

/** The sections of a profile that say what real runs need. */
export const replaySections = {
  workspaces: named(Workspace).describe('Parts of a real run. The one named `always` is a part of every run.'),
  replays: named(z.array(Replay)).describe('For each scenario, how to run it. The first entry for a state applies.'),
};

const trial = {
  states,
  workspaces: z.array(Name).optional().describe("Names from `workspaces`. By default, those of the scenario's replay."),
  user: Words.optional().describe('What the user does meanwhile.'),
  checks,
};

/** What makes an agent's task one that can be run. */
export const taskTrial = {
  ...trial,
  variants: named(z.strictObject({ ...trial, request: Words.optional() })).describe('Each is a task of its own.'),
};

/** The tools that a candidate shape offers a model. */
export const shapeTools = <Entry extends z.ZodType>(entry: Entry) =>
  z
    .array(
      z.union([
        z.strictObject({ today: Words.describe('A tool as it is today.'), states }),
        z.strictObject({ contract: Words.describe('A tool from `contracts`.'), states }),
        z.strictObject({ entry, states }),
      ]),
    )
    .default([]);
