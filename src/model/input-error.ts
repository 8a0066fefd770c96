/** Bad usage or input. The message names the cause and the next step; the command prints it alone and exits 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The remedy for a full heap. */
export const MORE_MEMORY = 'NODE_OPTIONS=--max-old-space-size=8192';
