import type { Finding, RuleSummary } from '../model/finding.ts';
import { arrivalsOf } from '../summary/arrivals.ts';
import { groupBy } from '../summary/collections.ts';
import { likeliestFirst } from '../summary/gap-order.ts';
import { unpresumedVisits } from '../summary/presumptions.ts';
import { visitAll } from '../summary/visits.ts';
import { approvalOutsideChat } from './checks/approval-outside-chat.ts';
import { blocksOnUi } from './checks/blocks-on-ui.ts';
import { cancellationNotForwarded } from './checks/cancellation-not-forwarded.ts';
import { droppedOutcome } from './checks/dropped-outcome.ts';
import { endlessWait } from './checks/endless-wait.ts';
import { failureAsCancellation } from './checks/failure-as-cancellation.ts';
import { failureAsResult } from './checks/failure-as-result.ts';
import { ignoredExitCode } from './checks/ignored-exit-code.ts';
import { invalidSchema } from './checks/invalid-schema.ts';
import { pathAsUri } from './checks/path-as-uri.ts';
import { promiseAsCondition } from './checks/promise-as-condition.ts';
import { swallowedError } from './checks/swallowed-error.ts';
import { unapprovedChange } from './checks/unapproved-change.ts';
import { uncheckedTimeout } from './checks/unchecked-timeout.ts';
import { uncontributedTool } from './checks/uncontributed-tool.ts';
import { undeclaredInput } from './checks/undeclared-input.ts';
import { unknownCommand } from './checks/unknown-command.ts';
import { unknownTool } from './checks/unknown-tool.ts';
import { unregisteredTool } from './checks/unregistered-tool.ts';
import { unusedInput } from './checks/unused-input.ts';
import { mergeSightings, rankOf, tellApart } from './merge.ts';
import type { Defect, GapInput, Rule, Sighting, TracedRoute } from './rule.ts';
import { doubted, doubtsAbout, isRough } from './support/doubts.ts';

/** Among findings of one severity, those of an earlier rule come first. */
const RULES: Rule[] = [
  invalidSchema,
  blocksOnUi,
  approvalOutsideChat,
  endlessWait,
  unapprovedChange,
  ignoredExitCode,
  droppedOutcome,
  pathAsUri,
  failureAsCancellation,
  swallowedError,
  failureAsResult,
  unknownTool,
  unknownCommand,
  unregisteredTool,
  uncontributedTool,
  unusedInput,
  cancellationNotForwarded,
  promiseAsCondition,
  uncheckedTimeout,
  undeclaredInput,
];

export const ruleSummaries: RuleSummary[] = RULES.map(({ name, summary, advice }) => ({ name, summary, advice }));

export function findGaps(input: GapInput): Finding[] {
  const sightings = new Map<Rule, Sighting[]>(RULES.map((rule) => [rule, rule.inMap?.(input) ?? []]));
  // Routes are taken one at a time, because what a large one leads to is too much to keep.
  for (const tool of input.tools) {
    for (const alike of groupBy(tool.routes, ({ flow }) => flow)) {
      const [route] = alike;
      const root = route.flow === null ? undefined : input.flows[route.flow];
      if (!root) continue;
      const states = alike.map(({ state }) => state);
      const visits = visitAll(input.flows, root);
      const traced = { ...input, tool, route, root, visits, arrivals: arrivalsOf(input.flows, visits) };
      for (const [rule, found] of sightings) {
        found.push(...(rule.inRoute?.(traced) ?? []).map((defect) => sightingOf(traced, defect, states)));
      }
    }
  }
  const findings = [...sightings].flatMap(([rule, found]) => tellApart(mergeSightings(rule.name, found, input)));
  return worstFirst(likeliestFirst(findings, input.tools));
}

function sightingOf({ tool, route, visits }: TracedRoute, found: Defect, states: string[]): Sighting {
  const { visit, isByAbsence, ...defect } = found;
  const doubts = visit
    ? doubtsAbout({
        depth: visit.depth,
        isRough: isRough(route),
        isPresumed: !unpresumedVisits(visits).has(visit),
        isByAbsence,
      })
    : [];
  return { ...doubted(defect, doubts), tool: tool.name, states };
}

/** The one order of gaps: by severity, then by rule, with the accepted last. Equals keep their order, which `findGaps` gives likeliest first. */
export function worstFirst(findings: Finding[]): Finding[] {
  const order = ({ rule }: Finding) => RULES.findIndex(({ name }) => name === rule) + 1 || RULES.length + 1;
  return findings.toSorted(
    (a, b) => Number(!!a.accepted) - Number(!!b.accepted) || rankOf(a) - rankOf(b) || order(a) - order(b),
  );
}
