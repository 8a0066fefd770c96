import { routes } from '../support/routes.ts';

/** A command changes the state that the tool then tests. */
const changed = (top: string, command: string, test: string) => ({
  verdict: 'can-wait' as const,
  top,
  activate: `commands.registerCommand('sample.change', (given: any) => { ${command}; });`,
  invoke: `if (${test}) await window.showInputBox(); //> blocks`,
});

const STORE = `
  class Store {
    private readonly values: Record<string, unknown> = { locked: false };
    private readonly names = ['first'];
    put(key: string, value: unknown) { this.values[key] = value; }
    at(key: string) { return this.values[key]; }
    all() { return this.names; }
    get list() { return this.names; }
  }
  const store = new Store();`;
const STATE = `const state = { locked: false, view: { open: false } };\nconst names = ['first'];`;

routes(
  'long-lived state takes in what a command does to it',
  {
    'by key': changed(STORE, `store.put('locked', true)`, `store.at('locked')`),
    'by a key that is written out': changed(STATE, `state['locked'] = true`, 'state.locked'),
    'by key, on the instance itself': changed(
      `class Flags { locked = false; put(key: 'locked', value: boolean) { this[key] = value; } }\nconst flags = new Flags();`,
      `flags.put('locked', true)`,
      'flags.locked',
    ),
    'by assigning to the instance': changed(
      `class Flags { locked = false; update(patch: object) { Object.assign(this, patch); } }\nconst flags = new Flags();`,
      `flags.update(given)`,
      'flags.locked',
    ),
    'through `Reflect.set`': changed(STATE, `Reflect.set(state, 'locked', true)`, 'state.locked'),
    "through a method's result": changed(STORE, `store.all().push('second')`, 'store.all().length > 1'),
    'through a getter': changed(STORE, `store.list.push('second')`, 'store.all().length > 1'),
    'through a local variable': changed(STATE, `const list = names; list.push('second')`, 'names.length > 1'),
    'through a parameter': changed(
      `${STATE}\nfunction add(list: string[]) { list.push('second'); }`,
      'add(names)',
      'names.length > 1',
    ),
    'through a parameter with no type': changed(
      `${STATE}\nconst lock = (target: any) => { target.locked = true; };`,
      'lock(state)',
      'state.locked',
    ),
    'through two parameters, by key': changed(
      `${STATE}\nconst put = (target: any, key: string) => { target[key] = true; };\nconst lock = (target: any) => put(target, 'locked');`,
      'lock(state)',
      'state.locked',
    ),
    'through a part that is taken out': changed(
      STATE,
      `const { view }: any = state; view.open = true`,
      'state.view.open',
    ),
    'through the elements of a list': changed(
      `const rows: any[] = [{ stale: false }];`,
      `rows.forEach((row) => { row.stale = true; })`,
      'rows[0].stale',
    ),
    'through the values of a map': changed(
      `const rows = new Map<string, any>([['a', { stale: false }]]);`,
      `rows.get(given).stale = true`,
      `rows.get('a').stale`,
    ),
    'through a field of another object': changed(
      `${STATE}\nclass Editor { constructor(private readonly list: string[]) {} add() { this.list.push('second'); } }`,
      'new Editor(names).add()',
      'names.length > 1',
    ),
    'by emptying a list': changed(STATE, 'names.length = 0', 'names.length === 0'),
    'and not what it does to a copy, or to a namesake': {
      ...changed(
        `${STORE}\n${STATE}\nclass Other { all() { return [] as string[]; } }`,
        `[...names].push('second'); new Other().all().push('second'); const copy: any = { ...state }; copy.locked = true`,
        '',
      ),
      verdict: 'never-waits',
      invoke: `if (names.length > 1 || store.all().length > 1 || state.locked) await window.showInputBox();`,
    },
  },
  { runs: false },
);

routes('a write by key reaches the properties that a record has', {
  'within a call': {
    verdict: 'can-wait',
    invoke: `
      const wanted: Record<string, boolean> = { a: false };
      wanted[options.input.name ?? 'b'] = true;
      if (wanted.a) await window.showInputBox(); //> blocks`,
  },
});

const CACHE = `
  class Cache {
    private readonly running = new Map<string, Thenable<unknown>>();
    once(key: string, start: () => Thenable<unknown>) {
      const work = this.running.get(key) ?? start();
      this.running.set(key, work);
      return work;
    }
  }
  const [cache, other] = [new Cache(), new Cache()];`;
const SESSIONS = (guard: string) => `${CACHE}
  async function session(wishes: { createIfNone?: boolean }) {
    const look = () => vscode.authentication.getSession('acme', [], { ...wishes });
    ${guard}
    return cache.once('session', look);
  }`;
const SIGN_IN = `commands.registerCommand('sample.signIn', () => session({ createIfNone: true }));`;

routes(
  'a cache holds only the work that is put into it',
  {
    'not that of another instance': {
      verdict: 'never-waits',
      top: CACHE,
      activate: `commands.registerCommand('sample.ask', () => other.once('a', () => window.showInputBox()));`,
      invoke: `await cache.once('a', async () => 1);`,
    },
    'nor that of another key': {
      verdict: 'never-waits',
      top: CACHE,
      activate: `commands.registerCommand('sample.ask', () => cache.once('b', () => window.showInputBox()));`,
      invoke: `await cache.once('a', async () => 1);`,
    },
    'nor what a guard keeps out of it': {
      verdict: 'never-waits',
      top: SESSIONS('if (wishes.createIfNone) return look();'),
      activate: SIGN_IN,
      invoke: `await session({});`,
    },
    "but a command's work under the same key": {
      verdict: 'waits',
      really: 'can-wait',
      top: CACHE,
      activate: `commands.registerCommand('sample.ask', () => cache.once('a', () => window.showInputBox())); //> blocks`,
      invoke: `await cache.once('a', async () => 1);`,
    },
    'also through the same caller, where no guard keeps it out': {
      verdict: 'can-wait',
      top: SESSIONS('').replace('{ ...wishes });', '{ ...wishes }); //> blocks'),
      activate: SIGN_IN,
      invoke: `await session({});`,
    },
  },
  { runs: false },
);

routes(
  'a stored callback is not only what the calls by name pass',
  {
    'where a subclass passes one to `super`': {
      verdict: 'not-known',
      top: `let hook = () => {};
        class Base { constructor(given: () => void) { hook = given; } }
        class Asking extends Base { constructor() { super(() => window.showInputBox()); } }`,
      activate: `commands.registerCommand('sample.change', () => { new Base(() => {}); new Asking(); });`,
      invoke: 'await hook(); //> unknown-callee',
    },
  },
  { runs: false },
);
