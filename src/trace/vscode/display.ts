import type { ts } from 'ts-morph';
import { settlementOf } from '../async/settlement.ts';
import { callBack } from '../async/tasks.ts';
import { changeFile } from '../builtins/node.ts';
import { arg, argumentNode, handlers } from '../builtins/table.ts';
import type { Action } from '../machine/frame.ts';
import { allocate, record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { act, foreignError, promiseOf } from '../machine/steps.ts';
import { join, makePromise } from '../values/join.ts';
import { atomsOf, DATA, NEVER, only, TRUTHY_DATA, UNDEFINED, unknown } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { wordings } from '../values/wording.ts';
import { ownToken } from './listeners.ts';
import { labelIn, option, show } from './prompts.ts';
import { WINDOW_SURFACE } from './surface.ts';

function display(m: Machine, call: Call, label?: string): void {
  const surface = WINDOW_SURFACE[call.name ?? ''];
  show(m, call, `window.${call.name}`, surface && 'widget' in surface ? surface.widget : 'editor', label).wait = 'none';
}

/** The task runs at once, and its promise is the one that the caller gets. */
function withProgress(m: Machine, call: Call): Value {
  const { node } = call;
  display(m, call, labelIn(m, arg(call, 0), node));
  const task = call.args.at(-1) ?? arg(call, 1);
  const { value, error } = callBack(
    m,
    task,
    { node, self: UNDEFINED, args: [TRUTHY_DATA, ownToken(m, node)] },
    { waits: [], pace: 'ready' },
    true,
  );
  const plain = settlementOf(m, { ...value, atoms: value.atoms.filter(({ kind }) => kind !== 'promise') }, node);
  return join({ atoms: atomsOf(value, 'promise') }, makePromise({ ...plain, error: join(plain.error, error) }));
}

export const webview = (m: Machine, node: ts.Node, actions?: Action[]): Value =>
  record(m, node, { webview: only(allocate(m, node, { tag: 'Webview', actions })) }, 'WebviewPanel');

/** A terminal, a task or a debug session runs a process that the call does not wait for. */
export function startProcess(m: Machine, call: Call, target: string, label: Value): Value {
  act(m, call.node, {
    effect: { effect: 'process', target, label: wordings(label)[0] },
    subjects: [argumentNode(call, 0) ?? call.node],
  });
  return target.startsWith('Terminal') ? TRUTHY_DATA : unknown({ fallible: true });
}

const editFiles = (m: Machine, call: Call, target: string): Value =>
  promiseOf(changeFile(m, call, target), DATA, target.includes('.fs.') ? foreignError(m) : NEVER);

export const DISPLAY_FUNCTIONS = new Map([
  ...handlers(
    {
      'withProgress withScmProgress': withProgress,
      'showTextDocument showNotebookDocument'(m, call) {
        display(m, call);
        return unknown({ fallible: true, defined: true, truth: true });
      },
      'createTerminal setStatusBarMessage'(m, call) {
        display(m, call, wordings(join(arg(call, 0), option(m, arg(call, 0), 'name', call.node)))[0]);
        return TRUTHY_DATA;
      },
      createWebviewPanel(m, call) {
        const action = show(m, call, 'window.createWebviewPanel', 'webview', wordings(arg(call, 1))[0]);
        action.onlyShows = true;
        return webview(m, call.node, [action]);
      },
      registerWebviewViewProvider(m, call) {
        // The view can be opened before any call, so its listeners must be known.
        if (m.run.phase !== 'call')
          callBack(
            m,
            m.read(arg(call, 1), 'resolveWebviewView', call.node),
            { node: call.node, self: arg(call, 1), args: [webview(m, call.node)], more: TRUTHY_DATA },
            { waits: [], pace: 'ready' },
          );
        return TRUTHY_DATA;
      },
    },
    'vscode.window.',
  ),
  ...handlers(
    {
      'tasks.executeTask': (m, call) =>
        startProcess(m, call, 'tasks.executeTask', option(m, arg(call, 0), 'name', call.node)),
      'debug.startDebugging': (m, call) =>
        startProcess(m, call, 'debug.startDebugging', option(m, arg(call, 1), 'name', call.node)),
      'Terminal.sendText': (m, call) => startProcess(m, call, 'Terminal.sendText', arg(call, 0)),
      'TerminalShellIntegration.executeCommand': (m, call) =>
        startProcess(m, call, 'TerminalShellIntegration.executeCommand', arg(call, 0)),
      'workspace.applyEdit workspace.saveAll workspace.save': (m, call) => editFiles(m, call, `workspace.${call.name}`),
    },
    'vscode.',
  ),
  ...['vscode.workspace.fs.', 'vscode.FileSystem.'].flatMap((prefix) => [
    ...handlers(
      { 'writeFile delete rename copy createDirectory': (m, call) => editFiles(m, call, `workspace.fs.${call.name}`) },
      prefix,
    ),
  ]),
]);
