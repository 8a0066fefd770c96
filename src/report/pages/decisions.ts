import { CURATED } from '../../diagram/wording.ts';
import { capitalise, distinct, listed } from '../../diagram/words.ts';
import { type Narrative, Stage } from '../../model/narrative.ts';
import { groupBy } from '../../summary/collections.ts';
import { formerShapeMatrix } from '../former-values.ts';
import { code, inline, joined, jsonBlock, lines, strong, table, withCode } from '../markdown.ts';
import type { Page } from '../page.ts';

// The pages that hold a team's answers, decisions and proposals.

export function questionsView(page: Page): object | undefined {
  const questions = page.map.narrative?.questions ?? [];
  if (questions.length === 0) return undefined;
  return {
    questions: questions.map(({ question, answer }, index) => ({
      heading: inline(`${index + 1}. `, withCode(question)),
      answer: inline(page.prose(answer)),
    })),
  };
}

function behaviourTable(page: Page, { behaviours }: Narrative): string {
  const owners = ({ today }: Narrative['behaviours'][number], state: string): string =>
    listed(today.find((each) => each.state === state)?.extensions.map((id) => page.role(id)) ?? []) || 'Nobody';
  const groups = groupBy(page.map.states, ({ id }) => behaviours.map((each) => owners(each, id)).join());
  return table(
    [
      'Behaviour',
      ...groups.map((states) => joined(['Today', page.states(states.map(({ id }) => id))], ': ')),
      `Should be ${CURATED}`,
    ],
    behaviours.map((each) => [
      withCode(each.name),
      ...groups.map(([{ id }]) => owners(each, id)),
      strong(page.role(each.should)),
    ]),
  );
}

/** The owner of each stage, for each phase and set of states that the ideal flows cover. */
function stageTable(page: Page, { scenarios }: Narrative): string {
  const groups = groupBy(
    scenarios.flatMap(({ ideal }) => ideal),
    ({ phase, states }) => `${phase} ${states}`,
  );
  const hasPhases = groups.some(([{ phase }]) => phase === 'transition');
  const rows = Stage.options.map((stage) => [
    capitalise(stage),
    ...groups.map((flows) =>
      distinct(flows.flatMap(({ owners }) => owners[stage] ?? []))
        .map((role) => page.role(role))
        .join(' or '),
    ),
  ]);
  return table(
    [
      'Stage',
      ...groups.map(([{ phase, states }]) =>
        lines([
          hasPhases && (phase === 'target' ? 'After the transition' : 'During the transition'),
          page.states(states) ?? 'Owner',
        ]),
      ),
    ],
    rows.filter(([, ...owners]) => owners.some(Boolean)),
  );
}

export function ownershipView(page: Page): object | undefined {
  const { narrative } = page.map;
  if (!narrative) return undefined;
  const backends = distinct(narrative.capabilities.flatMap((each) => each.backends.map(({ backend }) => backend)));
  const view = {
    behaviours: behaviourTable(page, narrative),
    stages: stageTable(page, narrative),
    capabilities: table(
      ['Capability', ...backends],
      narrative.capabilities.map((capability) => [
        withCode(capability.name),
        ...backends.map((name) => {
          const entry = capability.backends.find(({ backend }) => backend === name);
          return entry && [strong(`${capitalise(entry.support)}.`), ' ', page.prose(entry.note)];
        }),
      ]),
    ),
  };
  const reasons = narrative.behaviours.map(({ name, why, today }) => ({
    name: inline(withCode(name)),
    why: inline(page.prose(why)),
    code: inline(joined(page.sources(today.flatMap(({ locations }) => locations)))),
  }));
  return Object.values(view).some(Boolean) ? { ...view, reasons } : undefined;
}

export function proposalView(page: Page): object | undefined {
  const proposal = page.map.narrative?.proposal;
  if (!proposal) return undefined;
  const { summary, contracts, names, shapes, tasks } = proposal;
  return {
    summary: inline(page.prose(summary)),
    contracts: contracts.map(({ owner, why, entry, result }) => ({
      name: inline(code(String(entry.name))),
      owner: inline(page.role(owner)),
      why: inline(page.prose(why)),
      description: inline(String(entry.modelDescription ?? '')),
      entry: jsonBlock(entry),
      result: jsonBlock(result),
    })),
    names: table(
      ['Tool', 'During the transition', 'After it'],
      names.map(({ tool, transition, target }) => [page.tool(tool), withCode(transition), withCode(target)]),
    ),
    reasons: names.map(({ tool, why }) => inline(code(tool), ': ', page.prose(why))),
    shapes: shapes.map(({ name, description, closes, tradeOff }) => ({
      name: inline(withCode(name)),
      description: inline(page.prose(description)),
      closes: closes.map((each) => inline(page.prose(each))),
      tradeOff: inline(page.prose(tradeOff)),
    })),
    tasks: table(
      ['Scenario', 'The user asks', 'It passes if'],
      tasks.map(({ scenario, request, passes }) => [page.scenario(scenario), withCode(request), withCode(passes)]),
    ),
    ...page.former(() => ({ shapeMatrix: formerShapeMatrix(page, proposal) })),
  };
}
