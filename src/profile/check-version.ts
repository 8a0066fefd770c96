import { PROFILE_VERSION } from './schema/profile.ts';
import type { Mistake } from './yaml-file.ts';

const LINE = `\`formatVersion: ${PROFILE_VERSION}\``;
const STARTER = '`toolflow init` writes a starter';

/** Why a file's content is not a profile of the version that this toolflow reads. */
export function checkVersion(data: unknown): Mistake[] {
  const message = versionFault(data);
  return message ? [{ path: ['formatVersion'], message }] : [];
}

function versionFault(data: unknown): string | undefined {
  if (data === null || data === undefined) return `The file is empty. A profile needs at least ${LINE}; ${STARTER}`;
  if (typeof data !== 'object' || Array.isArray(data)) {
    return `The file holds ${Array.isArray(data) ? 'a list' : 'one value'}, and a profile holds keys such as ${LINE}; ${STARTER}`;
  }
  const { formatVersion: found } = data as { formatVersion?: unknown };
  if (found === PROFILE_VERSION) return undefined;
  if (found === undefined) return `\`formatVersion\` is missing. Add the line ${LINE}`;
  if (typeof found === 'string')
    return `\`formatVersion\` is text, and must be a number. Write ${LINE}, with no quotes`;
  if (typeof found === 'number' && found > PROFILE_VERSION) {
    return `The profile is in a newer format (version ${found}) than this toolflow reads (version ${PROFILE_VERSION}). Upgrade toolflow`;
  }
  return `There is no format version ${JSON.stringify(found)}. Write ${LINE}`;
}
