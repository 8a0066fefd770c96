import { fileAndLine } from '../model/links.ts';
import type { Location } from '../model/location.ts';
import type { Checkout } from '../model/map.ts';
import type { PathStep } from './reach.ts';

/** `file:line` stands first and alone, so that a terminal opened in that checkout makes it a link. */
export const place = (checkouts: Checkout[], at: Location): string =>
  checkouts.length > 1 ? `${fileAndLine(at)} (${at.checkout})` : fileAndLine(at);

/** A checkout is named where the path enters it. */
export const pathLines = (checkouts: Checkout[], path: PathStep[]): string[] =>
  path.map(({ at, symbol }, index) => {
    const where = at.checkout === path[index - 1]?.at.checkout ? fileAndLine(at) : place(checkouts, at);
    return symbol ? `${where}  ${symbol}` : where;
  });

export const indent = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);

export const titled = (title: string, lines: string[]): string[] => (lines.length > 0 ? [title, ...indent(lines)] : []);
