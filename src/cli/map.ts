import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../model/input-error.ts';
import { packagePath } from '../model/package-root.ts';
import type { RenderOptions } from '../pipeline/render-map.ts';
import type { Focus } from '../profile/focus.ts';
import { parseFolder, parseInput, withOutputOptions } from './output-options.ts';
import { withStatus } from './status.ts';
import { log, print } from './terminal.ts';

interface Options extends RenderOptions, Omit<Focus, 'withRoutes'> {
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
    .option('--strict', 'exit 1 if the code no longer bears out the profile')
    .option('--tool <name>', 'trace only this tool, and print the answer; nothing is written without --out')
    .option('--input <json>', 'with --tool: only calls with exactly this input', parseInput)
    .option('--state <id>', 'trace only this state or variant, and print the answer')
    .addOption(
      new Option('--scenario <id>', 'trace only this scenario, and print the answer').conflicts(['tool', 'input']),
    );
  withOutputOptions(command).action((checkouts: string[], options: Options) =>
    withStatus(() => run(checkouts, options, outputFolder)),
  );
}

async function run(
  checkouts: string[],
  { out, profile, strict, tool, input, state, scenario, ...options }: Options,
  outputFolder: string,
): Promise<void> {
  if (input && tool === undefined) throw new InputError('--input needs --tool, to say whose input it is.');
  const isPartial = [tool, state, scenario].some((each) => each !== undefined);
  const focus = isPartial ? { tool, input, state, scenario, withRoutes: out !== undefined } : undefined;
  if (focus && out !== undefined) (await import('../pipeline/keep-whole-map.ts')).keepWholeMap(out);
  // A replay that cannot be read should not cost a whole analysis.
  if (options.replay !== undefined) (await import('../model/replay.ts')).loadRecording(options.replay);
  const isExample = checkouts.length === 0;
  if (isExample) log('No checkout was given, so this maps the bundled example.');
  const { encodeInThread } = await import('../pipeline/analyse-in-thread.ts');
  // The writers load while the other thread analyses.
  const [encoded, { renderEncoded }, { summarise }] = await Promise.all([
    encodeInThread(isExample ? EXAMPLE.map(packagePath) : checkouts, { profile, log }, focus),
    import('../pipeline/render-map.ts'),
    import('./summary.ts'),
  ]);
  const { map } = encoded;
  log(summarise(map));
  if (focus) print((await import('./answer.ts')).answer(map, focus));
  if (!focus || out !== undefined)
    await renderEncoded(encoded, out ?? join(outputFolder, isExample ? 'example' : 'map'), { ...options, log });
  if (strict && map.problems.some(({ kind }) => kind === 'stale')) {
    log('The profile is stale, and --strict was given. Update what the warnings above name.');
    process.exitCode = 1;
  }
}
