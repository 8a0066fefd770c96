import { remembered } from './collections.ts';
import type { Guard } from './guards.ts';
import type { Place } from './places.ts';
import { type Visit, visitsAvoiding } from './visits.ts';

/** How the tracer and its models end the condition of a callback that a package or another process may run. */
const CALLS_BACK = [' calls what it was given', ' before it answers'];

const isPresumption = ({ condition: { test, holds } }: Guard): boolean =>
  holds && test?.kind === 'fact' && CALLS_BACK.some((ending) => test.words.endsWith(ending));

/** Whether a step runs only if code that is not traced calls the extension back. */
export const isPresumed = ({ guards }: Place): boolean => [...guards.values()].some(isPresumption);

/** The visits of a route that some path reaches with nothing presumed. */
export const unpresumedVisits = remembered((visits: Visit[]): Set<Visit> => visitsAvoiding(visits, isPresumed));
