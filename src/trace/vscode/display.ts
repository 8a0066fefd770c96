import type { ts } from 'ts-morph';
import { settlementOf } from '../async/settlement.ts';
import { callBack } from '../async/tasks.ts';
import { arg, handlers } from '../builtins/table.ts';
import type { Action } from '../machine/frame.ts';
import { allocate, record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { join, makePromise } from '../values/join.ts';
import { truthOf } from '../values/logic.ts';
import { atomsOf, only, TRUTHY_DATA, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { wordings } from '../values/wording.ts';
import { listenToTerminal } from './listeners.ts';
import { option } from './options.ts';
import { labelIn, show } from './prompts.ts';
import { SURFACE } from './tables/surface.ts';
import { ownToken, progressToken } from './tokens.ts';

function display(m: Machine, call: Call, label?: string): void {
  const target = `window.${call.name}`;
  show(m, call, target, SURFACE[target]?.shows ?? 'editor', label).wait = 'none';
}

/** The task runs at once, and its promise is the one that the caller gets. */
function withProgress(m: Machine, call: Call): Value {
  const { node } = call;
  display(m, call, labelIn(m, arg(call, 0), node));
  const isCancellable = truthOf(option(m, arg(call, 0), 'cancellable', node)) !== false;
  const task = call.args.at(-1) ?? arg(call, 1);
  const { value, error } = callBack(
    m,
    task,
    { node, self: UNDEFINED, args: [TRUTHY_DATA, isCancellable ? progressToken(m, node) : ownToken(m, node)] },
    { waits: [], pace: 'ready' },
    true,
  );
  const plain = settlementOf(m, { ...value, atoms: value.atoms.filter(({ kind }) => kind !== 'promise') }, node);
  return join({ atoms: atomsOf(value, 'promise') }, makePromise({ ...plain, error: join(plain.error, error) }));
}

export const webview = (m: Machine, node: ts.Node, actions?: Action[]): Value =>
  record(m, node, { webview: only(allocate(m, node, { tag: 'Webview', actions })) }, 'WebviewPanel');

export const DISPLAY_FUNCTIONS = handlers(
  {
    'withProgress withScmProgress': withProgress,
    'createTerminal setStatusBarMessage'(m, call) {
      display(m, call, wordings(join(arg(call, 0), option(m, arg(call, 0), 'name', call.node)))[0]);
      if (call.name === 'createTerminal') listenToTerminal(m, call, option(m, arg(call, 0), 'pty', call.node));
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
);
