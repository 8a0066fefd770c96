// A scenario follows one path: where a test can go either way, the tracer takes the side that the search has chosen.
import type { ts } from 'ts-morph';
import { ESCAPED } from '../values/make.ts';
import type { Deferred, Pending } from '../values/value.ts';
import { type Frame, rootOf, type Test } from './frame.ts';
import { isLongLived } from './heap.ts';
import type { Machine } from './machine.ts';

/** A test, a `catch`, or the key of a setting. */
export type Crossroads = ts.Node | string;

/** For each place, the names of the sides to take. A call has several where its receivers differ from time to time. */
export type Choices = ReadonlyMap<Crossroads, readonly string[]>;

/** The side of a `catch` on which nothing is thrown. */
export const PASSES = 'passes';
/** The side of a setting on which it can have any value, and not just its default. */
export const CHANGED = 'changed';

export interface Steering {
  choices: Choices;
  /** The same with the sides of each place as one string, which is quick to compare. */
  joined: Map<Crossroads, string>;
}

/** By a scenario's suppositions, so that whatever runs apart from those runs apart from its choices too. */
const steerings = new WeakMap<object, Steering>();

const steeringOf = ({ supposed: { active } }: Machine): Steering | undefined => active && steerings.get(active);

export const isSteered = (m: Machine): boolean => steeringOf(m) !== undefined;

/** Makes the scenario that is being traced follow these choices. */
export function steer({ supposed: { active } }: Machine, choices: Choices): void {
  const joined = new Map([...choices].map(([place, sides]) => [place, sides.join()]));
  if (active) steerings.set(active, { choices, joined });
}

function consult(m: Machine, place: Crossroads): readonly string[] {
  const steering = steeringOf(m);
  m.frame.consulted ??= new Map();
  m.frame.consulted.set(place, steering?.joined.get(place));
  return steering?.choices.get(place) ?? [];
}

export const sideOf = ({ holds, text }: Test): string =>
  `${holds} ${typeof text === 'function' ? text() : (text ?? '')}`;

/** The one alternative to follow, where one has been chosen. */
export function chosenOf<Alternative extends { test: Test }>(m: Machine, all: Alternative[]): Alternative | undefined {
  if (!isSteered(m)) return undefined;
  const ranks = all.map(({ test }) => {
    const sides = consult(m, test.node);
    return (sides.length > 0 && sides.indexOf(sideOf(test)) + 1) || Infinity;
  });
  const best = Math.min(...ranks);
  return best < Infinity ? all[ranks.indexOf(best)] : undefined;
}

/** Whether the path stays out of a handler. The caller knows that it can. */
export const passesHandler = (m: Machine, handler: ts.Node): boolean =>
  isSteered(m) && consult(m, handler).includes(PASSES);

/** On a chosen path a setting has its default, unless the landmarks need another value. */
export const keepsDefault = (m: Machine, key: string): boolean => isSteered(m) && !consult(m, key).includes(CHANGED);

/** A story begins when other calls and commands have ended. What activation began can still hold it up. */
export function withoutEarlierWork(m: Machine, { cell }: Deferred, waits: Pending[]): Pending[] {
  if (!isSteered(m) || !isLongLived(m, cell)) return waits;
  const root = rootOf(m.frame);
  if (waits.some(({ on }) => rootOf(on.owner) === root)) m.frame.waitsWithin = steeringOf(m);
  return waits.filter(({ on }) => on.owner.phase === 'activation' || rootOf(on.owner) === root);
}

/** Likewise, a promise that an earlier call or command made has been settled, even where it is not seen by what. */
export function isEarlierWork(m: Machine, { cell: { lasting, id } }: Deferred): boolean {
  if (!isSteered(m) || lasting === undefined || lasting === m.world.id) return false;
  return lasting !== ESCAPED || id < rootOf(m.frame).id;
}

/** Whether a frame from the memo took, at any depth, the sides that are chosen now. */
export function agreesWithChoices(m: Machine, frame: Frame): boolean {
  const steering = steeringOf(m);
  return !steering || agreesWith(steering, frame);
}

function agreesWith(steering: Steering, frame: Frame): boolean {
  if (frame.isSummary) return true;
  if (frame.comparedWith === steering) return frame.agrees;
  frame.comparedWith = steering;
  frame.agrees = true;
  frame.agrees = tookSidesOf(steering, frame) && frame.callees.every((callee) => agreesWith(steering, callee));
  return frame.agrees;
}

function tookSidesOf(steering: Steering, { consulted, waitsWithin = steering }: Frame): boolean {
  if (steering.choices.size > 0 && waitsWithin !== steering) return false;
  for (const [place, sides] of consulted ?? []) if (steering.joined.get(place) !== sides) return false;
  return true;
}

/** Every place that a traced call came to. */
export function crossroadsUnder(root: Frame): Set<Crossroads> {
  const frames = new Set([root]);
  const places = new Set<Crossroads>();
  for (const frame of frames) {
    for (const callee of frame.callees) if (!callee.isSummary) frames.add(callee);
    for (const place of frame.consulted?.keys() ?? []) places.add(place);
  }
  return places;
}
