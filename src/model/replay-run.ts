import { z } from 'zod';
import { Observation } from './observation.ts';

export const subject = {
  scenario: z.string().optional().describe('Absent for a call that --tool asked for.'),
  tool: z.string(),
  state: z.string(),
};

export const Contradiction = z.object({ expected: z.string(), seen: z.string() });
export type Contradiction = z.infer<typeof Contradiction>;

export const ReplayRun = Observation.extend({
  ...subject,
  input: z.record(z.string(), z.unknown()),
  status: z.enum(['agrees', 'contradicts', 'not-activated', 'timed-out', 'crashed']),
  agrees: z.boolean().describe('The call was made, it ended or was held, and nothing contradicts the map.'),
  ending: Observation.shape.ending.optional().describe('Absent where the call was not made, or VS Code crashed.'),
  failure: z.string().optional().describe('Why there is nothing to compare with the map.'),
  contradictions: z.array(Contradiction),
  checks: z.array(z.object({ text: z.string(), passed: z.boolean() })),
  notes: z.array(z.string()),
  followsStory: z.boolean().describe("It went as the scenario does. If not, it was held to the tool's route alone."),
  gaps: z.array(z.string()).describe('The ids of the findings that it shows.'),
  screenshot: z
    .string()
    .regex(/^screenshots\/[\w-]+\.png$/)
    .optional()
    .describe('Relative to this file.'),
  claim: z.string().describe('A digest of what the map said of this call.'),
});
export type ReplayRun = z.infer<typeof ReplayRun>;

/** A run of a replay, as a map carries it to its pages. */
export const Sighting = ReplayRun.extend({
  vscode: z.string(),
  old: z.boolean().describe('It was run against other commits, or the map now says something else of the call.'),
  picture: z.base64().optional().describe('The screenshot, as a PNG.'),
}).meta({ id: 'Sighting' });
export type Sighting = z.infer<typeof Sighting>;
