// Which unread packages can wait on a person by themselves.

import { ts } from 'ts-morph';
import { exportNamedBy } from '../../index/package-uses.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { truthOf, whereDefined } from '../values/logic.ts';
import { NEVER, soleString } from '../values/make.ts';
import type { Obj } from '../values/value.ts';
import { hasRegistered } from './offers.ts';

/** Packages that bear VS Code's name, but that have no access to its UI or never wait on it. */
const QUIET = new Set(
  `vscode-uri vscode-jsonrpc vscode-languageclient vscode-languageserver vscode-languageserver-protocol
  vscode-languageserver-textdocument vscode-languageserver-types vscode-nls vscode-extension-telemetry vscode-tas-client
  vscode-debugprotocol vscode-debugadapter vscode-ripgrep vscode-textmate vscode-oniguruma vscode-codicons
  vscode-css-languageservice vscode-html-languageservice vscode-json-languageservice vscode-markdown-languageservice
  @vscode/extension-telemetry @vscode/debugprotocol @vscode/debugadapter @vscode/prompt-tsx @vscode/ripgrep
  @vscode/tree-sitter-wasm @vscode/codicons @vscode/iconv-lite-umd @vscode/sqlite3 @vscode/copilot-api
  @vscode/proxy-agent @vscode/zeromq`.split(/\s+/),
);

/** Packages that ask a person without VS Code: in a dialog of the system, in a browser, in an editor or on a terminal. */
const ASKS = new Set(
  `sudo-prompt @vscode/sudo-prompt electron-sudo inquirer prompts enquirer @clack/prompts
  readline-sync external-editor node-notifier @google-cloud/local-auth`.split(/\s+/),
);

/** Whether a package can prompt, going by what is known of it alone. */
export const isKnownToAsk = (name: string): boolean =>
  ASKS.has(name) || name.startsWith('@inquirer/') || (/vscode|azext/.test(name) && !QUIET.has(name));

/** `hasApi` says that the extension has handed it a part of VS Code's API. */
export const mayPrompt = (m: Machine, name: string, hasApi: boolean): boolean =>
  isKnownToAsk(name) || (!QUIET.has(name) && (hasApi || hasRegistered(m, name)));

/** The classes and methods that sign in through a browser, in packages whose other parts ask nothing. */
const SIGN_INS = new Map([
  ['@azure/identity', ['InteractiveBrowserCredential', 'DeviceCodeCredential']],
  ['@azure/msal-node', ['acquireTokenInteractive', 'acquireTokenByDeviceCode']],
]);

/** Whether a call is of such a method, or on an object that is or holds an instance of such a class. */
export function signsIn(m: Machine, name: string, call: Call, holdings: Obj[]): boolean {
  if (call.isNew) return false;
  const isCredential = ({ site }: Obj): boolean => {
    const made = ts.isNewExpression(site) ? exportNamedBy(m.world.sourceOf(site), site.expression) : undefined;
    return made !== undefined && SIGN_INS.get(made.package)?.includes(made.name) === true;
  };
  return SIGN_INS.get(name)?.includes(call.name ?? '') === true || holdings.some(isCredential);
}

/** Packages that start a program for a person, and that wait until it is closed if their options say `wait`. */
const LAUNCHERS = new Set(['open', 'open-editor']);

export function awaitsProgram(m: Machine, name: string, { node, args: [, options] }: Call): boolean {
  const given = LAUNCHERS.has(name) && options ? whereDefined(options) : NEVER;
  return given.atoms.length > 0 && truthOf(m.read(given, 'wait', node)) !== false;
}

/** Packages that serve pages, such as the one to which a browser returns after a sign-in. */
const SERVERS = new Set('express koa koa-router @koa/router fastify @hapi/hapi restify polka connect hono'.split(' '));
const SOCKET_SERVERS = new Set(['ws', 'socket.io']);

/** Whether a call gives a server a handler that can end a wait, and not one for its start or its stop. */
export function awaitsRequest(name: string, { name: method = '', args }: Call): boolean {
  const event = soleString(args[0]);
  const isHandler = SERVERS.has(name)
    ? !['listen', 'ready', 'close'].includes(method) && event !== 'listening' && event !== 'error'
    : SOCKET_SERVERS.has(name) && (event === 'connection' || event === 'connect');
  return isHandler && args.some((value) => canEndAWait(value));
}
