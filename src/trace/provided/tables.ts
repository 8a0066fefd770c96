import { ARRAY_FUNCTIONS, ARRAY_METHODS } from '../builtins/arrays.ts';
import { EMITTER_FUNCTIONS, EMITTER_METHODS } from '../builtins/events.ts';
import { KEYED_FUNCTIONS, KEYED_METHODS } from '../builtins/keyed-collections.ts';
import { NODE_FUNCTIONS } from '../builtins/node.ts';
import { OBJECT_FUNCTIONS } from '../builtins/objects.ts';
import { PROCESS_FUNCTIONS, PROCESS_METHODS } from '../builtins/processes.ts';
import { PROMISE_FUNCTIONS } from '../builtins/promises.ts';
import { STRING_FUNCTIONS } from '../builtins/strings.ts';
import type { Handlers } from '../builtins/table.ts';
import { TIMER_FUNCTIONS } from '../builtins/timers.ts';
import { elementOf, readContents } from '../machine/collections.ts';
import type { Handler } from '../machine/machine.ts';
import { joinAll } from '../values/join.ts';
import { atomsOf } from '../values/make.ts';
import { COMMAND_FUNCTIONS } from '../vscode/commands.ts';
import { DISPLAY_FUNCTIONS } from '../vscode/display.ts';
import { EXTENSION_FUNCTIONS, EXTENSION_METHODS } from '../vscode/extensions.ts';
import { listenForPerson, listenToOwnToken, TOKEN_FUNCTIONS, TOKEN_SOURCE_METHODS } from '../vscode/listeners.ts';
import { PICKER_FUNCTIONS, PICKER_METHODS } from '../vscode/pickers.ts';
import { PROMPT_FUNCTIONS } from '../vscode/prompts.ts';
import { CONFIGURATION_METHODS, SETTING_FUNCTIONS, STORAGE_METHODS } from '../vscode/settings.ts';
import { TOOL_FUNCTIONS } from '../vscode/tools.ts';

export const FUNCTIONS: Handlers = new Map(
  [
    ARRAY_FUNCTIONS,
    KEYED_FUNCTIONS,
    OBJECT_FUNCTIONS,
    STRING_FUNCTIONS,
    PROMISE_FUNCTIONS,
    TIMER_FUNCTIONS,
    EMITTER_FUNCTIONS,
    PROCESS_FUNCTIONS,
    NODE_FUNCTIONS,
    COMMAND_FUNCTIONS,
    DISPLAY_FUNCTIONS,
    EXTENSION_FUNCTIONS,
    PICKER_FUNCTIONS,
    PROMPT_FUNCTIONS,
    SETTING_FUNCTIONS,
    TOKEN_FUNCTIONS,
    TOOL_FUNCTIONS,
  ].flatMap((table) => [...table]),
);

export const METHODS: Record<string, Handlers | undefined> = {
  Array: ARRAY_METHODS,
  Map: KEYED_METHODS,
  Set: KEYED_METHODS,
  EventEmitter: EMITTER_METHODS,
  Process: PROCESS_METHODS,
  ProcessStream: PROCESS_METHODS,
  QuickPick: PICKER_METHODS,
  InputBox: PICKER_METHODS,
  WorkspaceConfiguration: CONFIGURATION_METHODS,
  Memento: STORAGE_METHODS,
  CancellationTokenSource: TOKEN_SOURCE_METHODS,
  Extension: EXTENSION_METHODS,
  WeakRef: new Map([
    ['deref', (m, { self }) => joinAll(atomsOf(self, 'object').map((ref) => elementOf(readContents(m, ref))))],
  ]),
};

const fromWebview: Handler = (m, call) => listenForPerson(m, call, 'Webview.onDidReceiveMessage');

/** Members that are known by their name alone, whatever they are called on. */
export const BY_NAME: Handlers = new Map([
  ['onDidReceiveMessage', fromWebview],
  ['onCancellationRequested', listenToOwnToken],
  ['sendText', FUNCTIONS.get('vscode.Terminal.sendText') as Handler],
]);

export const isEvent = (name: string): boolean => /^on(Did|Will)[A-Z]/.test(name);
export const IS_SYNCHRONOUS =
  /^(create|register|get|as(?!External)|from|parse|file|joinPath|with|append|replace|report|dispose|reveal|show$|hide|clear|cancel|trace|debug|info|warn|error|log|match|to[A-Z]|is[A-Z])/;
