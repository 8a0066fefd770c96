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
