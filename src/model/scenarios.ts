import type { Outcome } from './flow.ts';
import type { ToolMap } from './map.ts';
import type { Requirement, Scenario, ScenarioRun } from './narrative.ts';
import type { Route } from './route.ts';

/** The profile's scenarios, or else the derived ones. */
export const scenariosOf = (map: Pick<ToolMap, 'narrative' | 'derivedScenarios'>): Scenario[] => [
  ...(map.narrative?.scenarios ?? []),
  ...(map.derivedScenarios ?? []),
];

export const ENDINGS = ['success', 'failure-as-success', 'error', 'cancellation', 'nothing'] as const;
export type Ending = (typeof ENDINGS)[number];

/** The kinds of outcome that a run has. A chosen path has one. */
export function endingsOf({ route, failure }: Pick<ScenarioRun, 'route' | 'failure'>): Ending[] {
  const endingOf = ({ kind }: Outcome): Ending => {
    if (kind !== 'result') return kind;
    return failure ? 'failure-as-success' : 'success';
  };
  const found = route.outcomes.map(endingOf);
  return ENDINGS.filter((ending) => found.includes(ending));
}

/** The routes that break a requirement. One that is not known does, as nothing proves it quiet. */
export const breaches = ({ routes }: Requirement): Route[] =>
  routes.filter(({ available, verdict }) => available && verdict !== 'never-waits');

export const isMet = (requirement: Requirement): boolean =>
  requirement.routes.some(({ available }) => available) && breaches(requirement).length === 0;
