import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../model/input-error.ts';
import { type Agent, awaitAgent } from './agent-link.ts';
import { installExtensions } from './extensions.ts';
import type { Programs } from './programs.ts';
import { openSandbox, type Sandbox, writeTree } from './sandbox.ts';
import { Screen } from './screen.ts';
import { EXTENSIONS_FOLDER, startServer } from './server.ts';
import { type CallOptions, CallWatch, type Seen, TIME_LIMIT } from './watch-call.ts';
import { openBrowser, openWindow } from './window.ts';

export interface VsCodeOptions extends Programs {
  /** Folders of built extensions, or .vsix files. */
  extensions: string[];
  settings?: Record<string, unknown>;
  files?: Record<string, string>;
  env?: Record<string, string>;
  /** Milliseconds for which an extension may block its process. */
  patience?: number;
  /** Rewrites the texts in a screenshot that hold a path. */
  redact?: (text: string) => string;
}

/** A running VS Code with one window. It takes one call at a time. */
export interface VsCode {
  version: string;
  workspace: string;
  /** Resolves to the reason, where the extension does not activate. */
  activate(id: string, timeLimit?: number): Promise<string | undefined>;
  /** Closes what is open, calls the tool as an agent would, and follows the call to its end. */
  call(tool: string, input?: object, options?: CallOptions): Promise<Seen>;
  command(id: string, ...args: unknown[]): Promise<unknown>;
  close(): Promise<void>;
}

const START_LIMIT = 300_000;

/** Starts a real VS Code in a sandbox, which closes with it. */
export async function openVsCode(options: VsCodeOptions, sandbox: Sandbox = openSandbox()): Promise<VsCode> {
  const failed = new AbortController();
  const timer = setTimeout(() => failed.abort(), START_LIMIT);
  try {
    return await start(options, sandbox, failed.signal);
  } catch (error) {
    const isLate = failed.signal.aborted && !(error instanceof InputError);
    failed.abort();
    await sandbox.close();
    if (!isLate) throw error;
    throw new InputError(
      `VS Code's window did not open. Check that ${options.codeServer} is of VS Code 1.100 or later.`,
    );
  } finally {
    clearTimeout(timer);
  }
}

async function start(options: VsCodeOptions, sandbox: Sandbox, signal: AbortSignal): Promise<VsCode> {
  const { codeServer, settings = {} } = options;
  writeTree(sandbox.workspace, options.files ?? {});
  const folders = [
    ...installExtensions(sandbox, options.extensions),
    join(sandbox.root, EXTENSIONS_FOLDER, 'extension-'),
  ];
  const socket = join(sandbox.root, 'agent');
  const env = { ...options.env, TOOLFLOW_AGENT_SOCKET: socket };
  const openPage = async () => {
    const server = await startServer(sandbox, { codeServer, settings, env, signal });
    const page = await openBrowser(sandbox, options.browser);
    await openWindow(page, sandbox, server);
    return page;
  };
  const [agent, page] = await Promise.all([awaitAgent(socket, signal, options.patience ?? START_LIMIT), openPage()]);
  const screen = new Screen(page, agent, options.redact ?? String);

  return {
    version: await agent('greet', options.env?.PATH ?? sandbox.env.PATH ?? ''),
    workspace: sandbox.workspace,
    async activate(id, timeLimit = TIME_LIMIT) {
      const failure = await Promise.race([
        agent('activate', id, folders),
        sleep(timeLimit, `It was still activating after ${timeLimit / 1000} s.`, { ref: false }),
      ]);
      if (failure === undefined) await finishStartUp(agent);
      return failure;
    },
    async call(tool, input = {}, callOptions = {}) {
      await screen.clear();
      await agent('start', tool, input, folders, callOptions.timeLimit ?? TIME_LIMIT);
      return new CallWatch(agent, screen, callOptions).untilEnd();
    },
    command: (id, ...args) => agent('command', id, ...args),
    close: () => sandbox.close(),
  };
}

/** An agent seldom calls while an extension is still starting up. One that never stops working is not waited for long. */
async function finishStartUp(agent: Agent): Promise<void> {
  for (let [looks, still] = [0, 0]; looks < 300 && still < 5; looks++) {
    await sleep(100);
    still = (await agent('isStartingUp')) ? 0 : still + 1;
  }
}
