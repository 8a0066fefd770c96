import type { IdealFlow, IdealMessage, IdealStep } from '../model/narrative.ts';
import { roleId } from './roles.ts';
import { type Arrangement, MESSAGE_KINDS, type Step } from './schema/ideal.ts';
import type { Profile } from './schema/profile.ts';
import type { Scenario } from './schema/scenario.ts';

/** A scenario's ideal flows, with their parts written out and their roles filled. The transition comes first. */
export function idealFlows(profile: Profile, scenario: Scenario): IdealFlow[] {
  return Object.entries(profile.arrangements)
    .flatMap(([arrangementName, arrangement]) => {
      const [name] = Object.entries(scenario.ideal).find(([, names]) => names.includes(arrangementName)) ?? [];
      const ideal = name && profile.ideals[name];
      if (!ideal) return [];
      const { phase, states } = arrangement;
      const owners = Object.entries(arrangement.owners).map(([stage, role]) => [stage, roleId(profile, role)]);
      const steps = expand(profile, arrangement, ideal.steps);
      return [{ phase, states, owners: Object.fromEntries(owners), ...ideal, steps }];
    })
    .sort((a, b) => Number(a.phase === 'target') - Number(b.phase === 'target'));
}

/** The message of a step that is neither a choice nor a part, in the profile's own names for roles. */
export function messageOf(step: Step, { cast }: Arrangement): IdealMessage | undefined {
  const kind = MESSAGE_KINDS.find((candidate) => step[candidate]);
  if (!kind) return undefined;
  const [from = '', to = from] = step[kind]?.split(' -> ').map((role) => cast[role] ?? role) ?? [];
  return { kind, from, to, text: step.text ?? '', ...(step.stage && { stage: step.stage }) };
}

/** Where an arrangement casts one extension in both roles, it has nobody to hand over to. */
const isIdleHandover = ({ kind, from, to, stage }: IdealMessage): boolean =>
  from === to && !stage && (kind === 'request' || kind === 'reply');

function expand(profile: Profile, arrangement: Arrangement, steps: Step[]): IdealStep[] {
  return steps.flatMap((step): IdealStep[] => {
    const message = messageOf(step, arrangement);
    if (message && isIdleHandover(message)) return [];
    if (message) return [{ ...message, from: roleId(profile, message.from), to: roleId(profile, message.to) }];
    if (step.use) return expand(profile, arrangement, profile.parts[step.use] ?? []);
    const arms = (step.choice ?? []).map((arm) => ({ when: arm.when, steps: expand(profile, arrangement, arm.steps) }));
    return [{ kind: 'choice', arms }];
  });
}
