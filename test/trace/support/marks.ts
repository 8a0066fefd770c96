import { type Location, locationKey } from '../../../src/model/location.ts';
import type { Effect, Route, Unresolved } from '../../../src/model/route.ts';
import type { SampleExtension } from '../../support/sample.ts';

export type Mark = [Location, string];

const unlessBlocking = ({ wait }: Effect | Unresolved) => (wait === 'blocks' || wait === 'none' ? '' : ` ${wait}`);

/** UI is marked with its wait, other effects with their kind and name, and what is unresolved with the reason. */
export function describeEffect(effect: Effect) {
  if (effect.kind === 'ui') return effect.wait;
  const name = effect.kind === 'process' || effect.kind === 'file' ? '' : ` ${effect.target}`;
  return effect.kind + name + unlessBlocking(effect);
}

export const effectMarks = (route: Route, describe = describeEffect): Mark[] => [
  ...route.effects.map((effect): Mark => [effect.location, describe(effect)]),
  ...route.unresolved.map((call): Mark => [call.location, call.reason + unlessBlocking(call)]),
];

export const marksWithAssumptions = (route: Route): Mark[] => [
  ...effectMarks(route),
  ...route.assumptions.map(({ at }): Mark => [at, 'assumes']),
];

/**
 * A fixture says what is expected at a line in a comment there: `//> first; second`. This gives those marks and the
 * ones that were found in the same form, so that a missing mark and an extra one both show.
 */
export function compareMarks(extensions: SampleExtension[], marks: Mark[]) {
  const lines = extensions.flatMap(({ name, files }) =>
    Object.entries(files).flatMap(([file, text]) =>
      text.split('\n').map((source, index) => {
        const [code, comment] = source.split('//> ');
        return { key: locationKey({ checkout: `acme.${name}`, file, line: index + 1 }), code: code.trim(), comment };
      }),
    ),
  );
  const show = (key: string, mark: string) => `${key} ${lines.find((line) => line.key === key)?.code} //> ${mark}`;
  return {
    expected: lines.flatMap(({ key, comment }) => comment?.split('; ').map((mark) => show(key, mark)) ?? []).sort(),
    found: marks.map(([at, mark]) => show(locationKey(at), mark)).sort(),
  };
}
