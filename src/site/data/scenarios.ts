import pretty from 'json-stringify-pretty-compact';
import {
  caveatsOf,
  describeEndings,
  describeRequirement,
  OTHERWISE,
  RUN_VERDICTS,
} from '../../diagram/scenario-words.ts';
import type { Diagrams, StateDiagram } from '../../diagram/sequence.ts';
import { citedGaps, describeCondition } from '../../diagram/wording.ts';
import { capitalise, distinct, plainText } from '../../diagram/words.ts';
import type { ToolMap } from '../../model/map.ts';
import type { Scenario, ScenarioRun } from '../../model/narrative.ts';
import { endingsOf, isMet } from '../../model/scenarios.ts';
import type { PageData, PageRoute, PageScenario } from '../page-data.ts';
import { pageRoute } from './routes.ts';
import { pageSequence } from './sequences.ts';

function pageRun(map: ToolMap, run: ScenarioRun, diagrams?: StateDiagram[]): PageRoute {
  const { route, assumptions, remark, misfits = [], choices = [], otherPrompts = [] } = run;
  const shown = pageRoute(map, route, diagrams);
  const endings = endingsOf(run);
  return {
    ...shown,
    verdictWords: shown.runs ? capitalise(RUN_VERDICTS[route.verdict]) : shown.verdictWords,
    given: assumptions,
    remark,
    run: {
      endings: shown.runs ? capitalise(describeEndings(endings)) : '',
      hidesFailure: endings.includes('failure-as-success'),
      caveats: caveatsOf(run),
      misfits,
      choices: choices.map(({ condition, otherwise }) => ({
        words: describeCondition(condition, map.narrative?.labels),
        at: condition.at,
        otherwise: otherwise && OTHERWISE[otherwise],
      })),
      otherPrompts: otherPrompts.map(plainText),
    },
  };
}

export function pageScenario(map: ToolMap, diagrams: Diagrams, scenario: Scenario): PageScenario {
  const { id, title, story, tool, changes, input, anyInput } = scenario;
  const { current, ideal = [] } = diagrams.scenarios[id] ?? {};
  const given = pretty(input, { maxLength: 36 });
  return {
    ...{ id, title, story, tool, changes },
    input: anyInput ? (given === '{}' ? 'Any input' : `${given}\nand any other input`) : given,
    isDerived: !!map.derivedScenarios?.includes(scenario),
    closes: distinct(changes.flatMap(citedGaps)),
    routes: scenario.current.map((run) => pageRun(map, run, current)),
    ideals: ideal.map(({ phase, states, sequence }, index) => ({
      phase,
      states,
      owners: scenario.ideal[index]?.owners ?? {},
      sequence: pageSequence(sequence),
    })),
  };
}

export const pageRequirements = ({ narrative }: ToolMap): PageData['requirements'] =>
  (narrative?.requirements ?? []).map((requirement) => ({
    text: requirement.text,
    tool: requirement.tool,
    isMet: isMet(requirement),
    words: capitalise(describeRequirement(requirement).replace(/^is /, '')),
  }));
