// What a command has done with an unread package, by other names and in other ways than the tool's call shows.
import { expect, test } from 'vitest';
import { type RouteCase, routes, traceFixture } from '../support/routes.ts';

const unread = (title: string, cases: Record<string, RouteCase>) => routes(title, cases, { runs: false });
const command = (code: string) => `commands.registerCommand('sample.run', async (id) => { ${code} });`;
const ASK = 'const ask = () => window.showInputBox();';

/** The tool awaits `send`, and a command has handed `ask` over. */
const handedOver = (top: string, code: string, send: string): RouteCase => ({
  verdict: 'can-wait',
  top: `${top}\n${ASK} //> blocks`,
  activate: command(code),
  invoke: `await ${send};`,
});
const COURIER = `import { Courier } from 'courier'; const courier = new Courier();`;

const PLUGIN = `import { Plugin, send } from 'courier';`;

/** A command gives a module an instance of `Keys` by way of a member of its owner. */
const byName = (members: string, given: string): RouteCase => ({
  verdict: 'not-known',
  top: `import { send, use } from 'courier'; class Keys { provideToken() { return window.showInputBox(); } }
    class Owner { ${members} start() { return use(${given}); } }`,
  activate: `commands.registerCommand('sample.run', () => new Owner().start());`,
  invoke: `await send('/'); //> ui-package`,
});

unread('a function that a command gives to a module', {
  'that is required': handedOver(`const courier = require('courier');`, 'courier.use(ask);', `courier.send('/')`),
  'that is imported in the call': handedOver(
    '',
    `const { use } = await import('courier'); use(ask);`,
    `(await import('courier')).send('/')`,
  ),
  'by assignment': handedOver(`import { Config, send } from 'courier';`, 'Config.token = ask;', `send('/')`),
  'under another name': handedOver(
    `import * as courier from 'courier'; const http = courier;`,
    'http.use(ask);',
    `courier.send('/')`,
  ),
  'through a plug-in': handedOver(
    `import courier from 'courier'; import retry from 'again';`,
    'retry(courier, { ask });',
    `courier.send('/')`,
  ),
  'in a constructor whose result is dropped': handedOver(PLUGIN, 'new Plugin(ask);', `send('/')`),
  'in a constructor whose result is only disposed of': handedOver(
    PLUGIN,
    'context.subscriptions.push(new Plugin({ ask }));',
    `send('/')`,
  ),
  'in a constructor whose result is only started': {
    verdict: 'not-known',
    top: `${PLUGIN} ${ASK}`,
    activate: command('new Plugin(ask).start();'),
    invoke: `await send('/'); //> ui-package`,
  },
  'but not in one whose result is put to work': {
    verdict: 'never-waits',
    top: `${PLUGIN} ${ASK}`,
    activate: command('const plugin = new Plugin(ask); await plugin.run(id);'),
    invoke: `await send('/');`,
  },
  'as a method of an instance in a field': byName('keys = new Keys();', 'this.keys'),
  'as a method of an instance behind an interface': byName(
    'keys: { provideToken(): unknown }; constructor() { this.keys = new Keys(); }',
    '{ keys: this.keys }',
  ),
  'as a method of an instance that a call gives': byName('keys() { return new Keys(); }', 'this.keys()'),
  'but not as a method that the extension calls itself': {
    ...byName('keys = new Keys(); renew() { return this.keys.provideToken(); }', 'this.keys'),
    verdict: 'never-waits',
    invoke: `await send('/');`,
  },
  'at the start of a chain that is dropped': {
    verdict: 'not-known',
    top: `import courier from 'courier'; ${ASK}`,
    activate: command('courier.use(ask).start();'),
    invoke: `await courier.send('/'); //> ui-package`,
  },
  'as a method of an instance': {
    verdict: 'not-known',
    top: `import { send, use } from 'courier'; class Keys { provideToken() { return window.showInputBox(); } }`,
    activate: `commands.registerCommand('sample.run', () => use(new Keys()));`,
    invoke: `await send('/'); //> ui-package`,
  },
});

