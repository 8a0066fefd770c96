// Lets a model learn of what is later put into a record or a collection.

import type { Obj, Value } from '../values/value.ts';

const watchers = new WeakMap<Obj, Map<Obj, (value: Value) => void>>();

/** Each `owner` has one watcher on an object. */
export function onWrite(object: Obj, owner: Obj, watcher: (value: Value) => void): void {
  watchers.set(object, (watchers.get(object) ?? new Map()).set(owner, watcher));
}

export function tellOfWrite(object: Obj, value: Value): void {
  for (const watcher of watchers.get(object)?.values() ?? []) watcher(value);
}
