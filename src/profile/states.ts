import type { Setup } from '../model/map.ts';
import type { StateRequest } from '../trace/request.ts';
import { roleId } from './roles.ts';
import type { Profile, State } from './schema/profile.ts';

export const DEFAULT_STATE = { id: 'default', title: 'Default', settings: {}, extensions: {} };

export type NamedState = Setup & Pick<State, 'title' | 'description'> & { id: string };

export const stateRequest = ({ id, settings, extensions }: StateRequest): StateRequest => ({
  id,
  settings,
  extensions,
});

export function statesOf(profile: Profile): NamedState[] {
  const states = listStates(profile, profile.states);
  return states.length > 0 ? states : [DEFAULT_STATE];
}

export const stateIds = (profile: Profile): string[] => statesOf(profile).map(({ id }) => id);

export const variantsOf = (profile: Profile): NamedState[] => listStates(profile, profile.variants);

function listStates(profile: Profile, states: Record<string, State>): NamedState[] {
  return Object.entries(states).map(([id, state]) => ({
    id,
    ...state,
    extensions: Object.fromEntries(
      Object.entries(state.extensions).map(([name, presence]) => [roleId(profile, name), presence]),
    ),
  }));
}
