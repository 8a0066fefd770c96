import { closest } from 'fastest-levenshtein';
import type { z } from 'zod';
import type { Mistake, Path } from './yaml-file.ts';

/** Zod's issues, each at the deepest place that it is about. */
export function schemaMistakes(issues: z.core.$ZodIssue[], base: Path = []): Mistake[] {
  return issues.flatMap((issue): Mistake[] => {
    const path = [...base, ...issue.path];
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({ path: [...path, key], message: `Unknown key \`${key}\`` }));
    }
    if (issue.code === 'invalid_key') return schemaMistakes(issue.issues, path);
    if (issue.code === 'invalid_union') {
      const [meant, another] = issue.errors.filter((branch) => !branch.some(isWrongShape));
      if (meant && !another) return schemaMistakes(meant, path);
    }
    const isMissing = issue.code !== 'custom' && issue.input === undefined;
    return [{ path, message: isMissing ? `\`${String(path.at(-1))}\` is missing` : issue.message }];
  });
}

const isWrongShape = (issue: z.core.$ZodIssue): boolean => issue.code === 'invalid_type' && issue.path.length === 0;

/** A mistake, unless the name is one of those known. */
export function unknownName(path: Path, name: string, kind: string, known: string[]): Mistake[] {
  if (known.includes(name)) return [];
  return [{ path, message: `There is no ${kind} \`${name}\`. ${advice(name, known)}` }];
}

const MAX_LISTED = 8;

function advice(name: string, known: string[]): string {
  if (known.length > MAX_LISTED) return `The nearest is \`${closest(name, known)}\``;
  return known.length > 0 ? `Use one of ${known.join(', ')}` : 'Define it first';
}
