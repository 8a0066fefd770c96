import type { Fact, PageData, PageFinding, PageRoute } from '../page-data.ts';

export const stateTitle = ({ states }: PageData, id: string): string =>
  states.find((state) => state.id === id)?.title ?? id;

export const roleTitle = ({ roles }: PageData, id: string): string => roles.get(id) ?? id;

export const findingsWithIds = ({ findings }: PageData, ids: string[]): PageFinding[] =>
  findings.filter(({ id }) => ids.includes(id));

export const reaches = ({ reach }: PageFinding, tool?: string, state?: string): boolean =>
  (!tool && !state) || reach.some((each) => (!tool || each.tool === tool) && (!state || each.states.includes(state)));

export const blockingFacts = ({ facts }: PageRoute, kind: Fact['kind']): Fact[] =>
  facts.filter((fact) => fact.kind === kind && fact.blocks);
