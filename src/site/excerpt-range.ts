/** How many lines the page shows on each side of a cited one. */
export const EXCERPT_RADIUS = 3;
