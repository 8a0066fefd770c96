import { count, distinct, listed } from '../../diagram/words.ts';
import type { Finding } from '../../model/finding.ts';
import type { ToolMap } from '../../model/map.ts';
import { type Inline, inline, joined, strong } from '../../report/markdown.ts';
import { groupBy } from '../../summary/collections.ts';
import { code, type Item, type Linker, line, linkerFor, list, revision } from '../phrases.ts';
import type { Reach } from '../reach.ts';
import { describeManifestChange, describeRouteChange, describeSchemaChange, type Links } from './describe.ts';
import { diffMaps, type MapDiff, type ToolDiff } from './diff-maps.ts';
import type { StateChange } from './route-changes.ts';
import type { ScenarioChange } from './scenario-changes.ts';

/** What changed for the callers of the tools between two maps, as Markdown for a pull request. */
export function diffMarkdown(before: ToolMap, after: ToolMap): string {
  const diff = diffMaps(before, after);
  const links = { lost: linkerFor(before.checkouts), gained: linkerFor(after.checkouts) };
  return [
    '## Changes to the agent tools\n',
    `${inline(headline(diff))}\n`,
    list(scope(diff).map((text) => ({ text }))),
    ...diff.tools.flatMap((tool) => toolSection(tool, diff.states.shared, links)),
    ...section('Scenarios', diff.scenarios.map(scenarioItem)),
    ...findingSections(diff, links),
  ]
    .filter(Boolean)
    .join('\n');
}

function headline({ tools, scenarios, findings, states }: MapDiff): Inline {
  const waiting = tools.filter(({ routes }) => routes.some(isNewWait)).map(({ name }) => code(name));
  const doubtful = tools.filter(({ routes }) => routes.some(isNewDoubt)).map(({ name }) => code(name));
  const breaking = tools.filter(breaksCallers).map(({ name }) => code(name));
  const tally = [
    ...(['added', 'removed', 'changed'] as const).map(
      (change) => [tools.filter((tool) => tool.change === change).length, 'tool', change] as const,
    ),
    [distinct(scenarios.map(({ title }) => title)).length, 'scenario', 'changed'] as const,
    [findings.added.length, 'finding', 'new'] as const,
    [findings.fixed.length, 'finding', 'fixed'] as const,
    [findings.wider.length, 'finding', 'reached from more places'] as const,
    [findings.narrower.length, 'finding', 'reached from fewer places'] as const,
  ].flatMap(([number, noun, what]) => (number > 0 ? `${count(number, noun)} ${what}` : []));
  const isComparable = states.shared.length > 0;
  if (tally.length === 0 && isComparable)
    return 'No change to tools, inputs, prompts, calls, approvals, results, errors or findings.';
  return joined(
    [
      !isComparable && [strong('The maps share no state,'), ' so no route was compared. Make both with one profile.'],
      waiting.length > 0 && line`${strong('New waits on a person')} in ${joined(waiting)}.`,
      doubtful.length > 0 && line`${strong('No longer proved quiet:')} ${joined(doubtful)}.`,
      breaking.length > 0 && line`${strong('Breaks callers')} of ${joined(breaking)}.`,
      tally.length > 0 && `${tally.join(', ')}.`,
    ],
    ' ',
  );
}

const isNewWait = (change: StateChange): boolean =>
  (change.kind === 'wait' || (change.kind === 'prompt' && change.change === 'gained')) &&
  change.effect.wait === 'blocks';

const isNewDoubt = (change: StateChange): boolean =>
  change.kind === 'verdict' && change.before === 'never-waits' && change.after === 'not-known';

const breaksCallers = ({ change, inputs }: ToolDiff): boolean =>
  change === 'removed' || inputs.some(({ breaking }) => breaking);

