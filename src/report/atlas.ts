import { slug } from 'github-slugger';
import { foldedParts } from '../diagram/build.ts';
import { fileNamer } from '../diagram/file-names.ts';
import { gapCode } from '../diagram/gap-codes.ts';
import type { Diagrams, Sequence } from '../diagram/sequence.ts';
import { gapTitle } from '../diagram/wording.ts';
import { oneLine } from '../diagram/words.ts';
import type { Finding } from '../model/finding.ts';
import type { ToolMap } from '../model/map.ts';

export const PAGES = {
  index: 'README.md',
  gaps: 'gaps.md',
  ownership: 'ownership.md',
  proposal: 'proposal.md',
  questions: 'questions.md',
};

export interface Gap {
  finding: Finding;
  number: string;
  path: string;
}

/** A map, its diagrams, and where on the pages each thing is. */
export interface Atlas {
  map: ToolMap;
  diagrams: Diagrams;
  tools: Map<string, string>;
  scenarios: Map<string, string>;
  parts: Map<Sequence, string>;
  gaps: Map<string, Gap>;
  pictures: string[];
}

/** The address of a heading, as GitHub derives it. Backticks mark code and are not part of its text. */
export const anchorOf = (heading: string): string => `#${slug(oneLine(heading))}`;

function paths(folder: string, names: string[]): Map<string, string> {
  const name = fileNamer();
  return new Map(names.map((each) => [each, `${folder}/${name(each)}.md`]));
}

export function atlasOf(map: ToolMap, diagrams: Diagrams, pictures: string[]): Atlas {
  const gaps = map.findings.map((finding): [string, Gap] => {
    const number = gapCode(map, finding.id);
    return [finding.id, { finding, number, path: PAGES.gaps + anchorOf(`${number}. ${gapTitle(finding)}`) }];
  });
  return {
    map,
    diagrams,
    pictures,
    tools: paths(
      'tools',
      map.tools.map(({ name }) => name),
    ),
    scenarios: paths('scenarios', map.narrative?.scenarios.map(({ id }) => id) ?? []),
    parts: new Map(foldedParts(diagrams).map((part) => [part, `steps/${part.id}.md`])),
    gaps: new Map(gaps),
  };
}
