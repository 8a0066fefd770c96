import type { Flows } from '../model/flow.ts';
import { compareLocations } from '../model/location.ts';
import type { Tool } from '../model/tool.ts';
import { compareText, uniqueBy } from './collections.ts';
import { ownNotes } from './own-notes.ts';

/** The defaults that a tool's code gives its inputs, on any of its routes. */
export function codeDefaults(flows: Flows, roots: string[]): Tool['codeDefaults'] {
  const defaults = roots
    .flatMap((root) => flows[root] ?? [])
    .flatMap((flow) => ownNotes(flows, flow, 'defaults-input'))
    .flatMap(({ name, value, at }) => (value === undefined ? [] : { input: name, value, at }))
    .sort((a, b) => compareText(a.input, b.input) || compareLocations(a.at, b.at));
  return uniqueBy(defaults, ({ input, value }) => `${input} ${value}`);
}
