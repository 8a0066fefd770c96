import { z } from 'zod';
import { Condition } from './flow.ts';
import { Location } from './location.ts';
import { Evaluation, Recipes } from './recipe.ts';
import { Route } from './route.ts';

export const Evidence = z
  .discriminatedUnion('kind', [
    z.object({ kind: z.literal('code'), label: z.string(), at: Location }),
    z.object({ kind: z.literal('finding'), id: z.string() }),
    z.object({ kind: z.literal('scenario'), id: z.string() }),
    z.object({ kind: z.literal('tool'), name: z.string() }),
    z.object({ kind: z.literal('link'), label: z.string(), url: z.url({ protocol: /^https$/ }) }),
  ])
  .meta({ id: 'Evidence' });
export type Evidence = z.infer<typeof Evidence>;

export const Prose = z
  .object({
    text: z.string().describe('Plain text. Only `backticks` mean anything: they mark code.'),
    evidence: z.array(Evidence),
    stale: z.array(z.string()).describe('Pointers and cited findings that are gone. Any makes the text stale.'),
  })
  .describe("A team's own words, from the profile.")
  .meta({ id: 'Prose' });
export type Prose = z.infer<typeof Prose>;

export const Stage = z.enum([
  'intent',
  'discovery',
  'validation',
  'creation',
  'selection',
  'installation',
  'verification',
]);
export type Stage = z.infer<typeof Stage>;

/** A role is `user`, `agent`, `host`, `process`, or the id of an extension. */
const Role = z.string();

export interface IdealMessage {
  kind: 'request' | 'reply' | 'action' | 'approval' | 'prompt';
  from: string;
  to: string;
  text: string;
  stage?: Stage;
}
export type IdealStep = IdealMessage | { kind: 'choice'; arms: { when: string; steps: IdealStep[] }[] };

const IdealStep: z.ZodType<IdealStep> = z
  .lazy(() =>
    z.union([
      z.object({
        kind: z.enum(['request', 'reply', 'action', 'approval', 'prompt']),
        from: Role,
        to: Role,
        text: z.string(),
        stage: Stage.optional(),
      }),
      z.object({ kind: z.literal('choice'), arms: z.array(z.object({ when: z.string(), steps: z.array(IdealStep) })) }),
    ]),
  )
  .meta({ id: 'IdealStep' });

export const IdealFlow = z.object({
  phase: z.enum(['transition', 'target']),
  states: z.array(z.string()),
  interactive: z.boolean(),
  owners: z.partialRecord(Stage, Role),
  steps: z.array(IdealStep),
  told: z.string().describe('What the agent is told.'),
  happened: z.string().describe('What really happened.'),
});
export type IdealFlow = z.infer<typeof IdealFlow>;

const Choice = z.object({
  condition: Condition,
  otherwise: z
    .enum(['waits', 'no-wait', 'error', 'other-result'])
    .optional()
    .describe('How the story differs where the condition fails, if it still fits the landmarks.'),
});
export type Choice = z.infer<typeof Choice>;

/** One scenario in one state. */
export const ScenarioRun = z.object({
  route: Route.describe('Derived by the tracer. Its `state` says which state this is.'),
  assumptions: z.array(Prose).describe('Its landmarks and assumptions, in words.'),
  remark: Prose.optional().describe('What the team wants a reader to notice in this state.'),
  choices: z.array(Choice).optional().describe('What else had to hold. Present where the route is one chosen path.'),
  otherPrompts: z.array(z.string()).optional().describe('What other paths through the same landmarks can wait on.'),
  misfits: z.array(z.string()).optional().describe('What the profile says of this run, and the code does not do.'),
  settings: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("Settings, beyond the state's, that it needs away from their defaults. null: the value is not known."),
  failure: z.literal(true).optional().describe('Something fails on the way.'),
});
export type ScenarioRun = z.infer<typeof ScenarioRun>;

export const Scenario = z.object({
  id: z.string(),
  title: z.string(),
  story: Prose,
  tool: z.string(),
  input: z.record(z.string(), z.unknown()),
  anyInput: z.literal(true).optional().describe('A property that `input` leaves out can have any value.'),
  current: z.array(ScenarioRun),
  ideal: z.array(IdealFlow),
  changes: z.array(Prose).describe('What the ideal changes. The findings that each cites are the gaps it closes.'),
});
export type Scenario = z.infer<typeof Scenario>;

export const Requirement = z
  .object({
    id: z.string(),
    text: z.string(),
    tool: z.string(),
    input: z.record(z.string(), z.unknown()).describe('Any other property can have any value.'),
    routes: z.array(Route).describe('One for each state that it covers. None where the tool is gone.'),
  })
  .describe('No call of the tool with this input may wait on a person.');
export type Requirement = z.infer<typeof Requirement>;

const Behaviour = z.object({
  name: z.string(),
  today: z
    .array(z.object({ state: z.string(), extensions: z.array(z.string()), locations: z.array(Location) }))
    .describe('Derived: whose code, of what the profile points at, the tools reach in each state.'),
  should: Role,
  why: Prose,
});

const Capability = z.object({
  name: z.string(),
  backends: z.array(z.object({ backend: z.string(), support: z.enum(['yes', 'partly', 'no']), note: Prose })),
});

const Proposal = z.object({
  summary: Prose,
  contracts: z.array(
    z.object({
      owner: Role,
      why: Prose,
      entry: z.record(z.string(), z.unknown()).describe('A valid `languageModelTools` entry.'),
      result: z.record(z.string(), z.unknown()).describe('The JSON Schema of its structured result.'),
    }),
  ),
  names: z.array(z.object({ tool: z.string(), transition: z.string(), target: z.string(), why: Prose })),
  shapes: z.array(z.object({ name: z.string(), description: Prose, closes: z.array(Prose), tradeOff: Prose })),
  tasks: z.array(z.object({ scenario: z.string(), request: z.string(), passes: z.string() })),
});

export const Narrative = z
  .object({
    name: z.string(),
    title: z.string(),
    summary: Prose.optional(),
    lessons: z.array(Prose).describe('What a reader must take away, most important first.'),
    roles: z.record(Role, z.string()).describe('Short names for extensions in diagrams.'),
    labels: z
      .array(
        z.object({
          at: Location,
          symbol: z.string(),
          points: z.enum(['function', 'call', 'read']),
          text: z.string(),
          otherwise: z.string().optional(),
        }),
      )
      .describe('Plain words for a function, a call or a test. `otherwise` words a test that fails.'),
    scenarios: z.array(Scenario),
    requirements: z.array(Requirement).optional(),
    questions: z.array(z.object({ question: z.string(), answer: Prose })),
    behaviours: z.array(Behaviour),
    capabilities: z.array(Capability),
    proposal: Proposal.optional(),
    recipes: Recipes.optional().describe('What real runs of the scenarios need.'),
    evaluation: Evaluation.optional(),
  })
  .describe('What a profile adds to the map.');
export type Narrative = z.infer<typeof Narrative>;
