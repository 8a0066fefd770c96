import type { Command } from 'commander';
import { print } from './terminal.ts';

export function register(program: Command): void {
  program
    .command('diff')
    .description('print what changed between two maps, as Markdown for a pull request')
    .argument('<old>', 'the earlier map.json, or its folder')
    .argument('<new>', 'the later map.json, or its folder')
    .action(async (before: string, after: string) => {
      const [{ loadRoutes }, { diffMarkdown }] = await Promise.all([
        import('../compare/load-routes.ts'),
        import('../compare/diff/markdown.ts'),
      ]);
      print(diffMarkdown(loadRoutes(before), loadRoutes(after)));
    });
}
