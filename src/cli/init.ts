import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../model/input-error.ts';
import { packagePath } from '../model/package-root.ts';
import { withStatus } from './status.ts';
import { log } from './terminal.ts';

export function register(program: Command): void {
  program
    .command('init')
    .description('write a starter profile, with states for what the tools branch on, and a few scenarios for each tool')
    .argument('<checkout...>', "an extension's folder, a monorepo's root, or a git URL with #ref")
    .option('--out <file>', 'where to write', 'toolflow.yaml')
    .action(async (checkouts: string[], { out }: { out: string }) => {
      if (existsSync(out)) throw new InputError(`${out} already exists. Remove it, or name another file with --out.`);
      const { starterInThread } = await import('../pipeline/analyse-in-thread.ts');
      const starter = await withStatus(() => starterInThread(checkouts, log));
      const schema = relative(dirname(out), packagePath('schemas/profile.schema.json')).replaceAll(sep, '/');
      mkdirSync(dirname(out), { recursive: true });
      writeFileSync(out, `# yaml-language-server: $schema=${schema}\n${starter}`, { flag: 'wx' });
      log(`Wrote ${out}. Edit it, and give it to "toolflow map" with --profile.`);
    });
}
