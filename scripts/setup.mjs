// Installs the packages, where a clone lacks any.
import { ensureInstalled } from './install.mjs';

await ensureInstalled();
