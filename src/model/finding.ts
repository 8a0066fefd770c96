import { z } from 'zod';
import { Location } from './location.ts';

export const Severity = z.enum(['high', 'medium', 'low']);
export type Severity = z.infer<typeof Severity>;

export const Finding = z
  .object({
    id: z.string().describe('A fingerprint: it holds no line number and no prose.'),
    rule: z.string().describe('The name of a rule, or "curated".'),
    origin: z.enum(['derived', 'curated']),
    severity: Severity,
    title: z.string(),
    profileTitle: z
      .string()
      .optional()
      .describe("For a derived finding: the profile's words, which pages show for `title`."),
    experience: z.string().describe('What the agent or the user experiences.'),
    caveat: z
      .string()
      .optional()
      .describe('Why it ranks lower than its rule would have it. `experience` ends with it.'),
    extension: z.string().describe('The extension that holds the first location.'),
    symbol: z.string().describe('The function, or the tool, that holds the first location.'),
    reach: z.array(z.object({ tool: z.string(), states: z.array(z.string()) })),
    locations: z.array(Location).describe('The evidence, with the defect itself first.'),
    path: z.array(Location).describe("One call path from a tool's entry to the defect, where there is one."),
    prompts: z.array(z.string()).describe('The ids of the effects that it covers. A wizard has several.'),
    accepted: z.string().optional().describe("The profile's reason for living with it."),
    stated: z
      .literal(true)
      .optional()
      .describe('For `failure-as-result`: the text states the failure. Pages show all such findings as one.'),
    stale: z.array(z.string()).describe('For a curated finding: its pointers that no longer resolve.'),
  })
  .meta({ id: 'Finding' });
export type Finding = z.infer<typeof Finding>;

/** The rules behind the findings, so that a saved map explains itself. */
export const RuleSummary = z.object({ name: z.string(), summary: z.string(), advice: z.string() });
export type RuleSummary = z.infer<typeof RuleSummary>;
