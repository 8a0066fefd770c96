import type { Location } from '../model/location.ts';

// The review page's script uses these too, so this file loads no schema.

/** The key of a file, as in a map's `excerpts`. */
export const fileKey = ({ checkout, file }: Location): string => `${checkout}:${file}`;

export const isSameLine = (a: Location | undefined, b: Location | undefined): boolean =>
  !!a && a.line === b?.line && a.file === b.file && a.checkout === b.checkout;
