// The command as `npm run` starts it in a clone.
import { join, relative } from 'node:path';
import { ensureBuilt } from './build.mjs';
import { ensureInstalled, root } from './install.mjs';

await ensureInstalled();
await ensureBuilt();

// npm moves to the package's root; paths on the command line mean the folder where they were typed.
process.chdir(process.env.INIT_CWD ?? '.');
const { main } = await import('../dist/cli/main.js');
await main(process.argv.slice(2), relative('.', join(root, 'output')) || '.');
