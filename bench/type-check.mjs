// The yardstick: a full ts-morph type check of the files that `map` reads, with one project for each extension.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Project, ts } from 'ts-morph';

const vscodeTypes = createRequire(import.meta.url).resolve('@types/vscode/index.d.ts');

for (const { folder, files } of JSON.parse(readFileSync(process.argv[2], 'utf8'))) {
  const project = new Project({
    tsConfigFilePath: ts.findConfigFile(folder, ts.sys.fileExists),
    skipAddingFilesFromTsConfig: true,
    // Checkouts have no node_modules, so the types of VS Code and Node are ours.
    compilerOptions: {
      typeRoots: [dirname(dirname(vscodeTypes))],
      types: ['node', 'vscode'],
      allowJs: true,
      checkJs: true,
      noCheck: false,
      noEmit: true,
      skipLibCheck: true,
    },
  });
  for (const file of files) project.addSourceFileAtPath(file);
  const program = project.getProgram().compilerObject;
  console.log(program.getSyntacticDiagnostics().length + program.getSemanticDiagnostics().length);
}