unread('a function that a command gives to an object', {
  'through a plug-in': handedOver(`${COURIER} import retry from 'again';`, 'retry(courier, ask);', `courier.send('/')`),
  "through a plug-in's constructor": handedOver(
    `${COURIER} import { Retry } from 'again';`,
    'new Retry(courier, ask);',
    `courier.send('/')`,
  ),
  'through a part with a name': handedOver(
    COURIER,
    'const hooks = courier.hooks.before; hooks.add(ask);',
    `courier.send('/')`,
  ),
  'through a pattern': handedOver(COURIER, 'const { use } = courier; use(ask);', `courier.send('/')`),
  'in a record of dependencies': handedOver(
    `${COURIER} function wire(needs: { link: Courier }) { needs.link.use(ask); }`,
    'wire({ link: courier });',
    `courier.send('/')`,
  ),
  'in a record that is taken apart': handedOver(
    `${COURIER} function wire({ courier: link }) { link.use(ask); }`,
    'wire({ courier });',
    `courier.send('/')`,
  ),
  'in a map': handedOver(
    `import { Line } from 'line'; const lines = new Map([['a', new Line()]]); const lineOf = (key) => lines.get(key);`,
    'lineOf(id).add(ask);',
    `lineOf('a').add(() => 1)`,
  ),
  'in a record with computed keys': handedOver(
    `import line from 'line'; const lines = {}; const lineOf = (key) => (lines[key] ??= line(1));`,
    'lineOf(id)(ask);',
    'lineOf(options.input.name)(() => 1)',
  ),
  'in a loop over a list': handedOver(
    `${COURIER} const all = [new Courier()];`,
    'for (const one of all) one.use(ask);',
    `all[0].send('/')`,
  ),
  'in a callback over a list': handedOver(
    `${COURIER} const all = [new Courier()];`,
    'all.forEach((one) => one.use(ask));',
    `all[0].send('/')`,
  ),
  'as `this`': handedOver(
    `import { Base } from 'courier'; class Own extends Base { guard() { this.use(ask); } } const own = new Own();`,
    'own.guard();',
    `own.send('/')`,
  ),
  'by way of a closure in a wrapper that the tool uses too': handedOver(
    `${COURIER} const run = (job: () => unknown) => courier.add(async () => job());`,
    'run(ask);',
    'run(() => 1)',
  ),
  'by way of wrappers with no types': handedOver(
    `${COURIER} const a = (job) => courier.add(job); const b = (job) => a(job); const c = (job) => b(job);`,
    'c(ask);',
    'courier.add(() => 1)',
  ),
  'in a `then` that releases what it gets': {
    verdict: 'can-wait',
    top: `${COURIER} ${ASK} //> blocks`,
    activate: command('courier.take().then(async (release) => { await ask(); release(); });'),
    invoke: 'await courier.take();',
  },
  'but not in a `then` that only shows what it gets': {
    verdict: 'never-waits',
    top: COURIER,
    activate: command(`courier.send('/').then((names) => window.showQuickPick(names.map(String)));`),
    invoke: `await courier.send('/');`,
  },
  'but not a callback of the list that holds it': {
    verdict: 'never-waits',
    top: `${COURIER} const all = [new Courier()];`,
    activate: command('all.filter(Boolean).forEach(() => window.showInputBox());'),
    invoke: `await all[0].send('/');`,
  },
});

const viaWrappers = (top: string, code: string): RouteCase =>
  handedOver(`${COURIER} type F = () => unknown; ${top}`, code, `courier.send('/')`);
const quietWrappers = (top: string, code: string): RouteCase => ({
  ...viaWrappers(top, code),
  verdict: 'never-waits',
  top: `${COURIER} type F = () => unknown; ${top} ${ASK}`,
});
const FIVE =
  'const a = (f: F) => courier.use(f), b = (f: F) => a(f), c = (f: F) => b(f), d = (f: F) => c(f), e = (f: F) => d(f);';

