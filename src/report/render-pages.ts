import type { Diagrams } from '../diagram/sequence.ts';
import type { ToolMap } from '../model/map.ts';
import { scenariosOf } from '../model/scenarios.ts';
import { brokenLinks } from './check-links.ts';
import { inline } from './markdown.ts';
import { Page } from './page.ts';
import { PAGES, pageIndexOf } from './page-index.ts';
import { ownershipView, proposalView, questionsView } from './pages/decisions.ts';
import { gapsView } from './pages/gaps.ts';
import { indexView, mapTitle } from './pages/index.ts';
import { promptsView } from './pages/prompts.ts';
import { scenarioView } from './pages/scenario.ts';
import { SEEN_PAGE, seenView } from './pages/seen.ts';
import { stepView } from './pages/step.ts';
import { toolView } from './pages/tool.ts';
import { screenshotFiles } from './sightings.ts';
import { loadTemplates } from './templates.ts';

export interface PageOptions {
  /** A folder of templates that replace the bundled ones of the same name. */
  templates?: string;
  /** The paths of the pictures that are written with the pages. */
  pictures?: string[];
  log?: (message: string) => void;
}

/** The Markdown pages of a map, by path. A page that would be empty is left out. */
export function renderPages(map: ToolMap, diagrams: Diagrams, options: PageOptions = {}): Map<string, string> {
  const render = loadTemplates(options.templates);
  const pageIndex = pageIndexOf(map, diagrams, options.pictures ?? []);
  const pages = new Map<string, string>();

  function add(path: string | undefined, template: string, viewOf: (page: Page) => object | undefined): void {
    if (!path) return;
    const page = new Page(pageIndex, path, options.templates !== undefined);
    const view = viewOf(page);
    const frame = { home: inline(page.link(PAGES.index, mapTitle(map))), index: page.url(PAGES.index) };
    if (view) pages.set(path, render(template, { ...frame, hasProfile: !!map.narrative, ...view }));
  }

  add(PAGES.gaps, 'gaps', gapsView);
  add(PAGES.prompts, 'prompts', promptsView);
  add(PAGES.questions, 'questions', questionsView);
  add(PAGES.ownership, 'ownership', ownershipView);
  add(PAGES.proposal, 'proposal', proposalView);
  add(SEEN_PAGE, 'seen', seenView);
  add(PAGES.index, 'index', (page) => indexView(page, new Set(pages.keys())));
  for (const tool of map.tools) add(pageIndex.tools.get(tool.name), 'tool', (page) => toolView(page, tool));
  for (const scenario of scenariosOf(map)) {
    add(pageIndex.scenarios.get(scenario.id), 'scenario', (page) => scenarioView(page, scenario));
  }
  for (const [part, path] of pageIndex.parts) add(path, 'step', (page) => stepView(page, part));

  // The tests check the links of the bundled templates. Parsing every page again would slow each run.
  if (options.templates !== undefined) {
    const others = [...pageIndex.pictures, ...screenshotFiles(map).map(([path]) => path), 'map.json', 'review.html'];
    for (const { page, url } of brokenLinks(pages, others)) {
      options.log?.(`warning: ${page} links to ${url}, which is not among the pages or their headings.`);
    }
  }
  return pages;
}
