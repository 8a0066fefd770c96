import { messagesOf, type Sequence } from '../diagram/sequence.ts';
import { CURATED, citedGaps, describeEffect, tagOf } from '../diagram/wording.ts';
import { capitalise, distinct, listed } from '../diagram/words.ts';
import type { Finding } from '../model/finding.ts';
import { type IdealFlow, type Narrative, Stage } from '../model/narrative.ts';
import { isBlockingPrompt } from '../model/route.ts';
import type { Tool } from '../model/tool.ts';
import { groupBy } from '../summary/collections.ts';
import { type Inline, inline, joined, lines, strong, table, withCode } from './markdown.ts';
import type { Page } from './page.ts';
import { whenOf } from './pages/waits.ts';

// Values that the bundled templates no longer use, but copies of a past release's do. A name keeps its type and its
// meaning, so a value of another shape takes a new name. Views add these through `Page.former`.

/** Longer tables start closed. */
const OPEN_ROWS = 12;

export function formerDiagram(page: Page, sequence: Sequence): object {
  const messages = messagesOf(sequence.items);
  const rows = messages.map((message) => {
    const { number, text, labelled, at } = message;
    const tag = message.waits && tagOf(message);
    return [String(number), [tag && [strong(tag), ' '], text, labelled && ` ${CURATED}`], page.source(at)];
  });
  return {
    parts: messages.flatMap(({ number, folded }) => {
      const path = folded && page.pageIndex.parts.get(folded);
      return path ? inline(`Step ${number} in detail: `, page.link(path, folded.title)) : [];
    }),
    gaps: page.map.findings.flatMap(({ id }) => {
      const numbers = messages.filter(({ findings }) => findings.includes(id)).map(({ number }) => String(number));
      if (numbers.length === 0) return [];
      return inline(`${numbers.length > 1 ? 'Steps' : 'Step'} ${listed(numbers)}: `, page.titledGap(id));
    }),
    moreGaps: '',
    steps: messages.some(({ at }) => at) ? table(['', 'Step', 'Source'], rows) : '',
  };
}

export const formerListing = (header: string[], rows: Inline[][], count: number): object => ({
  count,
  table: table(header, rows),
  isLong: rows.length > OPEN_ROWS,
});

/** Every prompt of a tool, for a `listing` of either release. */
export function formerPrompts(page: Page, { routes }: Tool): object | undefined {
  const seen = routes.flatMap(({ state, effects }) =>
    effects.filter(isBlockingPrompt).map((prompt) => ({ prompt, state })),
  );
  const rows = groupBy(seen, ({ prompt }) => `${prompt.id} ${whenOf(page, prompt)}`).map((same) => {
    const { prompt } = same[0];
    return [
      [page.prompt(prompt), prompt.stage === 'prepare' && ', before approval'],
      [prompt.afterPrompt && 'after another prompt; ', withCode(whenOf(page, prompt))],
      page.states(same.map(({ state }) => state)),
      page.source(prompt.location),
    ];
  });
  if (rows.length === 0) return undefined;
  return {
    ...formerListing(['A person sees', 'When', 'State', 'Source'], rows, rows.length),
    items: rows.map((row) => inline(joined(row, ' · '))),
    omitted: 0,
  };
}

export const formerGapOverview = (page: Page): string =>
  table(
    ['Gap', 'Severity', 'State'],
    page.map.findings.map(({ id, severity, reach }) => [
      page.titledGap(id),
      capitalise(severity),
      page.states(reach.flatMap(({ states }) => states)),
    ]),
  );

export const formerGap = (page: Page, { severity, extension, prompts }: Finding): object => ({
  severity: capitalise(severity),
  extension: inline(page.map.extensions.length > 1 && page.role(extension)),
  prompts: distinct(prompts).flatMap((id) => {
    const prompt = page.pageIndex.prompts.get(id)?.witness;
    return prompt ? inline(page.sourced(describeEffect(prompt), prompt.location)) : [];
  }),
});

/** How today's flow and the ideal ones end, side by side. */
export function formerComparison(today: Sequence, ideals: { title: string; sequence: Sequence }[]): string {
  if (ideals.length === 0) return '';
  const cells = (part: 'told' | 'happened'): Inline[] =>
    [today, ...ideals.map(({ sequence }) => sequence)].map(({ ending }) => lines(ending?.[part] ?? []));
  return table(
    ['', 'Today', ...ideals.map(({ title }) => title)],
    [
      ['The agent is told', ...cells('told')],
      ['What happened', ...cells('happened')],
    ],
  );
}

/** Who owns each stage of an ideal flow, by owner. */
export function formerOwners(page: Page, flow: IdealFlow | undefined): string {
  const owned = Stage.options.flatMap((stage) => (flow?.owners[stage] ? { stage, owner: flow.owners[stage] } : []));
  const owners = groupBy(owned, ({ owner }) => owner).map((same) => [
    strong(page.role(same[0].owner)),
    ` for ${listed(same.map(({ stage }) => stage))}`,
  ]);
  return inline(joined(owners, '; '));
}

export function formerShapeMatrix(page: Page, { shapes }: NonNullable<Narrative['proposal']>): string {
  const closedBy = shapes.map(({ closes }) => closes.flatMap(citedGaps));
  const closable = page.map.findings.filter(({ id }) => closedBy.some((ids) => ids.includes(id)));
  return table(
    ['Gap', ...shapes.map(({ name }) => withCode(name))],
    closable.map(({ id }) => [page.titledGap(id), ...closedBy.map((ids) => (ids.includes(id) ? 'Closes' : '–'))]),
  );
}
