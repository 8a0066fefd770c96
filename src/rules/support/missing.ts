import { distance } from 'fastest-levenshtein';
import type { Effect } from '../../model/route.ts';
import type { Defect, GapInput, Sighting } from '../rule.ts';

type Wording = Pick<Defect, 'severity' | 'title' | 'experience'>;

/** Reports each call of a command or a tool that nothing provides, unless `describe` excuses it. */
export function missingTargets(
  { tools }: GapInput,
  kind: 'command' | 'tool',
  describe: (effect: Effect) => Wording | undefined,
): Sighting[] {
  return tools.flatMap(({ name, routes }) =>
    routes.flatMap(({ state, effects }) =>
      effects
        .filter((effect) => effect.kind === kind && effect.provider === 'missing')
        .flatMap((effect): Sighting[] => {
          const { extension, symbol, target: subject, location, path } = effect;
          const wording = describe(effect);
          if (!wording) return [];
          return [{ ...wording, extension, symbol, subject, locations: [location], path, tool: name, states: [state] }];
        }),
    ),
  );
}

export const isMisspelling = (name: string, known: string): boolean =>
  name !== known && distance(name.toLowerCase(), known.toLowerCase()) <= Math.min(2, known.length / 5);
