import type { Command } from 'commander';
import type { WhyOptions } from '../compare/why/explain-waits.ts';
import { print } from './terminal.ts';

export function register(program: Command): void {
  program
    .command('why')
    .description("print where to fix a tool's waits, and why each of its prompts opens")
    .argument('<map>', 'a map.json, or the folder that holds it')
    .argument('<tool>', "the tool's name, or its #reference name")
    .option('--state <id>', 'only this state or variant (default: every state)')
    .option('--all', 'every path and condition, even past 150 lines')
    .action(async (path: string, tool: string, options: WhyOptions) => {
      const [{ loadAnyRoutes }, { explainWaits }] = await Promise.all([
        import('../compare/load-routes.ts'),
        import('../compare/why/explain-waits.ts'),
      ]);
      print(explainWaits(loadAnyRoutes(path), tool, options));
    });
}
