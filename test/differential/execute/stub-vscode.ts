import type { Choose } from './choices.ts';
import type { Person } from './person.ts';
import { ask, EventEmitter, stubWindow } from './stub-window.ts';

class CancellationError extends Error {}

class CancellationTokenSource {
  private readonly cancelled = new EventEmitter();
  token = { isCancellationRequested: false, onCancellationRequested: this.cancelled.event };
  cancel() {
    this.token.isCancellationRequested = true;
    this.cancelled.fire();
  }
  dispose() {}
}

class LanguageModelToolResult {
  constructor(readonly content: unknown[]) {}
}

class LanguageModelTextPart {
  constructor(readonly value: string) {}
}

/** A `vscode` module for one run. Approvals are granted, every setting is a boolean, and no call is cancelled. */
export function stubVscode(person: Person, choose: Choose) {
  const [commands, tools, extensions, settings] = [new Map(), new Map(), new Map(), new Map()];
  const { token } = new CancellationTokenSource();
  const register = (registry, name, value) => {
    registry.set(name, value);
    return { dispose: () => registry.delete(name) };
  };
  const setting = (key) => {
    if (!settings.has(key)) settings.set(key, choose([false, true]));
    return settings.get(key);
  };
  const vscode = {
    CancellationError,
    CancellationTokenSource,
    EventEmitter,
    LanguageModelTextPart,
    LanguageModelToolResult,
    ProgressLocation: { Notification: 15 },
    ViewColumn: { One: 1 },
    window: stubWindow(person, token),
    workspace: { getConfiguration: (section) => ({ get: (key) => setting(`${section}.${key}`) }) },
    extensions: { getExtension: (id) => extensions.get(id) },
    authentication: {
      getSession: async (_provider, scopes, options) =>
        options?.createIfNone ? ask(person, scopes, { id: 'session' }, new Error('No consent.')) : undefined,
    },
    commands: {
      registerCommand: (id, handler, self) => register(commands, id, handler.bind(self)),
      executeCommand: async (id, ...args) => commands.get(id)(...args),
    },
    lm: {
      registerTool: (name, tool) => register(tools, name, tool),
      async invokeTool(name, options, given = token) {
        await tools.get(name).prepareInvocation?.({ input: options.input }, given);
        return tools.get(name).invoke(options, given);
      },
    },
  };
  return { vscode, extensions };
}
