import { describeEffect } from '../../diagram/wording.ts';
import { count, listed } from '../../diagram/words.ts';
import type { ToolMap } from '../../model/map.ts';
import type { Route } from '../../model/route.ts';
import { placesToFix } from '../../report/facts.ts';
import { place } from '../places.ts';

const REMAINING_NAMED = 3;

/** A line for each place to fix, as far as there is room, and one for the prompts that would remain. */
export function fixLines({ checkouts }: ToolMap, route: Route, room: number): string[] {
  const all = placesToFix(route);
  if (all.fixes.length === 0) return [];
  const isWhole = all.fixes.length <= room && all.remaining.length === 0;
  const fixes = all.fixes.slice(0, isWhole ? room : Math.max(room - 1, 1));
  const remaining = [...all.fixes.slice(fixes.length).flatMap(({ prompts }) => prompts), ...all.remaining];
  const lines = fixes.map(({ sites, prompts }, index) => {
    const calls = listed(sites.map(({ at, calls: callee }) => `${callee} at ${place(checkouts, at)}`));
    return `${index === 0 ? 'Fix' : 'Then'} ${calls}: closes ${count(prompts.length, 'prompt')}`;
  });
  const left = listed(
    remaining.map((prompt) => describeEffect(prompt)),
    REMAINING_NAMED,
  );
  return left ? [...lines, `Still open: ${left}`] : lines;
}
