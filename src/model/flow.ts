import { z } from 'zod';
import { Location } from './location.ts';
import { Test } from './test.ts';

/**
 * On a step, this is relative to the flow that holds it: `blocks` means "whoever waits for this flow waits for this
 * step". The wait of a whole path is the weakest one on it.
 */
export const Wait = z.enum(['blocks', 'bounded', 'detached', 'none']).meta({ id: 'Wait' });
export type Wait = z.infer<typeof Wait>;

const STRENGTH: Record<Wait, number> = { blocks: 3, bounded: 2, detached: 1, none: 0 };
export const weakerWait = (a: Wait, b: Wait): Wait => (STRENGTH[a] <= STRENGTH[b] ? a : b);
export const strongerWait = (a: Wait, b: Wait): Wait => (STRENGTH[a] >= STRENGTH[b] ? a : b);

export const Condition = z
  .object({
    text: z.string().describe('The test as written, or the name of an implementation.'),
    holds: z.boolean(),
    about: z.enum(['input', 'setting', 'answer', 'cancellation', 'error', 'implementation', 'other']),
    at: Location,
    test: Test.optional().describe('The test as a tree. Without it, `text` is one value that is truthy.'),
    byHost: z.literal(true).optional().describe('VS Code makes this test, so `text` is plain words and not code.'),
    presumed: z
      .literal(true)
      .optional()
      .describe('It asks whether a package or another process calls the extension back.'),
  })
  .meta({ id: 'Condition' });
export type Condition = z.infer<typeof Condition>;

/** The text of the condition that stands for "a handler caught an error". */
export const CAUGHT = 'catch';

/** The name of an awaited event that the extension fires itself. */
export const OWN_EVENT = 'an event of its own';

/** The value of a `drops-failure` note where what is dropped is how a process ended. */
export const EXIT_CODE = 'an exit code';

export const Outcome = z
  .object({
    kind: z.enum(['result', 'error', 'cancellation', 'nothing']),
    text: z.string().describe('What is known of the text. Unknown parts are written as {expression}.'),
    at: Location,
  })
  .meta({ id: 'Outcome' });
export type Outcome = z.infer<typeof Outcome>;

export const EffectKind = z.enum(['ui', 'command', 'tool', 'process', 'setting', 'storage', 'file']);
export type EffectKind = z.infer<typeof EffectKind>;

export const UnresolvedReason = z.enum([
  'unknown-callee',
  'unknown-command',
  'unknown-tool',
  'missing-extension',
  'ui-package',
  'unsettled-promise',
  'cut',
]);
export type UnresolvedReason = z.infer<typeof UnresolvedReason>;

const flag = (meaning: string) => z.literal(true).optional().describe(meaning);

const awaitable = {
  at: Location,
  wait: Wait,
  forwards: flag('The function is a generic wrapper here: its caller supplies what is shown, run or written.'),
  passesToken: flag("The call's cancellation token is among the arguments."),
  abandonedOnCancel: flag('The wait for this step is raced against the cancellation token.'),
  together: z
    .number()
    .optional()
    .describe('The line of a `Promise.all` that waits for this step and its neighbours, which all start at once.'),
  result: z
    .enum(['dropped', 'returned'])
    .optional()
    .describe("What the caller does with the call's value, unless it uses it."),
};

/** What sets a wait apart that is not a prompt of the extension's own making. */
export const waitCause = {
  byHost: flag('For `ui`: VS Code shows it of its own accord, inside the call or command that `target` names.'),
  asksIf: z.string().optional().describe('When VS Code shows it, in plain words, such as "the launch fails".'),
  until: z
    .string()
    .optional()
    .describe('For `ui` that is no prompt: what the call waits for a person to do, such as "a terminal is closed".'),
};

const CallStep = z.object({
  kind: z.literal('call'),
  ...awaitable,
  flow: z.string(),
  trigger: z.string().optional().describe('The event or timer that runs this callback later.'),
  joins: flag('This is no call: it waits for a step that other code started, and the flow holds that step alone.'),
  returnedBy: z
    .object({ symbol: z.string(), conditions: z.array(Condition) })
    .optional()
    .describe('The callee is a value that this function returns on these conditions, as a step of a wizard does.'),
  recursive: flag('The flow is already under way on this path. Flows can form cycles only through such steps.'),
});
export type CallStep = z.infer<typeof CallStep>;

