import { z } from 'zod';

export const Location = z
  .object({
    checkout: z.string().describe('The id of an entry in `checkouts`.'),
    file: z.string().describe('From the repository root, with forward slashes.'),
    line: z.int().positive().describe("For a call, the line where the callee's name stands."),
  })
  .meta({ id: 'Location' });
export type Location = z.infer<typeof Location>;

export const locationKey = ({ checkout, file, line }: Location): string => `${checkout}:${file}:${line}`;

/** Source order, the same in every locale. */
export function compareLocations(a: Location, b: Location): number {
  const [first, second] = [`${a.checkout}:${a.file}`, `${b.checkout}:${b.file}`];
  return Number(first > second) - Number(first < second) || a.line - b.line;
}
