// Alternates a cold `toolflow map` with a type check of the same files.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { program } from 'commander';
import { openFolder } from '../dist/source/checkout/open.js';
import { fromCompilerPath } from '../dist/source/code/compiler-paths.js';
import { readRepository } from '../dist/source/read-repository.js';
import { compare, measure, measureMap, pathOf, printStages, runsOption, scratch } from './measure.mjs';

program.name('npm run bench --').argument('<folder...>', 'checkouts').addOption(runsOption).parse();
process.chdir(process.env.INIT_CWD ?? '.');

async function projectsIn(checkout) {
  const opened = await openFolder(checkout);
  return readRepository([{ ...opened, name: checkout }]).extensions.map(({ info, files }) => ({
    folder: dirname(join(opened.root, info.manifest.file)),
    files: files.map(({ fileName }) => join(opened.root, fromCompilerPath(fileName))),
    lines: files.reduce((sum, file) => sum + file.getLineStarts().length, 0),
  }));
}

const projects = (
  await Promise.all(program.args.map(projectsIn)).catch(({ message }) => program.error(message))
).flat();
const list = join(scratch, 'projects.json');
writeFileSync(list, JSON.stringify(projects));
const lines = projects.reduce((sum, project) => sum + project.lines, 0);
console.log(`${projects.flatMap(({ files }) => files).length} files, ${lines} lines`);

const [maps, checks] = [[], []];
while (maps.length < program.opts().runs) {
  maps.push(measureMap(program.args));
  checks.push(measure(pathOf('./type-check.mjs'), [list]));
}
compare({ map: maps, 'type check': checks });
printStages({ map: maps });
