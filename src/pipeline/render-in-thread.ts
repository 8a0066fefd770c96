import { MORE_MEMORY } from '../model/input-error.ts';
import { inThread } from './in-thread.ts';
import type { RenderOptions } from './render-map.ts';
import { type Output, writeOutput } from './write-output.ts';

export interface Job {
  path: string;
  folder: string;
  options: Omit<RenderOptions, 'log'>;
}

const RENDERING = {
  module: 'render-thread',
  outOfMemory: `Rendering ran out of memory. Allow more with ${MORE_MEMORY}.`,
};

/** Renders a saved map. It is loaded in the thread too, as loading takes most of the memory. */
export async function renderInThread(path: string, folder: string, { log, ...options }: RenderOptions): Promise<void> {
  await writeOutput(await inThread<Output>(RENDERING, { path, folder, options } satisfies Job, log), folder, log);
}