const EffectStep = z.object({
  kind: z.literal('effect'),
  ...awaitable,
  effect: EffectKind,
  target: z.string().describe('API name, command id, tool name, or the key of a setting or of stored state.'),
  label: z.string().optional().describe("A prompt's wording, or a process's command line, as far as it is known."),
  widget: z.string().optional().describe('For `ui`: what a person sees, such as "quick pick" or "progress".'),
  ...waitCause,
  flow: z.string().optional().describe('The handler of a command, or the whole call of a nested tool.'),
  recursive: flag('As on a call step.'),
  provider: z.enum(['mapped', 'host', 'missing']).optional().describe('Who provides a command or a nested tool.'),
  closesOnCancel: flag('Cancelling the call closes this prompt or stops this process.'),
  inChat: flag('A nested tool gets the invocation token, so its approval is inline and Skip is an ordinary result.'),
  exitCode: z
    .enum(['read', 'resolved', 'ignored'])
    .optional()
    .describe('`resolved`: it becomes the value of a promise.'),
  outputUnread: flag('Nothing reads what this process prints.'),
});
export type EffectStep = z.infer<typeof EffectStep>;

const ApprovalStep = z.object({
  kind: z.literal('approval'),
  at: Location,
  tool: z.string(),
  asks: z.enum(['always', 'sometimes']),
  titles: z.array(z.string()),
});
export type ApprovalStep = z.infer<typeof ApprovalStep>;

const UnresolvedStep = z.object({
  kind: z.literal('unresolved'),
  ...awaitable,
  reason: UnresolvedReason,
  subject: z.string().describe('The call as written, or the command, tool, package or extension that is missing.'),
});
export type UnresolvedStep = z.infer<typeof UnresolvedStep>;

const OutcomeStep = z
  .object({ kind: z.literal('outcome'), outcome: Outcome })
  .describe('A result is built or an error is raised here. The reply step says which of them reach the caller.');
export type OutcomeStep = z.infer<typeof OutcomeStep>;

const ReplyStep = z
  .object({ kind: z.literal('reply'), outcomes: z.array(Outcome) })
  .describe("Ends a tool's flow, with everything that its caller can get.");
export type ReplyStep = z.infer<typeof ReplyStep>;

const ExitStep = z
  .object({
    kind: z.literal('exit'),
    how: z.enum(['return', 'throw', 'jump']),
    at: Location,
    empty: flag('A `return` with no value, `undefined` or `null`.'),
  })
  .describe('The path leaves here: steps that follow an enclosing branch are not on it. A jump stays in the flow.');
export type ExitStep = z.infer<typeof ExitStep>;

const Evidence = z.enum([
  'reads-part', // name: the path of a nested property of the input, such as recipes[].title
  'uses-part', // name: the path of a record of the input that goes whole to code that is not traced
  'input-decides', // name: the input's path; value: "delete", "overwrite", "run", "shell" or "argument"
  'parses-input', // name: the path of the input that `Uri.parse` is given
  'tests-input', // name: the input's path; value: "scheme", "absolute", "parsed" (its URI's scheme) or "file"
  'drops-failure', // name: the callee; value: how it says "failed", unless that is a boolean of the extension's own
  'awaits-event', // name: the one event that can end a wait
  'hears-exit', // name: the event that ends a task or a terminal command; value: as `exitCode` of an effect
  'gives-nothing', // name: "end", "value", or a conditional's test; value: for a test, the side that gives nothing
  'joins-calls', // name: what is taken for granted on a route that is too large to trace exactly
  'asks-secret', // name: the option by which an input box hides what is typed
  'means-cancelled', // name: an operand whose value a listener of a token resolves a promise with
]);

const NoteStep = z.object({
  kind: z.literal('note'),
  at: Location,
  fact: z.enum([
    'reads-input', // name: the property, or * where the whole input is handed on
    'defaults-input', // name: the property; value: the default as written
    'reads-setting', // name: the key
    'checks-extension', // name: the extension's id
    'promise-as-condition', // name: the test as written
    'timeout', // name: the awaited expression; value: "checked" or "unchecked"
    'uses-token', // name: the API or package that is given the cancellation token, or the member of it that is used
    'cancelled', // a scenario cancels the token here
    'assumes', // name: what the analysis took for granted here
  ]),
  evidence: Evidence.optional().describe(
    'What a rule needs to know here, in place of `fact`. That is then `assumes`, as version 1 allows no further value.',
  ),
  name: z.string(),
  value: z.string().optional(),
});
export type NoteStep = z.infer<typeof NoteStep>;

