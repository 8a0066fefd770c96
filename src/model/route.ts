import { z } from 'zod';
import { Condition, EffectKind, Outcome, UnresolvedReason, Wait, waitCause } from './flow.ts';
import { Location } from './location.ts';

export const Verdict = z.enum(['waits', 'can-wait', 'never-waits', 'not-known']);
export type Verdict = z.infer<typeof Verdict>;

export const Approval = z.enum(['always', 'sometimes', 'never']);
export type Approval = z.infer<typeof Approval>;

export const Reason = Condition.extend({
  depth: z.int().optional().describe('The entry of `path` whose function tests it.'),
  trigger: z.int().optional().describe('1, 2 or 3 on the conditions that say best why the prompt opens, 1 the best.'),
  notable: z
    .literal(true)
    .optional()
    .describe('It is no part of the trigger, but a choice or a case on the way to it.'),
  always: z.literal(true).optional().describe('It holds on every path to the prompt, not only on this one.'),
})
  .describe("A condition on a path. Its `test` leaves out what the path's other conditions say.")
  .meta({ id: 'Reason' });
export type Reason = z.infer<typeof Reason>;

export const Fix = z
  .object({
    sites: z
      .array(z.object({ at: Location, symbol: z.string(), calls: z.string() }))
      .describe('One call, or a few that close these prompts only together. `symbol` holds it; `calls` is its callee.'),
    closes: z.array(z.string()).describe('The ids of the prompts that go once these calls and the earlier ones do.'),
  })
  .meta({ id: 'Fix' });
export type Fix = z.infer<typeof Fix>;

const reached = {
  wait: Wait,
  location: Location.describe("The feature's own call, outside any generic wrapper."),
  symbol: z.string().describe('The function that holds `location`.'),
  extension: z.string().describe('The extension that holds `location`.'),
  path: z.array(Location).describe("Every call site from the tool's entry to the API call, on one path."),
  pathSymbols: z.array(z.string()).describe('The function that holds each entry of `path`.'),
  conditions: z
    .array(Reason)
    .describe('Outermost first. For a prompt that the call waits on, all on that path; else the few that decide.'),
};

export const Effect = z
  .object({
    id: z.string().describe('The same in every route, and after lines move: it holds no line number and no prose.'),
    kind: EffectKind,
    target: z.string(),
    label: z.string().optional(),
    otherLabels: z.array(z.string()).optional().describe('How other paths of the route word the same prompt.'),
    widget: z.string().optional(),
    ...waitCause,
    provider: z.enum(['mapped', 'host', 'missing']).optional(),
    ...reached,
    stage: z.enum(['prepare', 'invoke']),
    through: z.array(z.string()).describe('The nested tools and commands on the path, outermost first.'),
    certain: z.boolean().describe('False where every path depends on which of several implementations is active.'),
    afterPrompt: z.boolean().describe('True where it is reached only after another prompt was answered.'),
    presumed: z
      .literal(true)
      .optional()
      .describe('A prompt that comes first only if a package or another process calls the extension back.'),
    secret: z.literal(true).optional().describe('An input box that hides what is typed, as for a password.'),
    after: z.string().optional().describe('The id of the prompt that is answered last on `path`, before this one.'),
    closesOnCancel: z.boolean(),
  })
  .meta({ id: 'Effect' });
export type Effect = z.infer<typeof Effect>;

export const Unresolved = z
  .object({ reason: UnresolvedReason, subject: z.string(), ...reached })
  .meta({ id: 'Unresolved' });
export type Unresolved = z.infer<typeof Unresolved>;

export const Route = z
  .object({
    state: z.string(),
    flow: z.string().nullable().describe('The root in `flows`; null where no implementation is registered.'),
    available: z.boolean().describe('False where, in this state, the extension is absent or does not register it.'),
    verdict: Verdict,
    approvals: z
      .array(
        z.object({
          tool: z.string(),
          asks: Approval,
          titles: z.array(z.string()),
          at: Location,
          modal: z
            .literal(true)
            .optional()
            .describe('Some call passes no `toolInvocationToken`, so Allow all and Autopilot do not skip it.'),
        }),
      )
      .describe("The Chat host's prompts: the tool's own and those of nested tools."),
    effects: z.array(Effect),
    fixes: z.array(Fix).optional().describe('The calls that stand before its prompts, the one that closes most first.'),
    outcomes: z.array(
      Outcome.extend({
        conditions: z.array(Condition),
        depth: z.int().optional().describe('The fewest calls from the tool to where it is made.'),
      }),
    ),
    unresolved: z.array(Unresolved).describe('Those whose wait is `blocks` stand in the way of `never-waits`.'),
    resolvedCalls: z.int().describe('Call sites on the route whose callee was found.'),
    extensions: z.array(z.string()).describe('The extensions whose code has an effect on this route.'),
    inputsRead: z.array(z.object({ name: z.string(), at: Location })),
    cancellation: z
      .enum(['ignored', 'ends-wait', 'observed'])
      .describe('The token is never looked at; it ends a wait while the work goes on; or it is checked or passed on.'),
    joined: z.literal(true).optional().describe('It was too large to trace exactly, so calls were joined.'),
    assumptions: z.array(z.object({ text: z.string(), at: Location })),
  })
  .meta({ id: 'Route' });
export type Route = z.infer<typeof Route>;

export const isBlockingPrompt = ({ kind, wait }: Effect): boolean => kind === 'ui' && wait === 'blocks';
