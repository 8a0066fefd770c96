import { mkdirSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import AdmZip from 'adm-zip';
import { packagePath } from '../../model/package-root.ts';
import { type Sandbox, writeTree } from './sandbox.ts';
import { EXTENSIONS_FOLDER } from './server.ts';

const AGENT_MANIFEST = {
  name: 'agent',
  publisher: 'toolflow',
  version: '1.0.0',
  engines: { vscode: '^1.100.0' },
  type: 'module',
  main: './extension.js',
  activationEvents: ['onStartupFinished'],
};

/** Puts folders and .vsix files where VS Code finds them, beside the agent. Returns the folders that hold their code. */
export function installExtensions({ root }: Sandbox, paths: string[]): string[] {
  const installed = join(root, EXTENSIONS_FOLDER);
  mkdirSync(installed);
  const built = (name: string) => readFileSync(packagePath(`dist/replay/vscode/agent/${name}`));
  writeTree(join(installed, 'agent'), {
    'package.json': JSON.stringify(AGENT_MANIFEST),
    'extension.js': built('extension.js'),
    'work.js': built('work.js'),
  });
  return paths.map((path, index) => {
    const folder = statSync(path).isDirectory() ? realpathSync(path) : unpack(path, join(root, `vsix-${index}`));
    symlinkSync(folder, join(installed, `extension-${index}`));
    return folder;
  });
}

function unpack(vsix: string, folder: string): string {
  const keepPermissions = true;
  new AdmZip(vsix).extractAllTo(folder, false, keepPermissions);
  return join(folder, 'extension');
}
