import type { NoteStep } from '../../model/flow.ts';
import { locationKey } from '../../model/location.ts';
import { type Place, placesOf } from '../../summary/places.ts';
import { type Awaitable, isAwaitable } from '../../summary/sites.ts';

/** The step whose value a `drops-failure` note speaks of, if it leads to anything of note. */
export const droppedCall = ({ flow, index, step }: Place<NoteStep>): Place<Awaitable> | undefined =>
  placesOf(flow)
    .slice(0, index)
    .filter(isAwaitable)
    .findLast((place) => locationKey(place.step.at) === locationKey(step.at));

/** What `Promise.allSettled` gives holds errors that were caught, so dropping it swallows them. */
export const isSettledList = ({ value }: NoteStep): boolean => value === "{ status: 'rejected' }";
