import { slug } from 'github-slugger';
import { foldedParts } from '../diagram/build.ts';
import { fileNamer } from '../diagram/file-names.ts';
import { codesFor, gapCode } from '../diagram/gap-codes.ts';
import type { Diagrams, Sequence } from '../diagram/sequence.ts';
import { oneLine } from '../diagram/words.ts';
import type { Finding } from '../model/finding.ts';
import type { ToolMap } from '../model/map.ts';
import { type Effect, isBlockingPrompt, type Route } from '../model/route.ts';
import { scenariosOf } from '../model/scenarios.ts';
import { groupBy } from '../summary/collections.ts';
import { plainest } from '../summary/gap-order.ts';

export const PAGES = {
  index: 'README.md',
  gaps: 'gaps.md',
  prompts: 'prompts.md',
  ownership: 'ownership.md',
  proposal: 'proposal.md',
  questions: 'questions.md',
};

export interface Gap {
  finding: Finding;
  number: string;
  path: string;
}

/** A prompt, with the one of its witnesses that its entry shows. */
export interface PromptEntry {
  code: string;
  path: string;
  witness: Effect;
  tool: string;
  route: Route;
  reach: Finding['reach'];
}

/** A map, its diagrams, and where on the pages each thing is. */
export interface PageIndex {
  map: ToolMap;
  diagrams: Diagrams;
  tools: Map<string, string>;
  scenarios: Map<string, string>;
  parts: Map<Sequence, string>;
  gaps: Map<string, Gap>;
  prompts: Map<string, PromptEntry>;
  pictures: string[];
}

/** The address of a heading, as GitHub derives it. Backticks mark code and are not part of its text. */
export const anchorOf = (heading: string): string => `#${slug(oneLine(heading))}`;

/** The name of the place on the first page where one of the map's problems is listed. */
export const noteAnchor = (index: number): string => `note-${index + 1}`;

function paths(folder: string, names: string[]): Map<string, string> {
  const name = fileNamer();
  return new Map(names.map((each) => [each, `${folder}/${name(each)}.md`]));
}

/** In the order of the gaps that cover them. */
function promptEntries({ tools, findings }: ToolMap): Map<string, PromptEntry> {
  const seen = tools.flatMap(({ name: tool, routes }) =>
    routes.flatMap((route) => route.effects.filter(isBlockingPrompt).map((witness) => ({ tool, route, witness }))),
  );
  const order = findings.flatMap(({ prompts }) => prompts);
  const groups = groupBy(seen, ({ witness }) => witness.id).sort(
    ([a], [b]) => order.indexOf(a.witness.id) - order.indexOf(b.witness.id),
  );
  const codes = codesFor(
    'P',
    groups.map(([{ witness }]) => witness.id),
  );
  return new Map(
    groups.map((same) => {
      const shown = plainest(same.map(({ witness }) => witness));
      const sighting = same.find(({ witness }) => witness === shown) ?? same[0];
      const code = codes.get(sighting.witness.id) ?? '';
      const reach = groupBy(same, ({ tool }) => tool).map((own) => ({
        tool: own[0].tool,
        states: own.map(({ route }) => route.state),
      }));
      return [sighting.witness.id, { ...sighting, code, path: `${PAGES.prompts}#${code.toLowerCase()}`, reach }];
    }),
  );
}

export function pageIndexOf(map: ToolMap, diagrams: Diagrams, pictures: string[]): PageIndex {
  const gaps = map.findings.map((finding): [string, Gap] => {
    const number = gapCode(map, finding.id);
    return [finding.id, { finding, number, path: `${PAGES.gaps}#${number.toLowerCase()}` }];
  });
  return {
    map,
    diagrams,
    pictures,
    tools: paths(
      'tools',
      map.tools.map(({ name }) => name),
    ),
    scenarios: paths(
      'scenarios',
      scenariosOf(map).map(({ id }) => id),
    ),
    parts: new Map(foldedParts(diagrams).map((part) => [part, `steps/${part.id}.md`])),
    gaps: new Map(gaps),
    prompts: promptEntries(map),
  };
}
