// Maps a generated extension of the usual size, and one with ten times the tools and ten times the code.
import { join } from 'node:path';
import { program } from 'commander';
import { generateExtension } from './generate-extension.mjs';
import { compare, measureMap, printStages, runsOption, scratch } from './measure.mjs';

const USUAL_TOOLS = 10;

program.name('npm run bench:scaling --').addOption(runsOption).parse();

const sizes = [10, 1].map((times) => {
  const folder = join(scratch, `extension-${times}`);
  const { files, lines } = generateExtension(folder, USUAL_TOOLS * times);
  console.log(`${times}x: ${USUAL_TOOLS * times} tools, ${files} files, ${lines} lines`);
  return { name: `${times}x`, folder, runs: [] };
});
for (let run = 0; run < program.opts().runs; run++) {
  for (const { folder, runs } of sizes) runs.push(measureMap([folder]));
}
const runsByName = Object.fromEntries(sizes.map(({ name, runs }) => [name, runs]));
compare(runsByName);
printStages(runsByName);
