import { posix } from 'node:path';
import { roleTitle } from '../diagram/assemble.ts';
import { CURATED, describeEffect, gapTitle, isTitledByProfile, type Labels } from '../diagram/wording.ts';
import { distinct, knownText, listed } from '../diagram/words.ts';
import type { Finding } from '../model/finding.ts';
import { fileAndLine, permalink } from '../model/links.ts';
import { type Location, locationKey } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import type { Evidence, Prose } from '../model/narrative.ts';
import type { Effect } from '../model/route.ts';
import { scenariosOf } from '../model/scenarios.ts';
import { groupBy, uniqueBy } from '../summary/collections.ts';
import { code, type Inline, joined, link, strong, withCode } from './markdown.ts';
import { noteAnchor, PAGES, type PageIndex } from './page-index.ts';

/** A prompt with no words of its own goes by the function that shows it, or that causes VS Code to. */
export function promptName(prompt: Effect, length?: number): Inline {
  const { label, byHost, symbol, pathSymbols } = prompt;
  const showing = byHost ? symbol : (pathSymbols.at(-1) ?? symbol);
  return [describeEffect(prompt, length), !knownText(label) && [' in ', code(showing)]];
}

/** Words and links things for one page, since a link is relative to the page that holds it. */
export class Page {
  readonly map: ToolMap;
  readonly labels: Labels;

  constructor(
    readonly pageIndex: PageIndex,
    readonly path: string,
    private readonly hasOwnTemplates: boolean,
  ) {
    this.map = pageIndex.map;
    this.labels = pageIndex.map.narrative?.labels ?? [];
  }

  /** Values that only a user's copy of an earlier template can ask for. They are not worked out otherwise. */
  former(values: () => object): object {
    return this.hasOwnTemplates ? values() : {};
  }

  url(target: string): string {
    if (target.startsWith(`${this.path}#`)) return target.slice(this.path.length);
    return posix.relative(posix.dirname(`/${this.path}`), `/${target}`);
  }

  link(target: string | undefined, content: Inline): Inline {
    return target && target !== this.path ? link(this.url(target), content) : content;
  }

  source(at: Location | null | undefined): Inline {
    if (!at) return undefined;
    const url = permalink(this.map.checkouts, at);
    return url ? link(url, `${posix.basename(at.file)}:${at.line}`) : code(fileAndLine(at));
  }

  /** A place, with its whole path. */
  module(at: Location): Inline {
    const url = permalink(this.map.checkouts, at);
    return url ? link(url, code(at.file)) : this.source(at);
  }

  sources(places: Location[]): Inline[] {
    return [...new Map(places.map((at) => [locationKey(at), at])).values()].map((at) => this.source(at));
  }

  /** Words that lead to their line of source, or are followed by it. */
  sourced(content: Inline, at: Location | null | undefined): Inline {
    if (!at) return content;
    const url = permalink(this.map.checkouts, at);
    return url ? link(url, content) : [content, ' (', this.source(at), ')'];
  }

  tool(name: string): Inline {
    return this.link(this.pageIndex.tools.get(name), code(name));
  }

  scenarioTitle(id: string): string {
    return scenariosOf(this.map).find((each) => each.id === id)?.title ?? id;
  }

  scenario(id: string): Inline {
    return this.link(this.pageIndex.scenarios.get(id), this.scenarioTitle(id));
  }

  gap(id: string): Inline {
    const gap = this.pageIndex.gaps.get(id);
    return gap && this.link(gap.path, gap.number);
  }

  /** Links to some gaps, worst first. */
  gaps(ids: string[]): Inline {
    return joined([...this.pageIndex.gaps.keys()].filter((id) => ids.includes(id)).map((id) => this.gap(id)));
  }

  titledGap(id: string): Inline {
    const finding = this.pageIndex.gaps.get(id)?.finding;
    if (!finding) return undefined;
    const marks = [isTitledByProfile(finding) && ` ${CURATED}`, finding.stale.length > 0 && [' ', strong('⚠ Stale')]];
    return [this.gap(id), ' ', withCode(gapTitle(finding)), marks];
  }

  role(role: string): string {
    return roleTitle(this.map, role);
  }

  stateTitles(ids: string[], separator?: string): string {
    const known = [...this.map.states, ...this.map.variants];
    const titles = ids.map((id) => known.find((state) => state.id === id)?.title ?? id);
    return separator ? titles.join(separator) : listed(titles);
  }

  /** In which states something holds. With one state there is nothing to say. */
  states(ids: string[]): string | undefined {
    const { states } = this.map;
    if (states.length < 2) return undefined;
    return states.every(({ id }) => ids.includes(id)) ? 'Every state' : this.stateTitles(distinct(ids));
  }

  /** A remark for a fact that holds only in some states. */
  onlyIn(ids: string[]): Inline {
    return this.map.states.some(({ id }) => !ids.includes(id)) && ` (${this.stateTitles(distinct(ids), ', ')})`;
  }

  /** Which tools get somewhere, and in which states if not in all. */
  reach(reach: Finding['reach']): Inline {
    return joined(
      groupBy(reach, ({ states }) => states.join()).map((same) => [
        same.length > 2 && same.length === this.map.tools.length
          ? 'every tool'
          : joined(same.map(({ tool }) => this.tool(tool))),
        this.onlyIn(same[0].states),
      ]),
      '; ',
    );
  }

  /** What a person sees of a prompt, which leads to its entry. */
  prompt(prompt: Effect, length?: number): Inline {
    return this.link(this.pageIndex.prompts.get(prompt.id)?.path, promptName(prompt, length));
  }

  /** A profile's text, with its evidence and, where some of that is gone, a warning. */
  prose(prose: Prose | undefined): Inline {
    if (!prose) return undefined;
    // A pointer to a name resolves to each place that reads it, and one of them is evidence enough.
    const cited = uniqueBy(prose.evidence, (each) => (each.kind === 'code' ? each.label : each));
    const evidence = joined(cited.map((each) => this.evidence(each)));
    return [withCode(prose.text), prose.evidence.length > 0 && [' (', evidence, ')'], this.staleMark(prose.stale)];
  }

  /** A reason that the first page lists is a link to it, since many texts can be stale for one reason. */
  staleMark(reasons: string[]): Inline {
    const cited = reasons.map((reason) => {
      const index = this.map.problems.findIndex(
        ({ kind, message }) => kind === 'stale' && message.endsWith(`: ${reason}.`),
      );
      return index < 0 ? withCode(reason) : this.link(`${PAGES.index}#${noteAnchor(index)}`, `note ${index + 1}`);
    });
    return reasons.length > 0 && [' ', strong('⚠ Stale:'), ' ', joined(cited, '; ')];
  }

  private evidence(evidence: Evidence): Inline {
    switch (evidence.kind) {
      case 'code':
        return permalink(this.map.checkouts, evidence.at)
          ? this.sourced(code(evidence.label), evidence.at)
          : this.source(evidence.at);
      case 'finding':
        return this.gap(evidence.id);
      case 'scenario':
        return this.scenario(evidence.id);
      case 'tool':
        return this.tool(evidence.name);
      case 'link':
        return link(evidence.url, evidence.label);
    }
  }
}
