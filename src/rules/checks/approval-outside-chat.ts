import { placesOfKind } from '../../summary/places.ts';
import type { Entry, Visit } from '../../summary/visits.ts';
import type { Defect, Rule } from '../rule.ts';
import { whereabouts } from '../support/awaited.ts';

export const approvalOutsideChat: Rule = {
  name: 'approval-outside-chat',
  summary: 'A nested tool asks for approval without toolInvocationToken, so Autopilot does not skip it.',
  advice: 'Pass options.toolInvocationToken to lm.invokeTool.',
  inRoute: ({ visits }) =>
    [...withinChat(visits.slice(0, 1))].flatMap(({ calls }) => calls.filter(leavesChat)).flatMap(describe),
};

const leavesChat = ({ place: { step } }: Entry): boolean =>
  step.kind === 'effect' && step.effect === 'tool' && !step.inChat;

function reachedFrom(start: Visit[], follows: (entry: Entry) => boolean): Set<Visit> {
  const reached = new Set(start);
  for (const { calls } of reached) for (const entry of calls) if (follows(entry)) reached.add(entry.to);
  return reached;
}

/** A tool that got no token has none to pass on, so only the first call that leaves the chat is at fault. */
const withinChat = (start: Visit[]): Set<Visit> => reachedFrom(start, (entry) => !leavesChat(entry));

function describe({ from, to, place: { step } }: Entry): Defect[] {
  const [approval] = [...reachedFrom([to], () => true)].flatMap(({ flow }) => placesOfKind(flow, 'approval'));
  if (!approval) return [];
  const { tool, asks, at } = approval.step;
  const isAwaited = to.wait === 'blocks';
  return [
    {
      severity: !isAwaited ? 'low' : asks === 'always' ? 'high' : 'medium',
      title: () => `The approval of ${tool} opens outside the chat`,
      experience:
        `The nested call has no toolInvocationToken, so the approval of ${tool} is a modal dialog, which Allow all and ` +
        `Autopilot do not skip.${isAwaited ? ' An unattended agent hangs, and a no ends its turn as a cancellation.' : ''}`,
      ...whereabouts(from, step.at),
      subject: to.flow.tool,
      locations: [step.at, at],
    },
  ];
}
