import type { Command } from 'commander';
import type { CheckOptions } from '../compare/check/check-map.ts';
import { print } from './terminal.ts';

export function register(program: Command): void {
  program
    .command('check')
    .description(
      'exit 1 if a map has a finding, a wait or a scenario that the baseline does not accept, or breaks a requirement',
    )
    .argument('<map>', 'a map.json, or the folder that holds it')
    .requiredOption('--baseline <file>', 'the accepted findings and prompts, and the routes that must stay quiet')
    .option('--update', 'accept all that the map shows: write the baseline, and keep its reasons')
    .option('--sarif <file>', 'also write the results as SARIF 2.1.0')
    .action(async (path: string, options: CheckOptions) => {
      const [{ loadRoutes }, { checkMap }] = await Promise.all([
        import('../compare/load-routes.ts'),
        import('../compare/check/check-map.ts'),
      ]);
      const { passed, text } = checkMap(loadRoutes(path), options);
      print(text);
      if (!passed) process.exitCode = 1;
    });
}
