import { remembered } from './collections.ts';
import type { Guard } from './guards.ts';
import type { Place } from './places.ts';
import { type Visit, visitsAvoiding } from './visits.ts';

const isPresumption = ({ condition: { presumed, holds } }: Guard): boolean => holds && presumed === true;

/** Whether a step runs only if code that is not traced calls the extension back. */
export const isPresumed = ({ guards }: Place): boolean => [...guards.values()].some(isPresumption);

/** The visits of a route that some path reaches with nothing presumed. */
export const unpresumedVisits = remembered((visits: Visit[]): Set<Visit> => visitsAvoiding(visits, isPresumed));
