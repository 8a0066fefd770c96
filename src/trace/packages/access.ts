// Which unread packages can wait on a person by themselves.
import type { Machine } from '../machine/machine.ts';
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

/** Packages that ask a person without VS Code: in a dialog of the system, in a browser or on a terminal. */
const ASKS = new Set(
  `sudo-prompt @vscode/sudo-prompt electron-sudo inquirer prompts enquirer @clack/prompts
  readline-sync node-notifier`.split(/\s+/),
);

/** Whether a package can prompt, going by what is known of it alone. */
export const isKnownToAsk = (name: string): boolean =>
  ASKS.has(name) || name.startsWith('@inquirer/') || (/vscode|azext/.test(name) && !QUIET.has(name));

/** `hasApi` says that the extension has handed it a part of VS Code's API. */
export const mayPrompt = (m: Machine, name: string, hasApi: boolean): boolean =>
  isKnownToAsk(name) || (!QUIET.has(name) && (hasApi || hasRegistered(m, name)));
