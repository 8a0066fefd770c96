import type { Checkout, ToolMap } from '../../model/map.ts';
import type { Tool } from '../../model/tool.ts';
import { matchBy } from '../match.ts';
import { type FindingChanges, findingChanges } from './finding-changes.ts';
import { type IsNews, newsBetween } from './outcome-changes.ts';
import { type StateChange, stateChanges } from './route-changes.ts';
import { type ScenarioChange, scenarioChanges } from './scenario-changes.ts';
import { inputChanges, type SchemaChange } from './schema-changes.ts';

interface Pair<T> {
  before: T;
  after: T;
}

interface Names {
  added: string[];
  removed: string[];
}

export interface ToolDiff {
  name: string;
  change: 'added' | 'removed' | 'changed';
  extension: string;
  movedFrom?: string;
  manifest: (Pair<string | undefined> & { field: (typeof MANIFEST_FIELDS)[number] })[];
  inputs: SchemaChange[];
  routes: StateChange[];
}

export interface MapDiff {
  checkouts: Pair<Checkout[]>;
  extensions: Names;
  /** Routes are compared only in the shared states. */
  states: Names & { shared: string[] };
  tools: ToolDiff[];
  scenarios: ScenarioChange[];
  staleScenarios: string[];
  findings: FindingChanges;
}

const MANIFEST_FIELDS = ['visibility', 'when', 'referenceName', 'modelDescription'] as const;

/** What changed for the callers of the tools. Nothing is matched by line, so moved code is no change. */
export function diffMaps(before: ToolMap, after: ToolMap): MapDiff {
  const shared = after.states.filter(({ id }) => before.states.some((state) => state.id === id)).map(({ id }) => id);
  const ids = (items: { id: string }[], others: { id: string }[]) => without(items, others).map(({ id }) => id);
  const names = (list: 'extensions' | 'states'): Names => ({
    added: ids(after[list], before[list]),
    removed: ids(before[list], after[list]),
  });
  const tools = toolDiffs(before.tools, after.tools, newsBetween(before.flows, after.flows));
  const isNewInput = (tool: string, name: string): boolean =>
    tools.some(
      (diff) => diff.name === tool && diff.inputs.some(({ input, change }) => input === name && change === 'added'),
    );
  const scenarios = scenarioChanges(before.narrative?.scenarios ?? [], after.narrative?.scenarios ?? [], isNewInput);
  return {
    checkouts: { before: before.checkouts, after: after.checkouts },
    extensions: names('extensions'),
    states: { ...names('states'), shared },
    tools,
    scenarios: scenarios.filter(({ isTelling }) => isTelling),
    staleScenarios: [...new Set(scenarios.flatMap(({ isTelling, title }) => (isTelling ? [] : title)))],
    findings: findingChanges(before.findings, after.findings, shared),
  };
}

const without = <T extends { id: string }>(items: T[], others: T[]): T[] =>
  items.filter(({ id }) => !others.some((other) => other.id === id));

function toolDiffs(before: Tool[], after: Tool[], isNews: IsNews): ToolDiff[] {
  // While a tool moves, both extensions may contribute it, so its own extension's entry is matched first.
  const pairs = matchBy(before, after, [({ name, extension }) => `${extension} ${name}`, ({ name }) => name]);
  const kept = new Set(pairs.values());
  const present = after.map((tool) => toolDiff(pairs.get(tool), tool, isNews));
  const removed = before
    .filter((tool) => !kept.has(tool))
    .map(
      ({ name, extension }): ToolDiff => ({ name, change: 'removed', extension, manifest: [], inputs: [], routes: [] }),
    );
  return [...present, ...removed].filter(
    ({ change, movedFrom, manifest, inputs, routes }) =>
      change !== 'changed' || movedFrom || manifest.length + inputs.length + routes.length > 0,
  );
}

function toolDiff(before: Tool | undefined, after: Tool, isNews: IsNews): ToolDiff {
  const { name, extension } = after;
  const routes = stateChanges(before?.routes, after.routes, isNews);
  if (!before) return { name, change: 'added', extension, manifest: [], inputs: [], routes };
  const fields = MANIFEST_FIELDS.filter((field) => before[field] !== after[field]);
  return {
    name,
    change: 'changed',
    extension,
    ...(before.extension !== extension && { movedFrom: before.extension }),
    manifest: fields.map((field) => ({ field, before: before[field], after: after[field] })),
    inputs: inputChanges(before.inputSchema, after.inputSchema),
    routes,
  };
}
