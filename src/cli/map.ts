import { join } from 'node:path';
import type { Command } from 'commander';
import { packagePath } from '../model/package-root.ts';
import type { RenderOptions } from '../pipeline/render-map.ts';
import { parseFolder, withOutputOptions } from './output-options.ts';
import { withStatus } from './status.ts';
import { log } from './terminal.ts';

interface Options extends RenderOptions {
  out?: string;
  profile?: string;
  strict?: boolean;
}

const EXAMPLE = ['fixtures/example/databases', 'fixtures/example/containers'];

export function register(program: Command, outputFolder: string): void {
  const command = program
    .command('map')
    .description('analyse extensions, and write their map, pages and review page')
    .argument(
      '[checkout...]',
      "an extension's folder, a monorepo's root, or a git URL with #ref; none maps the bundled example",
    )
    .option('--out <dir>', 'where to write (default: output/map, or output/example for the example)', parseFolder)
    .option('--profile <file>', 'states, scenarios and labels (default: a bundled profile, where one fits)')
    .option('--strict', 'exit 1 if the profile points at code or findings that are gone');
  withOutputOptions(command).action((checkouts: string[], options: Options) =>
    withStatus(() => run(checkouts, options, outputFolder)),
  );
}

async function run(
  checkouts: string[],
  { out, profile, strict, ...options }: Options,
  outputFolder: string,
): Promise<void> {
  const isExample = checkouts.length === 0;
  if (isExample) log('No checkout was given, so this maps the bundled example.');
  const { encodeInThread } = await import('../pipeline/analyse-in-thread.ts');
  // The writers load while the other thread analyses.
  const [encoded, { renderEncoded }, { summarise }] = await Promise.all([
    encodeInThread(isExample ? EXAMPLE.map(packagePath) : checkouts, { profile, log }),
    import('../pipeline/render-map.ts'),
    import('./summary.ts'),
  ]);
  const { map } = encoded;
  log(summarise(map));
  await renderEncoded(encoded, out ?? join(outputFolder, isExample ? 'example' : 'map'), { ...options, log });
  if (strict && map.problems.some(({ kind }) => kind === 'stale')) {
    log('The profile is stale, and --strict was given. Update the pointers named above.');
    process.exitCode = 1;
  }
}
