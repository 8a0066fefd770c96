// Checks the witnesses of a saved map: tsx test/summary/check-witnesses.ts MAP CHECKOUT...
// The checkouts are repository roots, in the order in which they were mapped.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadMap } from '../../src/model/load.ts';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { viewFaults, witnessFaults } from './witness-faults.ts';

const [file, ...folders] = process.argv.slice(2);
const map = loadMap(file);
const texts = new Map<string, string>();
function read({ checkout, file: path }) {
  const whole = join(folders[map.checkouts.findIndex(({ id }) => id === checkout)], path);
  if (!texts.has(whole)) texts.set(whole, readFileSync(whole, 'utf8'));
  return texts.get(whole);
}
const faults = [...witnessFaults(map, read), ...viewFaults(map)];
const witnesses = map.tools.flatMap(({ routes }) => routes.flatMap(({ effects }) => effects.filter(isBlockingPrompt)));
console.log([...faults, `${witnesses.length} witnesses, ${faults.length} faults`].join('\n'));
process.exitCode = faults.length > 0 ? 1 : 0;
