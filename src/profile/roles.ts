import type { Profile } from './schema/profile.ts';

export const FIXED_ROLES = ['user', 'agent', 'host', 'process'];

export const roleNames = (profile: Profile): string[] => [...FIXED_ROLES, ...Object.keys(profile.extensions)];

/** The map knows an extension by its id, where the profile may use a short name. */
export const roleId = (profile: Profile, name: string): string => profile.extensions[name]?.id ?? name.toLowerCase();