export type NoteFact = NoteStep['fact'] | z.infer<typeof Evidence>;

export const factOf = ({ fact, evidence }: NoteStep): NoteFact => evidence ?? fact;

const isEvidence = (fact: NoteFact): fact is z.infer<typeof Evidence> => fact in Evidence.enum;

export const noteStep = (at: Location, fact: NoteFact, name: string, value?: string): NoteStep => ({
  kind: 'note',
  at,
  ...(isEvidence(fact) ? { fact: 'assumes', evidence: fact } : { fact }),
  name,
  value,
});

export interface Arm {
  condition: Condition;
  steps: Step[];
}
/** At most one arm runs. Tests that the tracer decided leave no branch. */
export interface BranchStep {
  kind: 'branch';
  arms: Arm[];
}
export interface LoopStep {
  kind: 'loop';
  at: Location;
  steps: Step[];
}
/** A `try` with a handler that something reaches, or a promise's `catch`. A `finally` follows as ordinary steps. */
export interface TryStep {
  kind: 'try';
  steps: Step[];
  handler: {
    at: Location;
    steps: Step[];
    catches: Outcome[];
    rethrows: 'always' | 'sometimes' | 'never';
    keepsFailure?: true;
    awaits?: string[];
  };
}

export type Step =
  | CallStep
  | EffectStep
  | ApprovalStep
  | UnresolvedStep
  | OutcomeStep
  | ReplyStep
  | ExitStep
  | NoteStep
  | BranchStep
  | LoopStep
  | TryStep;

const Steps: z.ZodType<Step[]> = z.lazy(() => z.array(Step));

export const Step: z.ZodType<Step> = z
  .discriminatedUnion('kind', [
    CallStep,
    EffectStep,
    ApprovalStep,
    UnresolvedStep,
    OutcomeStep,
    ReplyStep,
    ExitStep,
    NoteStep,
    z.object({ kind: z.literal('branch'), arms: z.array(z.object({ condition: Condition, steps: Steps })) }),
    z.object({ kind: z.literal('loop'), at: Location, steps: Steps }),
    z.object({
      kind: z.literal('try'),
      steps: Steps,
      handler: z.object({
        at: Location,
        steps: Steps,
        catches: z.array(Outcome),
        rethrows: z.enum(['always', 'sometimes', 'never']),
        keepsFailure: flag('It leaves a record in a variable, which the function goes on to test, return or throw.'),
        awaits: z.array(z.string()).optional().describe('The last name of each thing that the block awaits.'),
      }),
    }),
  ])
  .meta({ id: 'Step' });

export const Flow = z
  .object({
    symbol: z.string().describe('`fn` or `Class.method`. A callback bears the name of the function around it.'),
    extension: z.string().describe('The id of the extension whose code this is.'),
    at: Location,
    tool: z.string().optional().describe('Set on the flow of a whole tool call: prepare, approval, invoke, reply.'),
    steps: Steps,
  })
  .describe('One function as it runs with certain arguments. Calls that lead to nothing of note are left out.')
  .meta({ id: 'Flow' });
export type Flow = z.infer<typeof Flow>;
export type Flows = Record<string, Flow>;

/** The lists of steps directly inside a step. Called flows are not among them. */
export function nestedSteps(step: Step): Step[][] {
  if (step.kind === 'branch') return step.arms.map((arm) => arm.steps);
  if (step.kind === 'try') return [step.steps, step.handler.steps];
  return step.kind === 'loop' ? [step.steps] : [];
}

/** Every step of one flow, in order, at any depth. */
export function allSteps(steps: Step[]): Step[] {
  const all: Step[] = [];
  const add = (some: Step[]): void => {
    for (const step of some) {
      all.push(step);
      nestedSteps(step).forEach(add);
    }
  };
  add(steps);
  return all;
}
