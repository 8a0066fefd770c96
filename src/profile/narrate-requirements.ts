import type { Requirement } from '../model/narrative.ts';
import type { Route } from '../model/route.ts';
import type { RequiredCall } from './plan.ts';
import type { Profile } from './schema/profile.ts';

/** `routes` are the tracer's answers to `calls`, in the same order. */
export function narrateRequirements(profile: Profile, calls: RequiredCall[], routes: Route[]): Requirement[] {
  return Object.entries(profile.requirements).map(([id, { text, tool, input }]) => {
    const given = Object.keys(input).length > 0 ? ` with \`${JSON.stringify(input)}\`` : '';
    return {
      id,
      text: text ?? `No call of \`${tool}\`${given} may wait on a person.`,
      tool,
      input,
      routes: routes.filter((_, index) => calls[index]?.requirement === id),
    };
  });
}