const TAKES_APART =
  'function add({ before, after }: { before: F; after: F; done: F }) { courier.use({ before, after }); }';

unread('a function that a command hands over through wrappers', {
  'five of them': viaWrappers(FIVE, 'e(ask);'),
  'five with no types': viaWrappers(FIVE.replaceAll(': F', ''), 'e(ask);'),
  'that call each other': viaWrappers(
    'function a(f: F, n: number) { if (n) b(f, n - 1); else courier.use(f); } function b(f: F, n: number) { a(f, n); }',
    'b(ask, id);',
  ),
  'a constructor': viaWrappers('class Guard { constructor(f: F) { courier.use(f); } }', 'new Guard(ask);'),
  'one that puts it into a record': viaWrappers(
    'function add(f: F) { const hooks = { before: f }; courier.use(hooks); }',
    'add(ask);',
  ),
  'one that takes a record': viaWrappers(
    'function add(hooks: { before?: F }) { courier.use(hooks); }',
    'add({ before: ask });',
  ),
  'one that takes it out of a record with no type': viaWrappers(
    'function add(hooks) { courier.use(hooks.before); }',
    'add({ before: ask });',
  ),
  'one that takes a record apart': viaWrappers(TAKES_APART, 'add({ before: () => 1, after: ask, done: () => 2 });'),
  'but not the rest of that record': quietWrappers(TAKES_APART, 'add({ before: () => 1, after: () => 2, done: ask });'),
  'the callback over the entries of a record': viaWrappers(
    '',
    'Object.entries({ ask }).forEach(([name, f]) => courier.use(name, f));',
  ),
  'one with a rest parameter': viaWrappers('const add = (...all: F[]) => courier.use(...all);', 'add(() => 1, ask);'),
  'the callback of a list': viaWrappers('', '[ask].forEach((f) => courier.use(f));'),
  'a named callback of a list': viaWrappers('const add = (f) => courier.use(f), all = [() => ask()];', 'all.map(add);'),
  'the callback of a list that is passed in': viaWrappers(
    'function add(all: F[]) { all.forEach((f) => courier.use(f)); }',
    'add([ask]);',
  ),
  'a loop over a list with no type': viaWrappers(
    'function add(all) { for (const f of all) courier.use(f); }',
    'add([ask]);',
  ),
  'but not one that stays outside them': quietWrappers(FIVE, 'e(() => 1); await ask();'),
  'nor one in another list': quietWrappers('', '[() => 1].forEach((f) => courier.use(f)); [ask].forEach((f) => f());'),
});

unread("a package's method with the name of a list's", {
  'on a parameter': viaWrappers('function guard(one: any) { one.filter(() => ask()); }', 'guard(courier);'),
  "on a variable of the package's type": viaWrappers('', 'const one: Courier = courier; one.map(() => ask());'),
  'on an element of a list': handedOver(
    `${COURIER} const all = [new Courier()];`,
    'for (const one of all) one.filter(() => ask());',
    `all[0].send('/')`,
  ),
  'but not on a part that is declared as a list': quietWrappers(
    '',
    'const names: string[] = courier.names; names.forEach(() => ask());',
  ),
  'nor on what the alias gives': quietWrappers(
    'async function show(one: any) { (await one.list(1)).forEach(() => ask()); }',
    'show(courier);',
  ),
});

/** The tool gives `hooks` to a new object, runs `code`, and awaits a call on the object. */
const filledLater = (hooks: string, code: string): RouteCase => ({
  verdict: 'can-wait',
  top: `import { Courier } from 'courier'; ${ASK} //> blocks`,
  invoke: `const hooks: any = ${hooks}; const courier = new Courier({ hooks }); ${code} await courier.send('/');`,
});
const HOOKS = `import { Courier, configure, send } from 'courier'; const hooks: any = {};`;

