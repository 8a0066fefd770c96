import { loadMap } from '../model/load.ts';
import { encodeMap } from '../model/serialize.ts';
import { serve } from './in-thread.ts';
import { stage } from './progress.ts';
import type { Job } from './render-in-thread.ts';
import { composeOutput } from './render-map.ts';

await serve(async ({ path, folder, options }: Job, log) => {
  const map = await stage('open', () => loadMap(path));
  const { files, failure } = await composeOutput({ map, bytes: encodeMap(map) }, folder, { ...options, log });
  // Bytes lie outside the heap, so the main thread's cannot fill with them.
  const encoded = [...files].map(([name, content]) => [name, Buffer.from(content)] as const);
  return { files: new Map(encoded), failure };
});
