import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../model/input-error.ts';
import { type Sandbox, writeTree } from './sandbox.ts';

export interface Server {
  url: string;
  /** The value of the session cookie. Every other client gets a login page, for which there is no password. */
  secret: string;
}

interface ServerOptions {
  codeServer: string;
  settings: Record<string, unknown>;
  env: Record<string, string>;
  signal: AbortSignal;
}

export const EXTENSIONS_FOLDER = 'extensions';

/** Nothing is reported or fetched, and nothing opens by itself. */
const SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'workbench.enableExperiments': false,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'remote.autoForwardPorts': false,
  'git.openRepositoryInParentFolders': 'never',
  'task.allowAutomaticTasks': 'off',
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.reduceMotion': 'on',
  // As on the desktop. In a browser the default is to save, so that no editor would stay dirty.
  'files.autoSave': 'off',
};

/** Starts code-server on a free port of the loopback address, with its profile in the sandbox. */
export async function startServer(sandbox: Sandbox, options: ServerOptions): Promise<Server> {
  const { codeServer, settings, signal } = options;
  const secret = randomBytes(32).toString('hex');
  const config = {
    'bind-addr': '127.0.0.1:0',
    auth: 'password',
    'hashed-password': secret,
    'user-data-dir': join(sandbox.root, 'data'),
    'disable-telemetry': true,
    'disable-update-check': true,
    'disable-workspace-trust': true,
    'disable-getting-started-override': true,
    'disable-proxy': true,
  };
  writeTree(sandbox.root, {
    'config.yaml': JSON.stringify(config),
    'data/User/settings.json': JSON.stringify({ ...SETTINGS, ...settings }, null, 2),
  });

  // Without VSCODE_CLI, extensions get the PATH of a login shell, and so real programs in place of their stand-ins.
  const env: Record<string, string> = { ...sandbox.env, ...options.env, EXTENSIONS_GALLERY: '{}', VSCODE_CLI: '1' };
  // conda-forge's launcher runs the first `node` on the PATH, and needs the one beside it.
  if (existsSync(join(dirname(codeServer), 'node'))) env.PATH = [dirname(codeServer), env.PATH].join(delimiter);
  const logFile = join(sandbox.root, 'server.log');
  const log = openSync(logFile, 'w');
  // The same launcher splits arguments at spaces, so the paths are relative.
  const child = spawn(codeServer, ['--config', '../config.yaml', '--extensions-dir', `../${EXTENSIONS_FOLDER}`], {
    cwd: sandbox.workspace,
    env,
    detached: true,
    stdio: ['ignore', log, log],
  });
  closeSync(log);
  sandbox.adopt(child);
  let ended: string | undefined;
  child.on('error', ({ message }) => (ended = message)).on('exit', (code) => (ended = `it ended with code ${code}`));

  for (;;) {
    const cause = ended ?? (signal.aborted ? 'it did not listen in time' : undefined);
    const output = readFileSync(logFile, 'utf8');
    const url = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output)?.[1];
    if (url) return { url, secret };
    if (cause) {
      const lastLines = output.trim().split('\n').slice(-5).join('\n');
      throw new InputError(`${codeServer} did not start: ${cause}. Name a code-server with --vscode.\n${lastLines}`);
    }
    await sleep(100);
  }
}