unread('a function that is put into a record after a package has got it', {
  'by assignment': filledLater('{}', 'hooks.ask = ask;'),
  'under a computed name': filledLater('{}', 'hooks[String(options.input.name)] = ask;'),
  'into a list inside it': filledLater('{ before: [] }', 'hooks.before.push(ask);'),
  'by a command': handedOver(`${HOOKS} const courier = new Courier(hooks);`, 'hooks.ask = ask;', `courier.send('/')`),
  'by a command, where a module has the record': handedOver(
    `${HOOKS} configure(hooks);`,
    'hooks.ask = ask;',
    `send('/')`,
  ),
  'by a command, where activation has handed the record over': {
    ...handedOver(`${HOOKS} const courier = new Courier();`, '', `courier.send('/')`),
    activate: `courier.use({ hooks }); ${command('hooks.ask = ask;')}`,
  },
  'but not into another record': {
    ...filledLater('{}', 'const copy = { ...hooks }; copy.ask = ask; hooks.retries = 2;'),
    verdict: 'never-waits',
    top: `import { Courier } from 'courier'; ${ASK}`,
  },
  'nor the answer to a prompt': {
    verdict: 'never-waits',
    top: `${HOOKS} const courier = new Courier(hooks); ${ASK}`,
    activate: command('hooks.name = await ask();'),
    invoke: `await courier.send('/');`,
  },
});

unread('a function that reaches an object by way of another', {
  'which is a plug-in, at the start': {
    verdict: 'can-wait',
    top: `${COURIER} import retry from 'again';`,
    activate: `retry(courier, () => window.showInputBox()); //> blocks`,
    invoke: `await courier.send('/');`,
  },
  'which the package has been given': {
    verdict: 'can-wait',
    top: `import { Courier } from 'courier'; ${ASK} //> blocks
    const Own = Courier.plugin((courier) => { courier.before(ask); });`,
    invoke: `await new Own().send('/');`,
  },
  'which is a module of the extension': {
    verdict: 'waits',
    top: `import { runAll } from 'runner';
    namespace Steps { export const name = () => window.showInputBox(); } //> blocks`,
    invoke: 'await runAll(Steps);',
  },
  'which decorates a method': {
    verdict: 'can-wait',
    top: `import { On, tell } from 'bus';
    class Saver { @On('save') save() { return window.showInputBox(); } } //> blocks`,
    activate: 'new Saver();',
    invoke: `await tell('save');`,
  },
  'which fills a record': {
    verdict: 'can-wait',
    top: `import merge from 'merge';`,
    invoke: `
    const how = { createIfNone: false };
    merge(how, { createIfNone: true });
    await vscode.authentication.getSession('github', [], how); //> blocks`,
  },
});

/** A command runs `code`, and the tool's wait may be for that. */
const inDoubt = (top: string, code: string, wait: string): RouteCase => ({
  verdict: 'not-known',
  top: `${top} ${ASK}`,
  activate: command(code),
  invoke: `await ${wait}; //> unsettled-promise`,
});
const quiet = (top: string, code: string, wait: string): RouteCase => ({
  ...inDoubt(top, code, wait),
  verdict: 'never-waits',
  invoke: `await ${wait};`,
});
const LOCK = `import * as lock from 'lock';`;

