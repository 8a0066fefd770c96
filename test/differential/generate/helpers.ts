import { INPUT_TYPE } from '../../support/sample.ts';

/** The shared module of a generated extension. A program gets only the entries that it uses. */
export const HELPERS: Record<string, string> = {
  Input: INPUT_TYPE,
  Job: 'interface Job { input: Input; token: vscode.CancellationToken }',
  Task: 'type Task = (job: Job, flag: boolean) => Promise<boolean>;',
  Runner: 'interface Runner { run: Task }',
  WillRun: 'interface WillRun { job: Job; flag: boolean; waitUntil(work: Promise<boolean>): void }',
  memory: 'const memory = { changed: false };',
  log: 'const log: string[] = [];',
  markChanged: 'function markChanged(target: { changed: boolean }) { target.changed = true; }',
  putInto: 'function putInto(target: any, key: string) { target[key] = true; }',
  entriesOf: 'const entriesOf = () => log;',
  polled: `async function polled<T>(work: Thenable<T>) {
    let [over, value]: [boolean, T?] = [false];
    work.then((given) => { value = given; over = true; }, () => { over = true; });
    while (!over) await sleep(200);
    return value;
  }`,
  emitted: `function emitted<T>(work: Thenable<T>) {
    const target = new EventTarget();
    const announce = () => target.dispatchEvent(new Event('over'));
    work.then(announce, announce);
    return new Promise<boolean>((resolve) => target.addEventListener('over', () => resolve(true)));
  }`,
  afterConnecting: `function afterConnecting<T>(start: () => Thenable<T>) {
    let timer: NodeJS.Timeout;
    const limit = new Promise<undefined>((resolve) => { timer = setTimeout(() => resolve(undefined), 1000); });
    return Promise.race([sleep(1).then(() => { clearTimeout(timer); return start(); }), limit]);
  }`,
  unlessUrl: `async function unlessUrl(text: string, otherwise: () => Promise<boolean>) {
    try { return new URL(text).host !== ''; } catch { return otherwise(); }
  }`,
  before: `function before(first: Task) {
    return (_target: object, _key: string, descriptor: PropertyDescriptor) => {
      const original = descriptor.value;
      descriptor.value = async function (job: Job, flag: boolean) { await first(job, flag); return original.call(this, job, flag); };
    };
  }`,
  sleep: 'const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));',
  createDeferred: `function createDeferred<T>() {
    let resolve!: (value: T) => void;
    let reject!: (error: unknown) => void;
    const promise = new Promise<T>((yes, no) => { resolve = yes; reject = no; });
    return { promise, resolve, reject };
  }`,
  throughDeferred: `function throughDeferred<T>(work: Thenable<T>) {
    const deferred = createDeferred<T>();
    work.then((value) => deferred.resolve(value), (error) => deferred.reject(error));
    return deferred.promise;
  }`,
  withTimeout: `function withTimeout<T>(work: Thenable<T>, ms: number) {
    return new Promise<T | undefined>((resolve, reject) => {
      const timer = setTimeout(() => resolve(undefined), ms);
      work.then((value) => { clearTimeout(timer); resolve(value); }, reject);
    });
  }`,
  raceCancellation: `function raceCancellation<T>(work: Thenable<T>, token: vscode.CancellationToken) {
    return new Promise<T>((resolve, reject) => {
      const listener = token.onCancellationRequested(() => reject(new vscode.CancellationError()));
      Promise.resolve(work).then(resolve, reject).finally(() => listener.dispose());
    });
  }`,
  confirmWith: `async function confirmWith(question: string) {
    return (await vscode.window.showInformationMessage(question, 'Yes', 'No')) === 'Yes';
  }`,
  pickWithDeferred: `async function pickWithDeferred(title: string) {
    const picker = vscode.window.createQuickPick();
    const deferred = createDeferred<vscode.QuickPickItem | undefined>();
    picker.title = title;
    picker.items = [{ label: 'a' }];
    picker.onDidAccept(() => deferred.resolve(picker.selectedItems[0]));
    picker.onDidHide(() => deferred.resolve(undefined));
    picker.show();
    try {
      return await deferred.promise;
    } finally {
      picker.dispose();
    }
  }`,
  typeWithExecutor: `function typeWithExecutor(title: string) {
    return new Promise<string | undefined>((resolve) => {
      const box = vscode.window.createInputBox();
      box.title = title;
      box.onDidAccept(() => { resolve(box.value); box.hide(); });
      box.onDidHide(() => resolve(undefined));
      box.show();
    });
  }`,
  BaseWorker: `abstract class BaseWorker {
    run(job: Job, flag: boolean) { return this.work(job, flag); }
    protected abstract work(job: Job, flag: boolean): Promise<boolean>;
  }`,
  Adapter: `class Adapter {
    constructor(private readonly inner: Runner) {}
    run(job: Job, flag: boolean) { return this.inner.run(job, flag); }
  }`,
  traced: `function traced(_name: string) {
    return (_target: object, _key: string, descriptor: PropertyDescriptor) => {
      const original = descriptor.value;
      descriptor.value = function (...args: unknown[]) { return original.apply(this, args); };
      return descriptor;
    };
  }`,
  logged: 'const logged = (inner: Task): Task => async (...args) => await inner(...args);',
  container: `const container = new (class {
    private readonly services = new Map<symbol, unknown>();
    bind(key: symbol, service: unknown) { this.services.set(key, service); }
    get<T>(key: symbol) { return this.services.get(key) as T; }
  })();`,
  CommandManager: `class CommandManager {
    register(id: string, handler: (...args: any[]) => unknown) { return vscode.commands.registerCommand(id, handler); }
    execute<T>(id: string, ...rest: unknown[]) { return vscode.commands.executeCommand<T>(id, ...rest); }
  }`,
  asTool: `const asTool = (inner: Task): vscode.LanguageModelTool<{ outer: Input; given: boolean }> => ({
    async invoke({ input }, token) {
      await inner({ input: input.outer, token }, input.given);
      return new vscode.LanguageModelToolResult([]);
    },
  });`,
  callTool: `async function callTool(name: string, job: Job, given: boolean) {
    await vscode.lm.invokeTool(name, { input: { outer: job.input, given }, toolInvocationToken: undefined }, job.token);
    return true;
  }`,
  OtherApi: `interface OtherApi {
    choose(title: string): Promise<string | undefined>;
    exclusively(work: () => Promise<boolean>): Promise<boolean>;
  }`,
  otherApi: `async function otherApi() {
    const extension = vscode.extensions.getExtension('acme.other')!;
    await extension.activate();
    return extension.exports as OtherApi;
  }`,
  Link: 'interface Link { run(): Promise<boolean>; next?: Link }',
  runLinked: `async function runLinked(first: Link) {
    let result = false;
    for (let link: Link | undefined = first; link; link = link.next) result = await link.run();
    return result;
  }`,
  WizardStep: 'type WizardStep = (state: { done: boolean }) => Promise<WizardStep | void>;',
  runSteps: `async function runSteps(first: WizardStep) {
    const state = { done: false };
    let step: WizardStep | void = first;
    while (step) step = await step(state);
    return state.done;
  }`,
  fireAndWait: `async function fireAndWait(emitter: vscode.EventEmitter<WillRun>, job: Job, flag: boolean) {
    const pending: Promise<boolean>[] = [];
    emitter.fire({ job, flag, waitUntil: (work) => { pending.push(work); } });
    await Promise.all(pending);
    return true;
  }`,
  firstOf: `async function firstOf(values: AsyncIterable<boolean>) {
    for await (const value of values) return value;
    return false;
  }`,
  Queue: `class Queue {
    private tail: Promise<unknown> = Promise.resolve();
    add<T>(work: () => Promise<T>) {
      const result = this.tail.then(work);
      this.tail = result.catch(() => undefined);
      return result;
    }
  }`,
};

export const IGNORE_ERRORS = `declare global { interface Promise<T> { ignoreErrors(): void } }
Promise.prototype.ignoreErrors = function () { this.catch(() => undefined); };`;

export const OTHER_EXTENSION = `import * as vscode from 'vscode';
export function activate() {
  const choose = async (title: string) => vscode.window.showQuickPick(['a', 'b'], { title });
  vscode.commands.registerCommand('other.choose', choose);
  return { choose, exclusively: async (work: () => Promise<boolean>) => await work() };
}`;

/** The helpers that some code uses, directly or not. */
export function helpersOf(code: string, found = new Set<string>()) {
  for (const word of code.match(/\w+/g) ?? []) {
    if (Object.hasOwn(HELPERS, word) && !found.has(word)) helpersOf(HELPERS[word], found.add(word));
  }
  return Object.keys(HELPERS).filter((name) => found.has(name));
}
