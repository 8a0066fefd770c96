import type { IdealMessage } from '../model/narrative.ts';
import { messageOf } from './ideals.ts';
import { unknownName } from './mistakes.ts';
import { roleNames } from './roles.ts';
import type { Arrangement, Step } from './schema/ideal.ts';
import type { Profile } from './schema/profile.ts';
import type { Scenario } from './schema/scenario.ts';
import type { Mistake, Path } from './yaml-file.ts';

/** The most that a diagram can show on one screen. */
const MAX_MESSAGES = 40;

/** One ideal flow in one arrangement. */
interface Use {
  ideal: string;
  interactive: boolean;
  name: string;
  arrangement: Arrangement;
}

/** An ideal flow is a promise, so it must hold together in each arrangement in which a scenario uses it. */
export function checkIdeals(profile: Profile): Mistake[] {
  const roles = Object.entries(profile.arrangements).flatMap(([name, arrangement]) =>
    (['cast', 'owners'] as const).flatMap((key) =>
      Object.entries(arrangement[key]).flatMap(([part, role]) =>
        unknownName(['arrangements', name, key, part], role, 'role', roleNames(profile)),
      ),
    ),
  );
  if (roles.length > 0) return roles;
  return Object.entries(profile.scenarios).flatMap(([id, scenario]) => checkScenario(profile, id, scenario));
}

function checkScenario(profile: Profile, id: string, scenario: Scenario): Mistake[] {
  const covered = new Set<string>();
  return Object.entries(scenario.ideal).flatMap(([idealName, names]) => {
    const at = ['scenarios', id, 'ideal', idealName];
    const ideal = profile.ideals[idealName];
    if (!ideal) return unknownName(at, idealName, 'ideal flow', Object.keys(profile.ideals));
    return names.flatMap((name, index) => {
      const path = [...at, index];
      const arrangement = profile.arrangements[name];
      if (!arrangement) return unknownName(path, name, 'arrangement', Object.keys(profile.arrangements));
      const places = arrangement.states.map((state) => `the ${arrangement.phase} phase of \`${state}\``);
      const repeated = places.find((place) => covered.has(place));
      if (repeated) return [{ path, message: `This scenario already has an ideal flow for ${repeated}. Keep one` }];
      for (const place of places) covered.add(place);
      return checkFlow(profile, { ideal: idealName, interactive: ideal.interactive, name, arrangement }, ideal.steps);
    });
  });
}

function checkFlow(profile: Profile, use: Use, flow: Step[]): Mistake[] {
  let messages = 0;
  const walk = (steps: Step[], base: Path, within: string[]): Mistake[] =>
    steps.flatMap((step, index): Mistake[] => {
      const path = [...base, index];
      if (messages > MAX_MESSAGES) return [];
      if (step.use) {
        if (within.includes(step.use)) return [{ path, message: `The part \`${step.use}\` uses itself` }];
        return walk(profile.parts[step.use] ?? [], ['parts', step.use], [...within, step.use]);
      }
      const message = messageOf(step, use.arrangement);
      messages += message ? 1 : 0;
      if (message) return checkMessage(profile, use, message, path);
      return (step.choice ?? []).flatMap((arm, nth) => walk(arm.steps, [...path, 'choice', nth, 'steps'], within));
    });
  const mistakes = walk(flow, ['ideals', use.ideal, 'steps'], []);
  const tooLong = { path: ['ideals', use.ideal], message: `A flow has at most ${MAX_MESSAGES} messages. Split it` };
  return messages > MAX_MESSAGES ? [tooLong] : mistakes;
}

function checkMessage(profile: Profile, use: Use, message: IdealMessage, path: Path): Mistake[] {
  const known = [...roleNames(profile), ...Object.keys(use.arrangement.cast)];
  const roles = [message.from, message.to].flatMap((role) => unknownName(path, role, 'role', known));
  if (roles.length > 0) return roles;
  const fault = faultOf(use, message);
  return fault ? [{ path, message: fault }] : [];
}

function faultOf({ ideal, interactive, name, arrangement }: Use, message: IdealMessage): string | undefined {
  const { kind, from, to, stage } = message;
  if (kind === 'approval' && from !== 'host') return 'Only `host` asks for approval. UI of an extension is a `prompt`';
  const waitsOnUi = kind === 'prompt' || (kind === 'request' && to === 'user' && from !== 'agent');
  if (waitsOnUi && !interactive) {
    return `\`${ideal}\` is not interactive, so it must not wait on UI. Remove this step, or set \`interactive: true\``;
  }
  if (!stage) return undefined;
  const owner = arrangement.owners[stage];
  if (!owner) return `The stage \`${stage}\` has no owner in the arrangement \`${name}\`. Add it to its \`owners\``;
  if (owner === from || owner === to) return undefined;
  return `In the arrangement \`${name}\`, \`${stage}\` belongs to \`${owner}\`, who takes no part in this step`;
}
