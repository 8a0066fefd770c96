// The extension that stands for the agent inside VS Code. It is copied there, so it imports no package.
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import * as vscode from 'vscode';
import type { Ending } from '../../../model/observation.ts';
import { type Work, watchWork } from './work.ts';

interface Call {
  work: Work;
  cancellation: vscode.CancellationTokenSource;
  ending?: Ending;
}

/** A longer timer is not a step of starting up. */
const SHORT_TIMER = 1000;

let call: Call | undefined;
let startUp: Work | undefined;

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function textOf(part: unknown): string {
  if (part instanceof vscode.LanguageModelTextPart) return part.value;
  if (part instanceof vscode.LanguageModelPromptTsxPart) return JSON.stringify(part.value);
  return '[data]';
}

async function invoke(name: string, input: object, token: vscode.CancellationToken): Promise<Ending> {
  try {
    const { content } = await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined }, token);
    return { kind: 'result', text: content.map(textOf).join('\n') };
  } catch (error) {
    const isCancelled = error instanceof Error && error.name === 'Canceled';
    return isCancelled ? { kind: 'cancelled', text: '' } : { kind: 'error', text: messageOf(error) };
  }
}

const command = async (id: string, ...args: unknown[]): Promise<unknown> => vscode.commands.executeCommand(id, ...args);

const operations = {
  /** Takes code-server's own folders off the PATH, and answers with the version of VS Code. */
  greet(path: string): string {
    process.env.PATH = path;
    return vscode.version;
  },

  command,

  /** Why the extension did not activate, if it did not. */
  async activate(id: string, folders: string[]): Promise<string | undefined> {
    const extension = vscode.extensions.getExtension(id);
    if (!extension) return `VS Code ${vscode.version} did not load it. Check "engines.vscode" in its package.json.`;
    startUp ??= watchWork(folders, SHORT_TIMER);
    return extension.activate().then(
      () => undefined,
      (error) => messageOf(error) || 'It threw an error with no message.',
    );
  },

  /** Whether what an activation set going, such as a search for interpreters, is still under way. */
  async isStartingUp(): Promise<boolean> {
    await command('noop');
    return startUp?.isBusy() ?? false;
  },

  start(name: string, input: object, folders: string[], timeLimit: number): void {
    const started: Call = { work: watchWork(folders, timeLimit), cancellation: new vscode.CancellationTokenSource() };
    call = started;
    void invoke(name, input, started.cancellation.token).then((ending) => (started.ending = ending));
  },

  /** Makes a round trip to the window first, so that all that was sent before has been dealt with. */
  async status(): Promise<{ ending?: Ending; isBusy: boolean; started: number }> {
    await command('noop');
    return { ending: call?.ending, isBusy: call?.work.isBusy() ?? false, started: call?.work.started() ?? 0 };
  },

  stop: () => call?.cancellation.cancel(),

  /** Closes what a call may have left open. A dirty editor is reverted, or its dialog would show up in the next call. */
  async reset(): Promise<void> {
    if (!call?.ending) call?.cancellation.cancel();
    call?.work.stop();
    startUp?.stop();
    call = undefined;
    startUp = undefined;
    for (const terminal of vscode.window.terminals) terminal.dispose();
    if (vscode.debug.activeDebugSession) await vscode.debug.stopDebugging();
    const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    for (let left = 2 * tabs().length; left > 0 && tabs().length > 0; left--) {
      await command('workbench.action.revertAndCloseActiveEditor');
    }
    await command('notifications.clearAll');
  },
};

export type Operations = typeof operations;

/** Answers toolflow's requests, one JSON line each, on the socket that it names. */
export function activate(): void {
  const socket = connect(process.env.TOOLFLOW_AGENT_SOCKET ?? '');
  createInterface({ input: socket }).on('line', async (line) => {
    const { id, name, args } = JSON.parse(line) as { id: number; name: keyof Operations; args: unknown[] };
    try {
      socket.write(`${JSON.stringify({ id, value: await Reflect.apply(operations[name], undefined, args) })}\n`);
    } catch (error) {
      socket.write(`${JSON.stringify({ id, error: messageOf(error) })}\n`);
    }
  });
}
