import { encodeMap } from '../model/serialize.ts';
import type { Job } from './analyse-in-thread.ts';
import { serve } from './in-thread.ts';
import { stage } from './progress.ts';

await serve(async ({ task, checkouts, profile, focus }: Job, log) => {
  if (task === 'starter') {
    const { buildStarter } = await import('./build-starter.ts');
    return new TextEncoder().encode(await buildStarter(checkouts, { log }));
  }
  const { buildMap } = await stage('load', () => import('./build-map.ts'));
  const map = await buildMap(checkouts, { profile, log }, focus);
  return stage('encode', () => encodeMap(map));
});
