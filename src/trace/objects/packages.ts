import { isBuiltin } from 'node:module';
import { api, unknown } from '../values/make.ts';
import type { Value } from '../values/value.ts';

/** Packages with the same functions as one of Node's modules. */
const STAND_INS: Record<string, string> = {
  'fs-extra': 'fs',
  'graceful-fs': 'fs',
  'original-fs': 'fs',
  'cross-spawn': 'child_process.spawn',
  execa: 'child_process.execa',
  shelljs: 'child_process.shelljs',
};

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

/** Whether a package can show VS Code's UI on the extension's behalf. */
export const wrapsVsCode = (name: string): boolean => /vscode|azext/.test(name) && !QUIET.has(name);

const CONTAINERS = /^(inversify|tsyringe|typedi|awilix|injection-js|typed-inject|brandi|@needle-di\/core)$/;
const CONTAINER_METHODS =
  /^(get(All)?(Named|Tagged)?(Async)?|resolve(All)?|(re|un)?bind|to([A-Z]\w*)?|(register|provide|when|isBound)\w*|set|has|load|find|filter|map|forEach)$/;

/** Whether a method, called on what a package gave, belongs to one of the extension's services in a container. */
export const isServiceMethod = (from: string | undefined, name: string): boolean =>
  CONTAINERS.test(from ?? '') && !CONTAINER_METHODS.test(name);

/** What importing something that is not part of the checkout gives. */
export function importOutside(specifier: string): Value {
  if (specifier === 'vscode') return api('vscode');
  const name = specifier
    .split('/')
    .slice(0, specifier.startsWith('@') ? 2 : 1)
    .join('/');
  if (name === '@vscode/l10n') return api('vscode.l10n');
  if (Object.hasOwn(STAND_INS, name)) return api(`node:${STAND_INS[name]}`);
  if (isBuiltin(specifier)) return api(`node:${specifier.replace(/^node:/, '').replace('/', '.')}`);
  return unknown({ package: name, defined: true });
}
