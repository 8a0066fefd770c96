import type { Command } from 'commander';
import type { PublishOptions } from '../publish/publish.ts';
import { log, print } from './terminal.ts';

export function register(program: Command): void {
  program
    .command('publish')
    .description('push the pages to a wiki, and keep a comment that links to them')
    .argument('<dir>', 'the folder that "map" or "render" wrote')
    .requiredOption('--wiki <git-url>', 'such as https://github.com/OWNER/REPO.wiki.git')
    .option('--issue <owner/repo#n>', 'the issue on which to keep one comment')
    .option('--prefix <name>', 'the name of the first page, and the start of every other', 'Agent-tools')
    .option('--overwrite', 'discard edits that people made to the published pages')
    .option('--dry-run', 'list what would change, and change nothing')
    .addHelpText('after', '\nThe token is read from GITHUB_TOKEN. GITHUB_API_URL selects another GitHub.')
    .action(async (folder: string, options: PublishOptions) => {
      const { publish } = await import('../publish/publish.ts');
      await publish(folder, options, { env: process.env, print, log });
    });
}
