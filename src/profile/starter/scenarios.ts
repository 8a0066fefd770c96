import { endingsOf } from '../../model/scenarios.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { groupBy } from '../../summary/collections.ts';
import type { DerivedScenario, Supposition } from '../../trace/request.ts';
import { groupDerived, wordsFor } from '../narrate-derived.ts';
import { pointerWriter } from '../pointers/write.ts';
import type { Expected, Supposed } from '../schema/scenario.ts';

const outcomeOf = (supposes: Supposition): Supposed | undefined =>
  supposes.kind === 'exits' ? { exits: supposes.code } : supposes.kind === 'throws' ? 'fails' : undefined;

function expectedOf({ route, course: { failure } }: DerivedScenario): Expected {
  const [ends, another] = endingsOf({ route, failure });
  return {
    waits: route.verdict === 'not-known' ? undefined : route.verdict !== 'never-waits',
    ends: another ? undefined : ends,
  };
}

/** Derived scenarios as a profile's entries. One whose landmark no pointer can single out is left out. */
export function scenarioEntries(
  derived: DerivedScenario[],
  extensions: ExtensionSource[],
  stateCount: number,
): [string, object][] {
  const pointerTo = pointerWriter(extensions);
  const statesOf = (runs: DerivedScenario[]): string[] => runs.map(({ request }) => request.state.id);
  return [...groupDerived(derived)].flatMap(([id, runs]): [string, object][] => {
    const { tool, landmarks = [] } = runs[0].request;
    const via = landmarks.map(({ nodes: [node], supposes }) => ({
      at: node && pointerTo(node),
      outcome: outcomeOf(supposes),
    }));
    if (via.some(({ at }) => !at)) return [];
    const [title, story] = wordsFor(runs[0]);
    const cases = groupBy(runs, (run) => JSON.stringify(expectedOf(run))).map((same) => ({
      states: statesOf(same),
      expect: expectedOf(same[0]),
    }));
    const states = runs.length < stateCount ? statesOf(runs) : undefined;
    const expected = cases.length > 1 ? { cases } : { expect: cases[0]?.expect };
    return [[id, { title, story, tool, anyInput: true, states, via, ...expected }]];
  });
}
