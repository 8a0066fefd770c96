import { z } from 'zod';
import { Condition, EffectKind, Outcome, UnresolvedReason, Wait, waitCause } from './flow.ts';
import { Location } from './location.ts';

export const Verdict = z.enum(['waits', 'can-wait', 'never-waits', 'not-known']);
export type Verdict = z.infer<typeof Verdict>;

export const Approval = z.enum(['always', 'sometimes', 'never']);
export type Approval = z.infer<typeof Approval>;

const reached = {
  wait: Wait,
  location: Location.describe("The feature's own call, outside any generic wrapper."),
  symbol: z.string().describe('The function that holds `location`.'),
  extension: z.string().describe('The extension that holds `location`.'),
  path: z.array(Location).describe("Every call site from the tool's entry to the API call, on the most direct path."),
  pathSymbols: z.array(z.string()).describe('The function that holds each entry of `path`.'),
  conditions: z.array(Condition).describe('The few tests that decide whether that path is taken, outermost first.'),
};

export const Effect = z
  .object({
    id: z.string().describe('The same in every route, and after lines move: it holds no line number and no prose.'),
    kind: EffectKind,
    target: z.string(),
    label: z.string().optional(),
    widget: z.string().optional(),
    ...waitCause,
    provider: z.enum(['mapped', 'host', 'missing']).optional(),
    ...reached,
    stage: z.enum(['prepare', 'invoke']),
    through: z.array(z.string()).describe('The nested tools and commands on the path, outermost first.'),
    certain: z.boolean().describe('False where every path depends on which of several implementations is active.'),
    afterPrompt: z.boolean().describe('True where it is reached only after another prompt was answered.'),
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
    outcomes: z.array(Outcome.extend({ conditions: z.array(Condition) })),
    unresolved: z.array(Unresolved).describe('Those whose wait is `blocks` stand in the way of `never-waits`.'),
    resolvedCalls: z.int().describe('Call sites on the route whose callee was found.'),
    extensions: z.array(z.string()).describe('The extensions whose code has an effect on this route.'),
    inputsRead: z.array(z.object({ name: z.string(), at: Location })),
    cancellation: z
      .enum(['ignored', 'ends-wait', 'observed'])
      .describe('The token is never looked at; it ends a wait while the work goes on; or it is checked or passed on.'),
    assumptions: z.array(z.object({ text: z.string(), at: Location })),
  })
  .meta({ id: 'Route' });
export type Route = z.infer<typeof Route>;

export const isBlockingPrompt = ({ kind, wait }: Effect): boolean => kind === 'ui' && wait === 'blocks';
