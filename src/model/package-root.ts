import { fileURLToPath } from 'node:url';

/** A path inside toolflow's own package. It holds in `src` and in `dist`, which have the same layout. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