/** What was compared, and what could not be. */
function scope({ checkouts: { before, after }, extensions, states, staleScenarios }: MapDiff): Inline[] {
  const commits = after.flatMap((checkout, index) => {
    const old =
      before.find(({ id }) => id === checkout.id) ?? (before.length === after.length ? before[index] : undefined);
    if (!checkout.commit && !old?.commit) return [];
    const isSame = !old || (old.commit === checkout.commit && old.dirty === checkout.dirty);
    return [line`${code(checkout.id)} ${isSame ? 'at' : line`from ${revision(old)} to`} ${revision(checkout)}`];
  });
  const only = (what: string, names: string[]) => (names.length > 0 ? [line`${what}: ${joined(names.map(code))}`] : []);
  return [
    ...commits,
    ...only('Extensions only in the old map', extensions.removed),
    ...only('Extensions only in the new map', extensions.added),
    ...only('States not compared, as only the old map has them', states.removed),
    ...only('States not compared, as only the new map has them', states.added),
    ...only('Scenarios not compared, as their assumptions point at code that one commit lacks', staleScenarios),
  ];
}

function toolSection(tool: ToolDiff, states: string[], links: Links): string[] {
  const { name, change, extension, movedFrom } = tool;
  const facts = [
    ...(change === 'added' ? [line`Added to ${code(extension)}.`] : []),
    ...(change === 'removed' ? [line`${strong('Breaks callers:')} Removed from ${code(extension)}.`] : []),
    ...(movedFrom ? [line`Moved from ${code(movedFrom)} to ${code(extension)}.`] : []),
    ...tool.manifest.map(describeManifestChange),
    ...tool.inputs.map(describeSchemaChange),
  ];
  const byStates = groupBy(tool.routes, (route) => route.states.join())
    .sort((a, b) => b[0].states.length - a[0].states.length)
    .flatMap((group): Item[] => {
      const below = group.map((route) => ({ text: describeRouteChange(route, name, links) }));
      const isOnlyState = states.length === 1 && group[0].states.join() === states[0];
      return isOnlyState ? below : [{ text: line`${inStates(group[0].states)}:`, below }];
    });
  return [`### ${inline(code(name))}\n`, list([...facts.map((text) => ({ text })), ...byStates])];
}

const inStates = (states: string[]): Inline =>
  line`In ${states.length > 1 ? 'states' : 'state'} ${listed(states.map((state) => `\`${state}\``))}`;

const section = (title: string, items: Item[]): string[] => (items.length > 0 ? [`### ${title}\n`, list(items)] : []);

const scenarioItem = ({ title, tool, states, change, unfit }: ScenarioChange): Item => ({
  text: line`${title} (${states.join(', ')}): ${code(tool)} ${strong(`${change}.`)}`,
  below: unfit.map((side) => ({ text: `The ${side} commit does not bear out all that the profile says of it.` })),
});

function findingSections({ findings }: MapDiff, links: Links): string[] {
  const item = (finding: Finding, link: Linker, below: Inline[]): Item => {
    const {
      severity,
      title,
      rule,
      locations: [at],
    } = finding;
    return {
      text: line`${title} (${code(rule)}, ${severity})${at ? line`, ${link(at)}` : ''}`,
      below: below.map((text) => ({ text })),
    };
  };
  return [
    ...section(
      'New findings',
      findings.added.map((finding) =>
        item(finding, links.gained, [line`${finding.experience}`, ...reached('In', finding.reach)]),
      ),
    ),
    ...section(
      'Findings reached from more places',
      findings.wider.map(({ finding, reach }) => item(finding, links.gained, reached('Now also in', reach))),
    ),
    ...section(
      'Fixed findings',
      findings.fixed.map((finding) => item(finding, links.lost, [])),
    ),
    ...section(
      'Findings reached from fewer places',
      findings.narrower.map(({ finding, reach }) => item(finding, links.lost, reached('No longer in', reach))),
    ),
  ];
}

function reached(lead: string, reach: Reach): Inline[] {
  const tools = reach.map(({ tool, states }) => line`${code(tool)} (${states.join(', ')})`);
  return tools.length > 0 ? [line`${lead} ${joined(tools)}.`] : [];
}
