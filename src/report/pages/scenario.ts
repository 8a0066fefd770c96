import type { StateDiagram } from '../../diagram/sequence.ts';
import { toText } from '../../diagram/text.ts';
import { CURATED } from '../../diagram/wording.ts';
import { capitalise, distinct } from '../../diagram/words.ts';
import type { IdealFlow, Prose, Scenario } from '../../model/narrative.ts';
import { groupBy } from '../../summary/collections.ts';
import { diagramView } from '../diagram-view.ts';
import { formerComparison, formerOwners } from '../former-values.ts';
import { anchor, code, type Inline, inline, joined, link, strong } from '../markdown.ts';
import type { Page } from '../page.ts';
import { anchorOf, PAGES } from '../page-index.ts';
import { choiceLines, misfitLines, runCell } from './scenario-run.ts';
import { seenInScenario } from './seen.ts';
import { idealAnchor, overlaps, sameIdeal } from './shared-ideals.ts';

const PHASE_WORDS: Record<IdealFlow['phase'], string> = {
  transition: 'during',
  target: 'after',
};

function inputWords({ input, anyInput }: Scenario): Inline {
  if (Object.keys(input).length === 0) return anyInput ? 'any input that fits the conditions below' : 'no input';
  return [code(JSON.stringify(input)), anyInput && ', and any other properties'];
}

export function scenarioView(page: Page, scenario: Scenario): object {
  const { current = [], ideal = [] } = page.pageIndex.diagrams.scenarios[scenario.id] ?? {};
  const hasPhases = scenario.ideal.some(({ phase }) => phase === 'transition');
  const headingOf = ({ states }: StateDiagram): string => page.states(states) ?? 'The flow';
  const texts = (proses: (Prose | undefined)[]): string[] =>
    distinct(proses.map((each) => inline(page.prose(each)))).filter(Boolean);
  const givenIn = scenario.current.map(({ assumptions }) => texts(assumptions));
  const given = givenIn[0]?.filter((text) => givenIn.every((others) => others.includes(text))) ?? [];

  const sections = current.map((today) => {
    const runs = scenario.current.filter(({ route }) => today.states.includes(route.state));
    const applying = ideal.flatMap((diagram, index) => {
      if (!overlaps(diagram.states, today.states)) return [];
      const first = current.find(({ states }) => overlaps(states, diagram.states)) ?? today;
      const shared = today.states.filter((state) => diagram.states.includes(state));
      return {
        ...diagram,
        index,
        flow: scenario.ideal[index],
        first,
        only: shared.length < today.states.length && page.stateTitles(shared),
      };
    });
    // An ideal that the transition does not change is shown once.
    const ideals = groupBy(applying, ({ sequence, only }) => JSON.stringify([toText(sequence), only])).map((same) => ({
      ...same[0],
      title: `Ideal${hasPhases ? `, ${distinct(same.map(({ phase }) => PHASE_WORDS[phase])).join(' and ')} the transition` : ''} ${CURATED}`,
    }));
    return {
      heading: inline(headingOf(today)),
      seen: seenInScenario(page, scenario.id, today.states),
      remarks: groupBy(runs, ({ remark }) => JSON.stringify(remark)).flatMap((same) => {
        const only = same.length < runs.length && page.stateTitles(same.map(({ route }) => route.state));
        return same[0].remark ? inline(only && [strong(`${only}:`), ' '], page.prose(same[0].remark)) : [];
      }),
      alsoGiven: texts(runs.flatMap(({ assumptions }) => assumptions)).filter((text) => !given.includes(text)),
      course: inline(runs[0] && runCell(runs[0])),
      misfits: misfitLines(runs),
      choices: choiceLines(page, runs),
      today: diagramView(page, today.sequence),
      ideals: ideals.map(({ title, only, index, first, flow, sequence }) => {
        const above = first !== today && page.link(`${page.path}#${idealAnchor(index)}`, headingOf(first));
        const sameAs = inline(sameIdeal(page, sequence) || above);
        return {
          heading: inline(!sameAs && anchor(idealAnchor(index)), title, only && ` (${only})`),
          diagram: !sameAs && diagramView(page, sequence),
          sameAs,
          ...page.former(() => ({ owners: formerOwners(page, flow) })),
        };
      }),
      ...page.former(() => ({
        assumptions: texts(runs.flatMap(({ assumptions }) => assumptions)),
        restsOnStale: runs.some(({ assumptions }) => assumptions.some(({ stale }) => stale.length > 0)),
        // An earlier template has no place for a misfit, which must still be seen.
        comparison: [...misfitLines(runs).map((line) => `> ⚠ ${line}`), formerComparison(today.sequence, ideals)].join(
          '\n\n',
        ),
        changes: texts(scenario.changes),
      })),
    };
  });

  return {
    title: inline(capitalise(scenario.title)),
    story: inline(page.prose(scenario.story)),
    isDerived: !!page.map.derivedScenarios,
    call: inline(page.tool(scenario.tool), ' with ', inputWords(scenario)),
    contents: inline(
      current.length > 1 &&
        joined(
          current.map((each) => link(anchorOf(headingOf(each)), headingOf(each))),
          ' · ',
        ),
    ),
    given,
    hasMisfits: misfitLines(scenario.current).length > 0,
    sections,
    changes: texts(scenario.changes),
    ownership: scenario.ideal.some(({ owners }) => Object.keys(owners).length > 0) ? page.url(PAGES.ownership) : '',
  };
}
