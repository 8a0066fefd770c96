// Builds the two extensions of the bundled example, so that `toolflow replay` has something to run.
import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ensureInstalled, root } from './install.mjs';

await ensureInstalled();
const { build } = await import('esbuild');
const [out = join(root, 'output/example-build')] = process.argv.slice(2);

for (const name of ['databases', 'containers']) {
  const source = join(root, 'fixtures/example', name);
  await build({
    entryPoints: [join(source, 'src/extension.ts')],
    outfile: join(out, name, 'out/extension.js'),
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
  for (const file of readdirSync(source).filter((each) => each.startsWith('package.'))) {
    copyFileSync(join(source, file), join(out, name, file));
  }
}
