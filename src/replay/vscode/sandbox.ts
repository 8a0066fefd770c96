import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { packagePath } from '../../model/package-root.ts';

/** A throw-away folder, and the processes that run in it. Both go when it is closed, or when this process ends. */
export interface Sandbox {
  root: string;
  workspace: string;
  /** A home and a temporary folder inside `root`, and none of the user's tokens. */
  env: Record<string, string>;
  /** Ends the process and all that it started when the sandbox closes. It must have been spawned `detached`. */
  adopt(child: ChildProcess): void;
  close(): Promise<void>;
}

const INHERITED = ['PATH', 'SHELL', 'USER', 'LOGNAME', 'LANG', 'LC_ALL', 'TZ'];
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function openSandbox(): Sandbox {
  // The name is short because sockets go inside, and their paths are limited to about 100 bytes.
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'toolflow-')));
  const janitor = spawn(process.execPath, [packagePath('dist/replay/vscode/janitor.js'), root], {
    detached: true,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  const swept = once(janitor, 'exit');
  const [workspace, home, temporary] = [join(root, 'workspace'), join(root, 'home'), join(root, 'tmp')];
  for (const folder of [workspace, home, temporary]) mkdirSync(folder);

  let interruption: NodeJS.Signals | undefined;
  const close = async (): Promise<void> => {
    janitor.stdin.end();
    await swept;
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (interruption) process.kill(process.pid, interruption);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    interruption = signal;
    void close();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);

  const inherited = INHERITED.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  return {
    root,
    workspace,
    env: { ...Object.fromEntries(inherited), HOME: home, TMPDIR: temporary },
    adopt(child) {
      const { pid } = child;
      if (!pid) return;
      if (!janitor.stdin.writable) return void process.kill(-pid, 'SIGKILL');
      janitor.stdin.write(`watch ${pid}\n`);
      // Once its group is empty, its id may go to someone else's process.
      child.once('exit', () => janitor.stdin.writable && !hasGroup(pid) && janitor.stdin.write(`forget ${pid}\n`));
    },
    close,
  };
}

function hasGroup(leader: number): boolean {
  try {
    return process.kill(-leader, 0); // signal 0 only asks
  } catch {
    return false;
  }
}

/** Writes files by their paths relative to a folder. */
export function writeTree(folder: string, files: Record<string, string | Uint8Array>, mode = 0o644): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode });
  }
}
