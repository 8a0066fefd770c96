import type { Command } from 'commander';
import type { RenderOptions } from '../pipeline/render-map.ts';
import { parseFolder, withOutputOptions } from './output-options.ts';
import { withStatus } from './status.ts';
import { log } from './terminal.ts';

export function register(program: Command): void {
  const command = program
    .command('render')
    .description('write the pages and the review page from a saved map, without the sources')
    .argument('<map>', 'a map.json, or the folder that holds it')
    .requiredOption('--out <dir>', 'where to write', parseFolder);
  withOutputOptions(command).action(async (path: string, { out, ...options }: RenderOptions & { out: string }) => {
    const { renderInThread } = await import('../pipeline/render-in-thread.ts');
    await withStatus(() => renderInThread(path, out, { ...options, log }));
  });
}
