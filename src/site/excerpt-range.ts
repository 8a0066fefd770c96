import type { Location } from '../model/location.ts';

/** How many lines the page shows on each side of a cited one. */
export const EXCERPT_RADIUS = 3;

/** The key of a file in a map's `excerpts`. */
export const fileKey = ({ checkout, file }: Location): string => `${checkout}:${file}`;
