import type { Host } from '../machine/host.ts';
import { TOKEN } from '../machine/token.ts';
import { HOST_MODEL, runTool } from './chat-host.ts';
import { callApi, callByType, methodOf, readApi, readProperty } from './dispatch.ts';
import { extensionContext, readByType } from './extensions.ts';
import { manifestValue } from './manifest.ts';
import { callCopy, isInstanceOf } from './resources.ts';
import { anyInput, givenInput, invocationOptions } from './tool-input.ts';

export const VS_CODE: Host = {
  version: HOST_MODEL,
  owns: (path) => path === 'vscode' || path.startsWith('vscode.'),
  readApi,
  callApi,
  methodOf,
  readProperty,
  callByType,
  readByType,
  callCopy,
  isInstanceOf,
  manifestValue,
  extensionContext,
  anyInput,
  givenInput,
  callTool: (m, name, registrations, input, node) =>
    runTool(m, name, registrations, invocationOptions(m, input, node), TOKEN),
};