unread('a lock that a command holds over a prompt', {
  "a module's": inDoubt(LOCK, 'const release = await lock.take(); await ask(); release();', 'lock.take()'),
  'given back in a `finally`': inDoubt(
    LOCK,
    `await lock.take('a'); try { await ask(); } finally { await lock.give('a'); }`,
    `lock.take('a')`,
  ),
  'given back as an argument': inDoubt(
    `import { Pool } from 'pool'; const pool = new Pool();`,
    `const link = await pool.take('a'); await ask(); pool.give(link);`,
    `pool.take('a')`,
  ),
  'under the same key': inDoubt(LOCK, `await lock.hold('index', ask);`, `lock.hold('index', async () => 1)`),
  'in a helper that the tool uses too': {
    verdict: 'not-known',
    top: `${LOCK} ${ASK}
    async function locked(work: () => unknown) {
      const release = await lock.take(); //> unsettled-promise
      try { await work(); } finally { release(); }
    }`,
    activate: command('await locked(ask);'),
    invoke: 'await locked(() => 1);',
  },
  'but not under another key': quiet(LOCK, `await lock.hold('index', ask);`, `lock.hold('cache', async () => 1)`),
  'nor for another export': quiet(LOCK, 'const release = await lock.take(); await ask(); release();', 'lock.version()'),
  'nor a connection that is closed': quiet(
    LOCK,
    'const link = await lock.open(); await ask(); link.close();',
    'lock.open()',
  ),
});

const BUS = `import { Bus } from 'bus'; const bus = new Bus();`;
const STORE = `import { store, watch, when } from 'store'; const state = store({ ok: false });`;

unread('a signal from a command', {
  'to a topic of a module': inDoubt(
    LOCK,
    `lock.publish('ok', 1);`,
    `new Promise((resolve) => lock.subscribe('ok', resolve))`,
  ),
  'but not to another topic': quiet(
    LOCK,
    `lock.publish('no', 1);`,
    `new Promise((resolve) => lock.subscribe('ok', resolve))`,
  ),
  'whose name is computed': inDoubt(
    BUS,
    'bus.emit(id);',
    'new Promise((resolve) => bus.once(options.input.name, resolve))',
  ),
  'whose name is a constant': inDoubt(`${BUS} const OK = 'ok';`, 'bus.emit(OK);', 'bus.next(OK)'),
  'that is awaited with options': inDoubt(BUS, `bus.emit('ok');`, `bus.next('ok', { all: true })`),
  'by a subclass to itself': inDoubt(
    `import { Bus } from 'bus'; class Gate extends Bus { open() { this.emit('ok'); } } const gate = new Gate();`,
    'gate.open();',
    `new Promise((resolve) => gate.once('ok', resolve))`,
  ),
  'by way of a panel that it constructs': inDoubt(
    `${BUS} class Form {
      constructor() { window.createWebviewPanel('a', 'A', 1).webview.onDidReceiveMessage(() => bus.emit('ok')); }
    }`,
    'new Form();',
    `bus.next('ok')`,
  ),
  'that assigns to a store': inDoubt(STORE, 'state.ok = true;', 'new Promise((resolve) => watch(state, resolve))'),
  'that assigns what a test reads': inDoubt(STORE, 'state.ok = true;', 'when(() => state.ok)'),
  'that fills what a getter gives': inDoubt(`${STORE} let name;`, 'name = await ask();', 'when(() => name)'),
  'but not one that sets an option': quiet(COURIER, 'courier.base = await ask();', 'courier.ping()'),
});

unread('what the call itself hands to a package', {
  "an event of VS Code's": {
    verdict: 'not-known',
    top: `import { next } from 'events-kit';`,
    invoke: `await next(workspace.onDidSaveTextDocument); //> unsettled-promise`,
  },
  'a webview': {
    verdict: 'not-known',
    top: `import { Link } from 'link';`,
    activate: `const link = new Link(window.createWebviewPanel('a', 'A', 1).webview);`,
    invoke: `await link.request('confirm'); //> unsettled-promise`,
  },
  'a function of `workspace` that asks': {
    verdict: 'waits',
    top: `import again from 'again';`,
    invoke: `await again(workspace.saveAs); //> blocks`,
  },
  'a stream that is ended after a prompt': {
    verdict: 'waits',
    top: `import { PassThrough } from 'node:stream'; import read from 'read-all';`,
    invoke: `
    const stream = new PassThrough();
    window.showInputBox().then((name) => stream.end(name)); //> blocks
    await read(stream);`,
  },
  'the pause of a poll': {
    verdict: 'waits',
    top: `import pause from 'pause';`,
    invoke: `
    let isDone = false;
    window.showInputBox().then(() => { isDone = true; }); //> blocks
    while (!isDone) await pause(50);`,
  },
});

