import { propertiesIn } from '../../model/input-schema.ts';
import type { InputPart, Origin } from './value.ts';

export function inputPart(path: string, schema?: unknown): InputPart {
  const record = propertiesIn(schema);
  return { key: record ? `${path}{}` : path, path, record };
}

/** The origin of a value that depends on two. The first explains tests, and neither loses its part of the input. */
export function bothOrigins(a: Origin | undefined, b: Origin | undefined): Origin | undefined {
  if (!a || !b || a === b) return a ?? b;
  const main = a.about === 'other' && b.about !== 'other' ? b : a;
  const part = a.part ?? b.part;
  return main.part === part ? main : { ...main, part };
}

export const originKey = ({ about, input, part }: Origin): string => (input ?? about) + (part?.key ?? '');
