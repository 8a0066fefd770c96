import { z } from 'zod';
import { Finding, RuleSummary } from './finding.ts';
import { Flow } from './flow.ts';
import { Location } from './location.ts';
import { Narrative, Prose, Scenario } from './narrative.ts';
import { Sighting } from './replay-run.ts';
import { DynamicTools, Tool } from './tool.ts';

export const FORMAT_VERSION = 1;

export const Checkout = z.object({
  id: z.string(),
  commit: z.string().optional(),
  github: z.string().optional().describe('OWNER/REPO, where a remote is on github.com.'),
  enterpriseUrl: z
    .string()
    .regex(/^https:\/\/[\w.:-]+\/[\w.-]+\/[\w.-]+$/)
    .optional()
    .describe('https://HOST/OWNER/REPO, where a remote is on GitHub Enterprise instead.'),
  dirty: z.boolean().describe('The tree has uncommitted changes.'),
});
export type Checkout = z.infer<typeof Checkout>;

export const Extension = z.object({
  id: z.string().describe('publisher.name, in lower case.'),
  displayName: z.string(),
  version: z.string().optional(),
  manifest: Location,
});
export type Extension = z.infer<typeof Extension>;

export const Setup = z.object({
  settings: z.record(z.string(), z.unknown()).describe('null stands for unset. Any other setting can have any value.'),
  extensions: z.record(z.string(), z.enum(['present', 'absent', 'fails'])),
});
export type Setup = z.infer<typeof Setup>;

export const State = Setup.extend({ id: z.string(), title: z.string(), description: Prose.optional() });
export type State = z.infer<typeof State>;

export const Problem = z
  .object({ kind: z.enum(['syntax', 'skipped', 'stale', 'setup']), message: z.string(), at: Location.optional() })
  .describe('Something that did not stop the run, and that a reader should know.');
export type Problem = z.infer<typeof Problem>;

export const ToolMap = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  hostModel: z.string().describe('The version of VS Code whose Chat host the map assumes.'),
  checkouts: z.array(Checkout),
  extensions: z.array(Extension),
  states: z.array(State).min(1, 'There is no state'),
  variants: z.array(State).describe('Further set-ups, traced only to compare them with the states.'),
  tools: z.array(Tool),
  dynamicTools: z.array(DynamicTools),
  opaquePackages: z.array(z.string()).describe('Packages that routes call, and that are taken not to prompt.'),
  rules: z.array(RuleSummary),
  findings: z.array(Finding).describe('Worst first.'),
  narrative: Narrative.optional(),
  derivedScenarios: z.array(Scenario).optional().describe('A few paths of each tool, where no profile has scenarios.'),
  partial: z.string().optional().describe('The options that narrowed this map. It lacks whatever they left out.'),
  sightings: z.array(Sighting).optional().describe('Runs in a real VS Code, where a replay was given.'),
  problems: z.array(Problem),
  flows: z.record(z.string(), Flow),
  excerpts: z
    .record(z.string(), z.record(z.string(), z.string()))
    .describe('Source lines around cited places, by `checkout:file` and then by line number.'),
});
export type ToolMap = z.infer<typeof ToolMap>;