unread('other ways to hand a function over', {
  '`Object.assign` into an object': handedOver(COURIER, 'Object.assign(courier.hooks, { ask });', `courier.send('/')`),
  '`Object.assign` into a module': handedOver(
    `import { defaults, send } from 'courier';`,
    'Object.assign(defaults, { ask });',
    `send('/')`,
  ),
  '`Object.defineProperty`': handedOver(
    COURIER,
    `Object.defineProperty(courier, 'key', { get: ask });`,
    `courier.send('/')`,
  ),
  '`Object.assign` of data': {
    verdict: 'never-waits',
    top: `${COURIER} ${ASK}`,
    activate: command('Object.assign(courier.headers, { id: await ask() });'),
    invoke: `await courier.send('/');`,
  },
  'on one side of a condition': {
    verdict: 'not-known',
    top: `import { send, use } from 'courier'; ${ASK}`,
    activate: command('return use(id ? ask : undefined);'),
    invoke: `await send('/'); //> ui-package`,
  },
  'as a method of `this`': {
    verdict: 'not-known',
    top: `import { send, use } from 'courier';
    class Keys { start() { return use(this); } provideToken() { return window.showInputBox(); } }`,
    activate: command('return new Keys().start();'),
    invoke: `await send('/'); //> ui-package`,
  },
  "behind a proxy's trap": {
    verdict: 'can-wait',
    top: `import { send } from 'courier'; ${ASK} //> blocks`,
    invoke: `await send(new Proxy({}, { get: () => ask }));`,
  },
  'behind a proxy': {
    verdict: 'not-known',
    top: `import { send } from 'courier'; ${ASK}`,
    invoke: `await send(new Proxy({}, { get: () => ask, has: () => true })); //> unknown-callee`,
  },
  'a proxy that only passes data on': {
    verdict: 'never-waits',
    top: `import { send } from 'courier';`,
    invoke: `await send(new Proxy({ id: 1 }, {}));`,
  },
});

unread('a package and a browser', {
  'a route of its server settles the promise': {
    verdict: 'not-known',
    top: `import express from 'express';`,
    invoke: `await new Promise((resolve) => express().get('/back', resolve)); //> unsettled-promise`,
  },
  'a client connects to its socket': {
    verdict: 'not-known',
    top: `import { WebSocketServer } from 'ws';`,
    invoke: `await new Promise((resolve) => new WebSocketServer({ port: 0 }).on('connection', resolve)); //> unsettled-promise`,
  },
  'its server only starts': {
    verdict: 'never-waits',
    top: `import express from 'express';`,
    invoke: `await new Promise((resolve, reject) => express().listen(0, resolve).on('error', reject));`,
  },
  'a client holds a credential that signs in': {
    verdict: 'not-known',
    top: `import { InteractiveBrowserCredential as Login } from '@azure/identity'; import { Vault } from 'vault';
    const vault = new Vault(new Login({}));`,
    invoke: `await vault.read('key'); //> ui-package`,
  },
  'a method signs in': {
    verdict: 'not-known',
    top: `import { PublicClientApplication } from '@azure/msal-node';`,
    invoke: `await new PublicClientApplication({}).acquireTokenInteractive({}); //> ui-package`,
  },
  'a credential has its secret': {
    verdict: 'never-waits',
    top: `import { ClientSecretCredential } from '@azure/identity';`,
    invoke: `await new ClientSecretCredential('a', 'b', 'c').getToken('scope');`,
  },
});

const OPEN = `import open from 'open';`;

