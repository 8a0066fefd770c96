// Makes a clone ready: packages installed, and dist/ as new as src/.
import { ensureBuilt } from './build.mjs';
import { ensureInstalled } from './install.mjs';

await ensureInstalled();
if (!(await ensureBuilt())) process.exitCode = 2;
