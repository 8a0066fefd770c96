import pretty from 'json-stringify-pretty-compact';
import { roleTitle } from '../../diagram/assemble.ts';
import { causesOf, REMEDIES } from '../../diagram/causes.ts';
import { gapCode } from '../../diagram/gap-codes.ts';
import type { Diagrams } from '../../diagram/sequence.ts';
import { citedGaps, ENDING_TITLES, gapTitle, UNRESOLVED_WORDS } from '../../diagram/wording.ts';
import { distinct, listed } from '../../diagram/words.ts';
import type { State, ToolMap } from '../../model/map.ts';
import { scenariosOf } from '../../model/scenarios.ts';
import type { Tool } from '../../model/tool.ts';
import { comparison, headline, mostUrgentFirst, visibilityWords, worstGaps } from '../../report/facts.ts';
import { PRESENCE, unreadInputs } from '../../report/pages/differences.ts';
import { mapTitle } from '../../report/pages/index.ts';
import { groupBy } from '../../summary/collections.ts';
import type { PageData, PageProposal, PageTool, Proposal } from '../page-data.ts';
import { pageRoute } from './routes.ts';
import { pageRequirements, pageScenario } from './scenarios.ts';
import { pageSightings } from './sightings.ts';
import { sourcesFor } from './sources.ts';

function inputRemarks({ states }: ToolMap, tool: Tool, { name, schemaDefault }: Tool['inputs'][number]): string {
  const defaults = distinct(tool.codeDefaults.flatMap(({ input, value }) => (input === name ? `\`${value}\`` : [])));
  const unread = tool.routes.filter(
    (route) => route.available && route.flow && unreadInputs(tool, route).includes(name),
  );
  const titles = states.flatMap(({ id, title }) => (unread.some(({ state }) => state === id) ? title : []));
  return [
    defaults.length > 0 && `Default in the code: ${listed(defaults, undefined, 'or')}.`,
    schemaDefault !== undefined && `Default in the schema, which VS Code never applies: \`${pretty(schemaDefault)}\`.`,
    unread.length > 0 && `No read of it was found${states.length > 1 ? ` in ${listed(titles)}` : ''}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function pageTool(map: ToolMap, diagrams: Diagrams, tool: Tool): PageTool {
  const { name, extension, displayName, referenceName, visibility, declaration, implementation } = tool;
  return {
    ...{ name, extension, displayName, referenceName, visibility, declaration, implementation },
    seen: visibilityWords(tool),
    notInAgentMode: tool.notInAgentMode,
    asksByDesign: tool.asksByDesign,
    description: tool.modelDescription ?? tool.userDescription,
    inputs: tool.inputs.map((input) => {
      const { name, type, required, description } = input;
      return { name, type, required, description, remarks: inputRemarks(map, tool, input) };
    }),
    routes: tool.routes.map((route) => pageRoute(map, route, diagrams.overviews[name])),
  };
}

const pageProposal = (proposal: Proposal): PageProposal => ({
  ...proposal,
  shapes: proposal.shapes.map((shape) => ({ ...shape, gaps: shape.closes.flatMap(citedGaps) })),
  contracts: proposal.contracts.map(({ owner, why, entry, result }) => ({
    owner,
    why,
    name: String(entry.name),
    description: String(entry.modelDescription),
    entry: pretty(entry),
    result: pretty(result),
  })),
});

const pageSetup = (
  map: ToolMap,
  { id, title, description, settings, extensions }: State,
): PageData['setups'][number] => ({
  title,
  description,
  given: [
    ...Object.entries(settings).map(
      ([key, value]) => `\`${key}\` is ${value === null ? 'unset' : `\`${pretty(value)}\``}`,
    ),
    ...Object.entries(extensions).map(([extension, presence]) => `${roleTitle(map, extension)} ${PRESENCE[presence]}`),
  ],
  comparison: comparison(map, id),
});

const pageCauses = (map: ToolMap): PageData['causes'] =>
  groupBy(causesOf(map), ({ reason, isAwaited }) => `${reason} ${isAwaited}`).map((calls) => {
    const [{ reason, isAwaited }] = calls;
    const isOpen = isAwaited || reason === 'missing-extension';
    return { kind: UNRESOLVED_WORDS[reason], remedy: REMEDIES[reason], isAwaited, isOpen, calls };
  });

function rolesOf(map: ToolMap): PageData['roles'] {
  const { behaviours = [], scenarios = [], proposal } = map.narrative ?? {};
  const roles = [
    ...map.extensions.map(({ id }) => id),
    ...behaviours.map(({ should }) => should),
    ...scenarios.flatMap(({ ideal }) => ideal.flatMap(({ owners }) => Object.values(owners))),
    ...(proposal?.contracts.map(({ owner }) => owner) ?? []),
  ];
  return new Map(roles.map((role) => [role, roleTitle(map, role)]));
}

/** Chooses what the page needs of a map. The flows stay behind: the page draws the diagram trees. */
export function collect(map: ToolMap, diagrams: Diagrams): PageData {
  const { hostModel, checkouts, rules, problems, dynamicTools, opaquePackages, narrative } = map;
  const { summary, lessons = [], questions = [], behaviours = [], capabilities = [] } = narrative ?? {};
  const data: Omit<PageData, 'sources'> = {
    ...{ hostModel, checkouts, rules, problems, dynamicTools, opaquePackages },
    ...{ summary, lessons, questions, behaviours, capabilities },
    title: mapTitle(map),
    headline: headline(map),
    endingTitles: ENDING_TITLES,
    roles: rolesOf(map),
    states: map.states.map(({ id, title }) => ({ id, title })),
    setups: [...map.states, ...map.variants].map((state) => pageSetup(map, state)),
    tools: mostUrgentFirst(map.tools).map((tool) => pageTool(map, diagrams, tool)),
    requirements: pageRequirements(map),
    partial: map.partial,
    causes: pageCauses(map),
    scenarios: scenariosOf(map).map((scenario) => pageScenario(map, diagrams, scenario)),
    findings: map.findings.map((finding) => ({
      ...finding,
      number: gapCode(map, finding.id),
      title: gapTitle(finding),
      ruleTitle: finding.title,
    })),
    worst: worstGaps(map).map(({ id }) => id),
    proposal: narrative?.proposal && pageProposal(narrative.proposal),
    sightings: pageSightings(map),
    omitted: [],
  };
  return { ...data, sources: sourcesFor(map, data) };
}