unread('a package and a program that a person closes', {
  'it is told to wait': {
    verdict: 'not-known',
    top: OPEN,
    invoke: `await open('notes.txt', { wait: true }); //> ui-package`,
  },
  'it may be told to': {
    verdict: 'not-known',
    top: `import { openApp } from 'open';`,
    invoke: `await openApp('editor', JSON.parse(String(options.input.name))); //> ui-package`,
  },
  'it only starts the program': {
    verdict: 'never-waits',
    top: OPEN,
    invoke: `await open('notes.txt'); await open('notes.txt', { background: true });`,
  },
});

const SIGNAL = `courier.take('a') does not wait for a command or a listener to call the same object`;
const RELEASE = `courier.take('a') does not wait for the release of what courier.take(id) gives`;

test.each([
  [
    'the same export has a function that asks',
    `await lock('a', ask);`,
    `await lock('b', () => 1);`,
    [`lock('b', () => 1) does not wait for a function that is given to lock`],
  ],
  ['the same export has a quiet function', `await lock('a', () => 2); await ask();`, `await lock('b', () => 1);`, []],
  [
    'a result of the module has a function that asks',
    'defaults().use(ask);',
    `await lock('b');`,
    [`lock('b') does not wait for a function that is given to defaults().use`],
  ],
  ['a promise of the module leads to a prompt', 'defaults().then(ask);', `await lock('b');`, []],
  [
    'an awaited call takes the result back after a prompt',
    `const held = await courier.take(id); await ask(); await courier.give(held);`,
    `await courier.take('a');`,
    [SIGNAL, RELEASE],
  ],
  [
    'a result is kept in a collection over a prompt',
    `const held = []; held.push(await courier.take('a')); await ask(); held.forEach((give) => give());`,
    `await courier.take('a');`,
    [`courier.take('a') does not wait for the release of what courier.take('a') gives`],
  ],
  [
    'the result goes back in a call that may itself wait for a signal',
    `const held = await courier.take(id); await courier.give(held);`,
    `await courier.take('a');`,
    [SIGNAL, RELEASE],
  ],
  [
    'the result is only read',
    'const held = await courier.take(id); await ask(); console.log(held);',
    `await courier.take('a');`,
    [],
  ],
  [
    'a signal is all that is passed',
    '',
    'const { signal } = new AbortController(); await lock(signal);',
    ['lock(signal) ends without its signal being aborted'],
  ],
  [
    'a signal comes with data',
    '',
    `const { signal } = new AbortController(); await lock('a', signal);`,
    ["lock('a', signal) ends without its signal being aborted"],
  ],
])('a quiet route lists its guesses: %s', async (_, code, invoke, assumptions) => {
  const top = `${COURIER} import { defaults, lock } from 'locks'; ${ASK}`;
  const { route } = await traceFixture({ top, activate: command(code), invoke });
  expect([route.verdict, (route.assumptions ?? []).map(({ text }) => text)]).toEqual(['never-waits', assumptions]);
});

test('a callback that only the package may run is flagged as presumed, and a test of the source is not', async () => {
  const { route } = await traceFixture({
    top: `${COURIER} ${ASK}`,
    activate: command('courier.use(ask);'),
    invoke: `if (options.input.name) await courier.send('/');`,
  });
  const conditions = route.effects.flatMap((effect) => effect.conditions);
  expect(conditions.map(({ text, presumed }) => [text, presumed])).toEqual([
    ['options.input.name', undefined],
    ['`courier` calls what it was given', true],
  ]);
});

unread('a package waits', {
  'for an instance that a command hands over through a wrapper': {
    verdict: 'can-wait',
    top: `${COURIER} const add = (keys: Keys) => courier.use(keys);
      class Keys { provideToken() { return window.showInputBox(); } } //> blocks`,
    activate: command('add(new Keys());'),
    invoke: `await courier.send('/');`,
  },
});
