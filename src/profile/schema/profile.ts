import { z } from 'zod';
import { Severity } from '../../model/finding.ts';
import { Name, named, Pointer, Role, Settings, Text, Words } from './common.ts';
import { Arrangement, Ideal, Steps } from './ideal.ts';
import { Proposal } from './proposal.ts';
import { replaySections } from './replay.ts';
import { Assumption, Landmark, Requirement, Scenario } from './scenario.ts';

export const PROFILE_VERSION = 1;

const ExtensionId = z
  .string()
  .regex(/^[^.\s]+\.\S+$/, "An extension's id is publisher.name")
  .toLowerCase();

const State = z.strictObject({
  title: Words,
  description: Text.optional(),
  settings: Settings,
  extensions: z
    .record(z.string(), z.enum(['present', 'absent', 'fails']))
    .default({})
    .describe('By id, or by a name from `extensions`. `fails` means that its activation throws.'),
});
export type State = z.infer<typeof State>;

const Label = z.union([
  Words,
  z.strictObject({ text: Words, otherwise: Words.describe('For a test: the words for when it fails.') }),
]);

const DerivedGap = z.strictObject({
  rule: Words,
  at: Pointer.optional().describe("Code that holds some of the finding's evidence."),
  tool: Words.optional().describe('A tool that the finding reaches.'),
  title: Words.optional().describe("Plain words for the finding, which pages show in place of the rule's."),
  accepted: Words.optional().describe('Why the team lives with the finding. Pages show the reason.'),
});
export type DerivedGap = z.infer<typeof DerivedGap>;

const CuratedGap = z.strictObject({
  title: Words,
  severity: Severity,
  experience: Words.describe('What the agent or the user experiences.'),
  code: z.array(Pointer).min(1).describe('The evidence, with the defect itself first.'),
  tools: z.array(Words).optional().describe('By default, the tools that reach the first pointer.'),
  states: z.array(Name).optional().describe('By default, all of them.'),
});
export type CuratedGap = z.infer<typeof CuratedGap>;

const Behaviour = z.strictObject({
  name: Words,
  code: z.array(Pointer).min(1).describe('Every function or call that does this today, in any state.'),
  should: Role,
  why: Text,
});

const Capability = z.strictObject({
  name: Words,
  backends: z.record(z.string(), z.strictObject({ support: z.enum(['yes', 'partly', 'no']), note: Text })),
});

/** One file of a profile. Several files merge into the same shape. */
export const Profile = z
  .strictObject({
    formatVersion: z.literal(PROFILE_VERSION),
    extends: Words.optional().describe("A profile to build on: a bundled one's name, or a file."),
    include: z.array(Words).default([]).describe('Further files of this profile, relative to the first.'),
    title: Words.optional(),
    summary: Text.optional(),
    extensions: named(z.strictObject({ id: ExtensionId, title: Words.optional() })).describe(
      'The extensions that the profile speaks of. A bundled profile applies when the first is among the checkouts.',
    ),
    states: named(State),
    variants: named(State).describe('Further set-ups, traced only to compare them with the states.'),
    models: z
      .record(Words, Words)
      .default({})
      .describe(
        'For each package, a TypeScript file that stands in for it, relative to the first file of the profile.',
      ),
    lessons: z.array(Text).default([]).describe('What a reader must take away, most important first.'),
    labels: z.record(Pointer, Label).default({}).describe('Plain words for functions, calls and tests.'),
    landmarks: named(Landmark).describe('Landmarks that several scenarios share.'),
    assumptions: named(Assumption),
    scenarios: named(Scenario),
    requirements: named(Requirement).describe('What must hold of every call. `check` fails where one does not.'),
    arrangements: named(Arrangement).describe('Who owns each stage of an ideal flow, by phase and state.'),
    ideals: named(Ideal),
    parts: named(Steps).describe('Steps that several ideal flows share.'),
    derivedGaps: named(DerivedGap).describe('Names for findings of the rules, so that text can cite them.'),
    curatedGaps: named(CuratedGap).describe('Defects that no rule can see.'),
    questions: z.array(z.strictObject({ question: Words, answer: Text })).default([]),
    behaviours: z.array(Behaviour).default([]),
    capabilities: z.array(Capability).default([]),
    proposal: Proposal.optional(),
    ...replaySections,
  })
  .meta({ title: 'toolflow profile' });
export type Profile = z.infer<typeof Profile>;
