import type { ts } from 'ts-morph';
import { settlementOf } from '../async/settlement.ts';
import { noteClosedBy } from '../async/timers.ts';
import { arg, argumentNode, handlers } from '../builtins/table.ts';
import { anyNumberOf, collection, contentsOf, elementOf } from '../machine/collections.ts';
import type { Action } from '../machine/frame.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { fork } from '../machine/paths.ts';
import { act, foreignError, promiseOf, waitFor } from '../machine/steps.ts';
import { holdsToken } from '../machine/token.ts';
import { join, joinAll, makePromise } from '../values/join.ts';
import { truthOf } from '../values/logic.ts';
import { atomsOf, DATA, NEVER, SOME_DATA, TRUTHY_DATA, UNDEFINED, unknown } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { wordings } from '../values/wording.ts';
import { option } from './options.ts';
import { callProviders } from './providers.ts';
import { SURFACE } from './tables/surface.ts';

export const answer = ({ atoms }: Value): Value => ({ atoms, origin: { about: 'answer' } });

export const labelIn = (m: Machine, options: Value, node: ts.Node): string | undefined =>
  ['title', 'placeHolder', 'placeholder', 'prompt', 'openLabel', 'saveLabel'].flatMap((name) =>
    wordings(option(m, options, name, node)),
  )[0];

export function show(m: Machine, call: Call, target: string, widget: string, label?: string): Action {
  const closesOnCancel = holdsToken(call.args) || undefined;
  // Buttons such as Yes and No do not make a message the function's own.
  const parts = target.endsWith('Message') ? [0] : [0, 1];
  const subjects = parts.flatMap((index) => argumentNode(call, index) ?? []);
  const action = act(m, call.node, {
    effect: { effect: 'ui', target, widget, label, closesOnCancel },
    passesToken: closesOnCancel,
    subjects: subjects.length > 0 ? subjects : undefined,
  });
  for (const token of atomsOf(call.args.at(-1), 'object')) if (token.tag === 'OwnToken') token.actions = [action];
  noteClosedBy(m, action, call.args.at(-1));
  return action;
}

function showInWindow(m: Machine, call: Call, label: string | undefined, widget?: string): Action {
  const target = `window.${call.name}`;
  return show(m, call, target, widget ?? SURFACE[target]?.prompts ?? 'prompt', label);
}

const answered = (action: Action, value: Value): Value => promiseOf(action, answer(join(value, UNDEFINED)));

function showMessage(m: Machine, call: Call): Value {
  const [message = UNDEFINED, ...rest] = call.args;
  const isOptions = (value: Value): boolean => atomsOf(value, 'object').some(({ fields }) => !fields.has('title'));
  const isModal = rest[0] && isOptions(rest[0]) && truthOf(option(m, rest[0], 'modal', call.node)) === true;
  const items = rest.filter((value, index) => index > 0 || !isOptions(value));
  return answered(
    showInWindow(m, call, wordings(message)[0], isModal ? 'modal message' : undefined),
    joinAll([...items, call.more ?? NEVER]),
  );
}

function showQuickPick(m: Machine, call: Call): Value {
  const items = settlementOf(m, arg(call, 0), call.node);
  const action = showInWindow(m, call, labelIn(m, arg(call, 1), call.node));
  const item = elementOf(contentsOf(m, items.value, call.node));
  const many = truthOf(option(m, arg(call, 1), 'canPickMany', call.node));
  const picked = join(
    many ? NEVER : item,
    many === false ? NEVER : collection(m, call.node, anyNumberOf(answer(item))),
  );
  return makePromise({
    value: answer(join(picked, UNDEFINED)),
    error: items.error,
    waits: [...items.waits, ...waitFor(action)],
    pace: 'work',
  });
}

/** Signing in prompts where the options ask for a session to be made. */
function getSession(m: Machine, call: Call): Value {
  const asks = ['createIfNone', 'forceNewSession'].map((name) => truthOf(option(m, arg(call, 2), name, call.node)));
  const silently = (): Value => makePromise({ value: DATA, pace: 'work' });
  if (asks.every((truth) => truth === false)) return silently();
  const signIn = (): Value => {
    const request = show(m, call, 'authentication.getSession', 'sign-in request', wordings(arg(call, 0))[0]);
    const created = callProviders(m, call, { provider: 'AuthenticationProvider', methods: ['createSession'], key: 0 });
    return join(promiseOf(request, answer(TRUTHY_DATA), foreignError(m)), created);
  };
  return asks[1] ? signIn() : unlessSettled(m, call, 'a session exists already', signIn, TRUTHY_DATA);
}

function unlessSettled(m: Machine, { node }: Call, text: string, prompt: () => Value, known: Value): Value {
  return fork(m, [
    { test: { node, text, holds: false, byHost: true }, run: prompt },
    { test: { node, text, holds: true, byHost: true }, run: () => makePromise({ value: known, pace: 'work' }) },
  ]);
}

function requestTrust(m: Machine, call: Call): Value {
  const prompt = (): Value =>
    answered(
      show(
        m,
        call,
        `workspace.${call.name}`,
        'trust request',
        wordings(option(m, arg(call, 0), 'message', call.node))[0],
      ),
      SOME_DATA,
    );
  return unlessSettled(m, call, 'it is trusted already', prompt, TRUTHY_DATA);
}

export const PROMPT_FUNCTIONS = new Map([
  ...handlers(
    {
      'showInformationMessage showWarningMessage showErrorMessage': showMessage,
      showQuickPick,
      showInputBox: (m, call) => answered(showInWindow(m, call, labelIn(m, arg(call, 0), call.node)), SOME_DATA),
      'showWorkspaceFolderPick showOpenDialog showSaveDialog': (m, call) =>
        answered(
          showInWindow(m, call, labelIn(m, arg(call, 0), call.node)),
          unknown({ truth: true, defined: true, filled: true }),
        ),
    },
    'vscode.window.',
  ),
  ...handlers({
    'vscode.authentication.getSession': getSession,
    'vscode.workspace.requestWorkspaceTrust vscode.workspace.requestResourceTrust': requestTrust,
    'vscode.workspace.saveAs': (m, call) => answered(show(m, call, 'workspace.saveAs', 'save dialog'), TRUTHY_DATA),
  }),
]);
