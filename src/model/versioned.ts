import type { z } from 'zod';
import { InputError } from './input-error.ts';

interface Format {
  /** What messages call this file. */
  name: string;
  kind: string;
  version: number;
  /** The next step, where the file is damaged. */
  remedy: string;
}

/** Reads JSON that carries a `formatVersion`, and says why where it cannot. */
export function parseVersioned<T>(text: string, schema: z.ZodType<T>, format: Format): T {
  const { name, kind, version, remedy } = format;
  const json = parseJson(text, format);
  const found = (json as { formatVersion?: unknown } | null)?.formatVersion;
  if (typeof found !== 'number') {
    throw new InputError(`${name} is not a toolflow ${kind}: it has no "formatVersion". ${remedy}`);
  }
  if (found > version) {
    throw new InputError(
      `${name} is in a newer format (version ${found}) than this toolflow reads (version ${version}). Upgrade toolflow.`,
    );
  }
  const [issue] = schema.safeParse(json).error?.issues ?? [];
  if (issue) {
    const where = issue.path.length > 0 ? `at ${issue.path.join('.')}, ` : '';
    const flaw = issue.message.replace(/^./, (first) => first.toLowerCase());
    throw new InputError(`${name} is not a valid ${kind}: ${where}${flaw}. ${remedy}`);
  }
  // Not the validator's copy, which orders keys differently: what was saved gives the same bytes as what is fresh.
  return json as T;
}

function parseJson(text: string, { name, remedy }: Format): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const stopsAt = Number(/position (\d+)/.exec(message)?.[1]);
    const isCutOff = /end of JSON input/.test(message) || stopsAt >= text.trimEnd().length;
    const cause = isCutOff ? 'is cut off: it ends too early' : `is not valid JSON (${message})`;
    throw new InputError(`${name} ${cause}. ${remedy}`);
  }
}
