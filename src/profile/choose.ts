import type { ExtensionSource } from '../source/extension-source.ts';
import { bundledProfiles } from './bundled.ts';
import { type LoadedProfile, loadProfile } from './load.ts';
import type { Profile } from './schema/profile.ts';
import { YamlFile } from './yaml-file.ts';

/** The profile that was asked for, or else a bundled one whose first extension is among the checkouts. */
export function chooseProfile(file: string | undefined, extensions: ExtensionSource[]): LoadedProfile | undefined {
  if (file !== undefined) return loadProfile(file);
  const bundled = [...bundledProfiles().values()].find((path) => {
    const [main] = Object.values((new YamlFile(path).data as Profile).extensions);
    return extensions.some(({ info }) => info.id === main?.id);
  });
  return bundled ? { ...loadProfile(bundled), bundled: true } : undefined;
}
