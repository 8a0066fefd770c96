import type { Person, Prompt } from './person.ts';

export class EventEmitter {
  private readonly listeners = new Set<(value: unknown) => void>();
  event = (listener, self?, disposables?) => {
    const bound = (value) => listener.call(self, value);
    this.listeners.add(bound);
    const subscription = { dispose: () => this.listeners.delete(bound) };
    disposables?.push(subscription);
    return subscription;
  };
  fire(value?) {
    for (const listener of [...this.listeners]) listener(value);
  }
  dispose() {
    this.listeners.clear();
  }
}

/** Generated programs number their prompts. Any other prompt goes by the place of the call that showed it. */
const labelOf = (shown: unknown) =>
  String(/prompt \d+/.exec(JSON.stringify(shown)) ?? /<anonymous>:\d+:\d+/.exec(String(new Error().stack)));

export const ask = (person: Person, shown: unknown, answer: unknown, refusal?: Error) =>
  new Promise((resolve, reject) =>
    person.see({
      label: labelOf(shown),
      accept: () => resolve(answer),
      dismiss: () => (refusal ? reject(refusal) : resolve(undefined)),
    }),
  );

/** A quick pick or an input box. Accepting leaves it open, and hiding or disposing it fires `onDidHide`. */
function quickInput(person: Person) {
  const [accepted, hidden, selected] = [new EventEmitter(), new EventEmitter(), new EventEmitter()];
  let prompt: Prompt | undefined;
  const hide = () => {
    if (!prompt) return;
    person.ignored.delete(prompt);
    prompt = undefined;
    queueMicrotask(() => hidden.fire());
  };
  const accept = () => {
    if (!prompt) return;
    input.value = 'typed';
    input.selectedItems = input.items.slice(0, 1);
    selected.fire(input.selectedItems);
    accepted.fire();
  };
  const input = {
    title: '',
    value: '',
    items: [],
    selectedItems: [],
    onDidAccept: accepted.event,
    onDidHide: hidden.event,
    onDidChangeSelection: selected.event,
    show() {
      prompt = { label: labelOf(input.title), accept, dismiss: hide };
      person.see(prompt);
    },
    hide,
    dispose: hide,
  };
  return input;
}

function webviewPanel(person: Person, title: string) {
  const [messages, closed] = [new EventEmitter(), new EventEmitter()];
  person.see({ label: labelOf(title), accept: () => messages.fire({ type: 'submit' }), dismiss: () => closed.fire() });
  return {
    webview: { html: '', onDidReceiveMessage: messages.event },
    onDidDispose: closed.event,
    dispose: () => closed.fire(),
  };
}

export function stubWindow(person: Person, token: unknown) {
  const message = (text, ...rest) => {
    const button = rest.find((item) => typeof item === 'string');
    return ask(person, text, button);
  };
  return {
    showInformationMessage: message,
    showWarningMessage: message,
    showErrorMessage: message,
    showQuickPick: (items, options = {}) => ask(person, options, items[0]),
    showInputBox: (options = {}) => ask(person, options, 'typed'),
    showOpenDialog: (options = {}) => ask(person, options, [{ fsPath: '/chosen' }]),
    showSaveDialog: (options = {}) => ask(person, options, { fsPath: '/chosen' }),
    showWorkspaceFolderPick: (options = {}) => ask(person, options, { name: 'folder' }),
    createQuickPick: () => quickInput(person),
    createInputBox: () => quickInput(person),
    createWebviewPanel: (_type, title) => webviewPanel(person, title),
    withProgress: async (_options, task) => task({ report() {} }, token),
  };
}
