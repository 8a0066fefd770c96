import type { Command } from 'commander';
import { print } from './terminal.ts';

export function register(program: Command): void {
  program
    .command('why')
    .description('print each prompt that a tool can wait on, with its conditions and its call path')
    .argument('<map>', 'a map.json, or the folder that holds it')
    .argument('<tool>', "the tool's name, or its #reference name")
    .option('--state <id>', 'only this state or variant (default: every state)')
    .action(async (path: string, tool: string, { state }: { state?: string }) => {
      const [{ loadAnyRoutes }, { explainWaits }] = await Promise.all([
        import('../compare/load-routes.ts'),
        import('../compare/why/explain-waits.ts'),
      ]);
      print(explainWaits(loadAnyRoutes(path), tool, state));
    });
}
