import { rmSync } from 'node:fs';
import type { ExtensionSource } from '../../src/source/extension-source.ts';
import { readSources } from '../../src/source/read-sources.ts';
import type { TraceRequest } from '../../src/trace/request.ts';
import { toolEntry, writeExtension } from './extension.ts';

/** The tool under test. */
export const TOOL = 'sample';

/** The extension `acme.NAME`, in memory. */
export interface SampleExtension {
  name: string;
  tools?: string[];
  manifest?: { contributes?: object; [field: string]: unknown };
  files: Record<string, string>;
}

export const INPUT_TYPE = 'interface Input { flag?: boolean; name?: string; items?: string[] }';
const inputSchema = {
  type: 'object',
  properties: {
    flag: { type: 'boolean' },
    name: { type: 'string' },
    items: { type: 'array', items: { type: 'string' } },
  },
};

export const DEFAULT_STATE = { id: 'default', settings: {}, extensions: {} };

export const writeSample = ({ name, tools = [], manifest, files }: SampleExtension) => {
  const languageModelTools = tools.map((tool) => toolEntry(tool, { inputSchema }));
  const contributes = { languageModelTools, ...manifest?.contributes };
  return writeExtension({ manifest: { name, ...manifest, contributes }, files });
};

/** Writes the extensions to disk, and reads and traces them as `map` does. */
export async function traceSamples(
  samples: SampleExtension[],
  request: (extensions: ExtensionSource[]) => Partial<TraceRequest> = () => ({}),
) {
  const { traceTools } = await import('../../src/trace/trace-tools.ts');
  const folders = samples.map(writeSample);
  try {
    const { extensions } = await readSources(folders);
    const defaults = { states: [DEFAULT_STATE], variants: [], scenarios: [], watched: [] };
    return traceTools(extensions, { ...defaults, ...request(extensions) });
  } finally {
    for (const folder of folders) rmSync(folder, { recursive: true });
  }
}
