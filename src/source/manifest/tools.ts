import { z } from 'zod';
import type { Location } from '../../model/location.ts';
import type { ToolManifest } from '../../model/tool.ts';
import type { JsonPath } from './json-file.ts';
import type { ManifestFile } from './read-manifest.ts';
import { toolSetsOf, visibilityOf } from './visibility.ts';

export type LocateInManifest = (...path: JsonPath) => Location;

const InputSchema = z.object({
  properties: z.record(z.string(), z.record(z.string(), z.unknown()).catch({})).catch({}),
  required: z.array(z.unknown()).catch([]),
});

export function describeTools({ id, manifest }: ManifestFile, locate: LocateInManifest): ToolManifest[] {
  return manifest.contributes.languageModelTools.map((entry, index) => {
    const at = (...path: JsonPath) => locate('contributes', 'languageModelTools', index, ...path);
    const { properties, required } = InputSchema.parse(entry.inputSchema ?? {});
    return {
      name: entry.name || `unnamed-${index + 1}`,
      extension: id,
      declaration: at('name'),
      displayName: entry.displayName,
      referenceName: entry.toolReferenceName,
      modelDescription: entry.modelDescription,
      userDescription: entry.userDescription,
      when: entry.when,
      ...visibilityOf(entry, manifest),
      tags: entry.tags,
      toolSets: toolSetsOf(entry, manifest),
      inputSchema: entry.inputSchema,
      inputs: Object.entries(properties).map(([name, schema]) => ({
        name,
        type: typeOf(schema),
        description: typeof schema.description === 'string' ? schema.description : undefined,
        required: required.includes(name),
        schemaDefault: schema.default,
        at: at('inputSchema', 'properties', name),
      })),
    };
  });
}

/** A JSON Schema as a short TypeScript type. */
function typeOf(schema: unknown): string {
  const { type, items, anyOf, oneOf, enum: values, ...rest } = (schema ?? {}) as Record<string, unknown>;
  const alternatives = anyOf ?? oneOf;
  if (Array.isArray(values)) return values.map((value) => JSON.stringify(value)).join(' | ');
  if ('const' in rest) return JSON.stringify(rest.const);
  if (Array.isArray(type)) return type.map((one) => typeOf({ type: one, items })).join(' | ');
  if (type === 'array') return `${typeOf(items).replace(/^.* \| .*$/s, '($&)')}[]`;
  if (typeof type === 'string') return type;
  return Array.isArray(alternatives) ? [...new Set(alternatives.map(typeOf))].join(' | ') : 'any';
}
