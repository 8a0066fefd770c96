import type { StateDiagram } from '../../diagram/sequence.ts';
import { toText } from '../../diagram/text.ts';
import { CURATED, citedGaps } from '../../diagram/wording.ts';
import { capitalise, distinct, listed } from '../../diagram/words.ts';
import { type IdealFlow, type Prose, type Scenario, Stage } from '../../model/narrative.ts';
import { groupBy } from '../../summary/collections.ts';
import { anchorOf } from '../atlas.ts';
import { diagramView } from '../diagram-view.ts';
import { code, type Inline, inline, joined, lines, link, strong, table } from '../markdown.ts';
import type { Page } from '../page.ts';
import { choiceLines, misfitLines, runCell } from './scenario-run.ts';
import { seenInScenario } from './seen.ts';

const PHASE_WORDS: Record<IdealFlow['phase'], string> = {
  transition: 'during',
  target: 'after',
};

const overlaps = (a: string[], b: string[]): boolean => a.some((each) => b.includes(each));

/** Who owns each stage of an ideal flow, by owner. */
function owners(page: Page, flow: IdealFlow | undefined): Inline {
  const owned = Stage.options.flatMap((stage) => (flow?.owners[stage] ? { stage, owner: flow.owners[stage] } : []));
  return joined(
    groupBy(owned, ({ owner }) => owner).map((group) => [
      strong(page.role(group[0].owner)),
      ` for ${listed(group.map(({ stage }) => stage))}`,
    ]),
    '; ',
  );
}

/** A change that cites gaps belongs under the states in which they occur. */
function bearsOn(page: Page, change: Prose, states: string[]): boolean {
  const reached = citedGaps(change).flatMap(
    (id) => page.atlas.gaps.get(id)?.finding.reach.flatMap((each) => each.states) ?? [],
  );
  return reached.length === 0 || overlaps(reached, states);
}

function inputWords({ input, anyInput }: Scenario): Inline {
  if (Object.keys(input).length === 0) return anyInput ? 'any input that fits the conditions below' : 'no input';
  return [code(JSON.stringify(input)), anyInput && ', and any other properties'];
}

export function scenarioView(page: Page, scenario: Scenario): object {
  const { current = [], ideal = [] } = page.atlas.diagrams.scenarios[scenario.id] ?? {};
  const hasPhases = scenario.ideal.some(({ phase }) => phase === 'transition');
  const headingOf = ({ states }: StateDiagram): string => page.states(states) ?? 'The flow';
  const isShownNowhere = (change: Prose): boolean => !current.some(({ states }) => bearsOn(page, change, states));

  const sections = current.map((today) => {
    const runs = scenario.current.filter(({ route }) => today.states.includes(route.state));
    const texts = (proses: (Prose | undefined)[]): string[] =>
      distinct(proses.map((each) => inline(page.prose(each)))).filter(Boolean);
    const applying = ideal.flatMap((diagram, index) => {
      if (!overlaps(diagram.states, today.states)) return [];
      const first = current.find(({ states }) => overlaps(states, diagram.states)) ?? today;
      const shared = today.states.filter((state) => diagram.states.includes(state));
      return {
        ...diagram,
        flow: scenario.ideal[index],
        first,
        only: shared.length < today.states.length && page.stateTitles(shared),
      };
    });
    // An ideal that the transition does not change is shown once.
    const ideals = groupBy(applying, ({ sequence, flow, only }) =>
      JSON.stringify([toText(sequence), flow?.owners, only]),
    ).map((same) => ({
      ...same[0],
      title: `Ideal${hasPhases ? `, ${distinct(same.map(({ phase }) => PHASE_WORDS[phase])).join(' and ')} the transition` : ''} ${CURATED}`,
    }));
    const ending = (part: 'told' | 'happened'): Inline[] =>
      [today, ...ideals].map(({ sequence }) => lines(sequence.ending?.[part] ?? []));
    return {
      heading: inline(headingOf(today)),
      seen: seenInScenario(page, scenario.id, today.states),
      remarks: groupBy(runs, ({ remark }) => JSON.stringify(remark)).flatMap((same) => {
        const only = same.length < runs.length && page.stateTitles(same.map(({ route }) => route.state));
        return same[0].remark ? inline(only && [strong(`${only}:`), ' '], page.prose(same[0].remark)) : [];
      }),
      assumptions: texts(runs.flatMap(({ assumptions }) => assumptions)),
      course: inline(runs[0] && runCell(runs[0])),
      misfits: misfitLines(runs),
      choices: choiceLines(page, runs),
      comparison: table(
        ['', 'Today', ...ideals.map(({ title, only }) => [title, only && ` (${only})`])],
        ideals.length > 0
          ? [
              ['The agent is told', ...ending('told')],
              ['What happened', ...ending('happened')],
            ]
          : [],
      ),
      today: diagramView(page, today.sequence),
      ideals: ideals.map(({ title, only, first, flow, sequence }) => ({
        heading: inline(title, only && ` (${only})`),
        owners: inline(owners(page, flow)),
        diagram: first === today ? diagramView(page, sequence) : undefined,
        sameAs: inline(first !== today && link(anchorOf(headingOf(first)), headingOf(first))),
      })),
      changes: texts(
        scenario.changes.filter((change) => bearsOn(page, change, today.states) || isShownNowhere(change)),
      ),
    };
  });

  return {
    title: inline(capitalise(scenario.title)),
    story: inline(page.prose(scenario.story), !page.map.derivedScenarios && ` ${CURATED}`),
    call: inline(page.tool(scenario.tool), ' with ', inputWords(scenario)),
    contents: inline(
      current.length > 1 &&
        joined(
          current.map((each) => link(anchorOf(headingOf(each)), headingOf(each))),
          ' · ',
        ),
    ),
    sections,
  };
}
