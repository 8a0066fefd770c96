// None of these packages exists, so no model can answer for the general rule.
import { expect, test } from 'vitest';
import { findGaps } from '../../../src/rules/find-gaps.ts';
import { type RouteCase, routes, traceFixture } from '../support/routes.ts';

const unread = (title: string, cases: Record<string, RouteCase>) => routes(title, cases, { runs: false });

unread('a function that a package keeps', {
  'given to a constructor, and run by a later call': {
    verdict: 'can-wait',
    top: `
    import { Shelf } from 'shelf';
    const shelf = new Shelf({ size: 3, fill: () => window.showInputBox() }); //> blocks`,
    invoke: `await shelf.take('a');`,
  },
  'given to a part of the object': {
    verdict: 'can-wait',
    top: `
    import { connect } from 'courier';
    const courier = connect();`,
    activate: `courier.hooks.before.push(() => window.showInputBox()); //> blocks`,
    invoke: `const { body } = await courier.send('/');`,
  },
  'given to the module': {
    verdict: 'can-wait',
    top: `import { onChallenge, send } from 'courier';`,
    activate: `context.subscriptions.push(onChallenge(() => window.showInputBox())); //> blocks`,
    invoke: `await send('/');`,
  },
  'given beside the object': {
    verdict: 'can-wait',
    top: `
    import { dispatch, makeStore, watch } from 'pantry';
    const store = makeStore();`,
    activate: `const stop = watch(store, () => window.showInputBox()); //> blocks`,
    invoke: `await dispatch(store, 'a');`,
  },
  'given by a command that may have run': {
    verdict: 'can-wait',
    top: `
    import { Courier } from 'courier';
    class Link {
      courier?: Courier;
      open() {
        const made = new Courier();
        made.on('challenge', () => window.showInputBox()); //> blocks
        this.courier = made;
      }
    }
    const link = new Link();`,
    activate: `commands.registerCommand('sample.open', () => link.open());`,
    invoke: `await link.courier?.send('/');`,
  },
  'given through a parameter, by a command that may have run': {
    verdict: 'can-wait',
    top: `
    import { Courier } from 'courier';
    const courier = new Courier();
    function wire(target: Courier) {
      target.on('challenge', () => window.showInputBox()); //> blocks
    }`,
    activate: `commands.registerCommand('sample.open', () => wire(courier));`,
    invoke: `await courier.send('/');`,
  },
  'given through a function that returns the object': {
    verdict: 'can-wait',
    top: `
    import { Courier } from 'courier';
    const courier = new Courier();
    const current = async () => courier;
    async function wire() {
      const found = await current();
      found.on('challenge', () => window.showInputBox()); //> blocks
    }`,
    activate: `commands.registerCommand('sample.open', wire);`,
    invoke: `await courier.send('/');`,
  },
  'given to a part of the module, which answers with a handle': {
    verdict: 'can-wait',
    top: `import courier from 'courier';`,
    activate: `const handle = courier.hooks.add(() => window.showInputBox()); //> blocks`,
    invoke: `await courier.send('/');`,
  },
  'given to the module among settings, in a call that is awaited': {
    verdict: 'can-wait',
    top: `import { configure, send } from 'courier';`,
    activate: `commands.registerCommand('sample.open', async () => {
      await configure({ token: () => window.showInputBox() }); //> blocks
    });`,
    invoke: `await send('/');`,
  },
  'assigned to a property': {
    verdict: 'can-wait',
    top: `import { Courier } from 'courier';`,
    invoke: `
    const courier = new Courier();
    courier.onChallenge = () => window.showInputBox(); //> blocks
    await courier.send('/');`,
  },
  'assigned to a property by a command that may have run': {
    verdict: 'can-wait',
    top: `
    import { Courier } from 'courier';
    const courier = new Courier();`,
    activate: `commands.registerCommand('sample.open', () => { courier.hooks.login = () => window.showInputBox(); }); //> blocks`,
    invoke: `await courier.send('/');`,
  },
  'given by a command to an object that is made on first use': {
    verdict: 'can-wait',
    top: `
    import { Line } from 'line';
    let made: Line | undefined;
    const line = () => (made ??= new Line());`,
    activate: `commands.registerCommand('sample.ask', () => line().add(() => window.showInputBox())); //> blocks`,
    invoke: `await line().add(async () => 1);`,
  },
  'given by a command to an instance of a subclass': {
    verdict: 'can-wait',
    top: `
    import { Line } from 'line';
    class Jobs extends Line {}
    const jobs = new Jobs();`,
    activate: `commands.registerCommand('sample.ask', () => jobs.add(() => window.showInputBox())); //> blocks`,
    invoke: `await jobs.add(async () => 1);`,
  },
  'that yields a promise': {
    verdict: 'waits',
    top: `import drive from 'drive';`,
    invoke: `await drive(function* () { yield window.showInputBox(); }); //> blocks`,
  },
  "that delegates to a package's value": {
    verdict: 'waits',
    top: `import { Effect } from 'effect';`,
    invoke: `await Effect.runPromise(Effect.gen(function* () { yield* Effect.promise(() => window.showInputBox()); })); //> blocks`,
  },
  'that delegates, through another, to one that was made at the start': {
    verdict: 'can-wait',
    top: `import { Effect } from 'effect';
    const name = Effect.promise(() => window.showInputBox()); //> blocks
    function* steps() { return yield* name; }`,
    invoke: 'await Effect.runPromise(Effect.gen(function* () { yield* steps(); }));',
  },
  'that delegates to a quiet one, beside a prompt that it drops': {
    verdict: 'never-waits',
    top: `import { Effect } from 'effect';`,
    invoke: `await Effect.runPromise(Effect.gen(function* () { window.showInputBox(); yield* Effect.promise(() => sleep(1)); })); //> detached`,
  },
  'that tests what a prompt changes': {
    verdict: 'waits',
    top: `import until from 'until';`,
    invoke: `
    let done = false;
    window.showInputBox().then(() => { done = true; }); //> blocks
    await until(() => done);`,
  },
  'that tests what a command changes': {
    verdict: 'not-known',
    top: `import until from 'until';\nlet accepted = false;`,
    activate: `commands.registerCommand('sample.accept', () => { accepted = true; });`,
    invoke: `await until(() => accepted); //> unsettled-promise`,
  },
  'in a list, which the package turns into one function': {
    verdict: 'waits',
    top: `
    import chain from 'chain';
    const all = chain([
      async (next) => { await next(); },
      async () => { await window.showInputBox(); }, //> blocks
    ]);`,
    invoke: `await all({});`,
  },
  'in a program that is built first and run later': {
    verdict: 'can-wait',
    top: `
    import { Plan } from 'plans';
    const ask = Plan.of(() => window.showInputBox()); //> blocks
    const twice = Plan.repeat(ask, 2);`,
    invoke: `await Plan.run(twice);`,
  },
  'in a chain of calls': {
    verdict: 'waits',
    top: `import { begin } from 'plans';`,
    invoke: `await begin(1).map(() => window.showInputBox()).orElse(() => 2).finish(); //> blocks`,
  },
  'dropped at first, and awaited with all the rest': {
    verdict: 'waits',
    top: `import { Line } from 'line';`,
    invoke: `
    const line = new Line();
    void line.add(() => window.showInputBox()); //> blocks
    await line.empty;`,
  },
  'whose items are iterated over': {
    verdict: 'can-wait',
    top: `
    import { pages } from 'pager';
    const all = pages({ next: () => window.showInputBox() }); //> blocks`,
    invoke: `for await (const page of all) console.log(page);`,
  },
  'that answers through a callback': {
    verdict: 'can-wait',
    top: `
    import { workers } from 'line';
    const line = workers((job, done) => { window.showInputBox().then(done); }); //> blocks`,
    invoke: `await new Promise((resolve) => line.push('a', resolve));`,
  },
  'that answers a request': {
    verdict: 'can-wait',
    top: `
    import makeBus from 'bus';
    const bus = makeBus();`,
    activate: `bus.on('name', async (request) => request.answer(await window.showInputBox())); //> blocks`,
    invoke: `await new Promise((answer) => bus.emit('name', { answer }));`,
  },
  "that is VS Code's own": {
    verdict: 'waits',
    top: `import again from 'again';`,
    invoke: `await again(window.showInputBox); //> blocks`,
  },
  'that the tracer lost': {
    verdict: 'not-known',
    top: `
    import again from 'again';
    import { work } from './absent';
    const job: () => Promise<void> = work;`,
    invoke: `await again(job); //> unknown-callee`,
  },
});

unread('a promise of a package that the extension settles', {
  "from a prompt's reaction": {
    verdict: 'waits',
    top: `import later from 'later';`,
    invoke: `
    const answer = later();
    window.showInputBox().then(answer.fulfil); //> blocks
    await answer.value;`,
  },
  "from a picker's event": {
    verdict: 'waits',
    top: `import { first, Signal } from 'signals';`,
    invoke: `
    const chosen = new Signal();
    const picker = window.createQuickPick();
    picker.onDidAccept(() => chosen.send(1));
    picker.show(); //> blocks
    await first(chosen.where(Boolean));`,
  },
  'through a listener that resolves a promise of its own': {
    verdict: 'waits',
    top: `
    import { Signal } from 'signals';
    const chosen = new Signal();`,
    invoke: `
    await new Promise((resolve) => {
      chosen.listen(resolve);
      window.showInputBox().then(() => chosen.send(1)); //> blocks
    });`,
  },
  'from an executor': {
    verdict: 'waits',
    top: `import Stoppable from 'stoppable';`,
    invoke: `await new Stoppable((resolve) => { window.showInputBox().then(resolve); }); //> blocks`,
  },
  'that was stored in it': {
    verdict: 'waits',
    top: `
    import { Shelf } from 'shelf';
    const shelf = new Shelf();`,
    invoke: `
    shelf.set('a', window.showInputBox()); //> blocks
    await shelf.get('a');`,
  },
  'from a command, which a person runs': {
    verdict: 'not-known',
    top: `
    import later from 'later';
    const accepted = later();`,
    activate: `commands.registerCommand('sample.accept', () => accepted.fulfil());`,
    invoke: `await accepted.value; //> unsettled-promise`,
  },
  'from a command, through an event of the same name': {
    verdict: 'not-known',
    top: `
    import makeBus from 'bus';
    const bus = makeBus();`,
    activate: `commands.registerCommand('sample.accept', () => { bus.emit('accepted'); });`,
    invoke: `await new Promise((resolve) => bus.once('accepted', resolve)); //> unsettled-promise`,
  },
  'from a command that awaits its call, where the event is asked for as a promise': {
    verdict: 'not-known',
    top: `
    import makeBus from 'bus';
    const bus = makeBus();`,
    activate: `commands.registerCommand('sample.accept', async () => { await bus.emit('accepted'); });`,
    invoke: `await bus.next('accepted'); //> unsettled-promise`,
  },
  'from a command, which finds it in a collection': {
    verdict: 'not-known',
    top: `
    import later from 'later';
    const open = new Map();`,
    activate: `commands.registerCommand('sample.accept', (id) => open.get(id)?.fulfil());`,
    invoke: `
    const accepted = later();
    open.set(options.input.name, accepted);
    token.onCancellationRequested(() => accepted.fail());
    await accepted.value; //> unsettled-promise`,
  },
  'from nowhere that is known': {
    verdict: 'not-known',
    top: `import later from 'later';`,
    invoke: `const accepted = later();\nawait accepted.value; //> unsettled-promise`,
  },
  'at once': {
    verdict: 'never-waits',
    top: `import later from 'later';`,
    invoke: `const accepted = later();\naccepted.fulfil();\nawait accepted.value;`,
  },
});

unread('a source of events that a package is given', {
  'an emitter that a command fires': {
    verdict: 'not-known',
    top: `import nextOf from 'next-of';\nconst accepted = new vscode.EventEmitter();`,
    activate: `commands.registerCommand('sample.accept', () => accepted.fire(1));`,
    invoke: `await nextOf(accepted.event); //> unsettled-promise`,
  },
  'a picker': {
    verdict: 'not-known',
    top: `import nextOf from 'next-of';`,
    invoke: `
    const picker = window.createQuickPick();
    picker.show(); //> detached
    await nextOf(picker, 'accept'); //> unsettled-promise`,
  },
  'an abort signal alone, which a prompt aborts': {
    verdict: 'waits',
    top: `import { untilAborted } from 'signals';`,
    invoke: `
    const stop = new AbortController();
    window.showInputBox().then(() => stop.abort()); //> blocks
    await untilAborted(stop.signal);`,
  },
  'one that a prompt aborts after the wait has begun': {
    verdict: 'waits',
    top: `import { untilAborted } from 'signals'; const wait = async (signal) => { await untilAborted(signal); };`,
    invoke: `
    const stop = new AbortController();
    const over = wait(stop.signal);
    window.showInputBox().then(() => stop.abort()); //> blocks
    await over;`,
  },
  'but not one that comes with work to cut short': {
    verdict: 'never-waits',
    top: `import { send } from 'courier';`,
    invoke: `
    const stop = new AbortController();
    window.showInputBox().then(() => stop.abort()); //> detached
    await send('/', stop.signal);`,
  },
  'but not an abort signal': {
    verdict: 'never-waits',
    top: `import { send } from 'courier';`,
    invoke: `await send('/', { signal: new AbortController().signal });`,
  },
});

const GATE = `import { Gate } from 'gate';\nconst gate = new Gate();`;

test('a call with data, on an object that a command calls too, is listed as an assumption', async () => {
  const { route } = await traceFixture({
    top: GATE,
    activate: `commands.registerCommand('sample.accept', (id) => { gate.open(id); });`,
    invoke: 'await gate.wait(options.input.name);',
  });
  expect(route.assumptions.map(({ text }) => text)).toEqual([
    'gate.wait(options.input.name) does not wait for a command or a listener to call the same object',
  ]);
});

unread('a signal, whatever is done with its result', {
  tested: {
    verdict: 'waits',
    top: GATE,
    invoke: `
    const opened = new Promise((resolve) => gate.on('open', resolve));
    window.showInputBox().then(() => { if (!gate.emit('open')) console.log('Nobody'); }); //> blocks
    await opened;`,
  },
  'in one arm of a conditional': {
    verdict: 'waits',
    top: GATE,
    invoke: `
    window.showInputBox().then((name) => { name ? gate.open(name) : gate.shut(); }); //> blocks
    await gate.wait();`,
  },
});

const PASS = `${GATE}\nasync function pass() { await gate.wait(); }`;
const ASK = 'async function ask() { await window.showInputBox(); gate.open(); }';

unread('a signal that is traced after the wait for it', {
  'from a helper that nobody awaits': {
    verdict: 'waits',
    top: `${PASS}\n${ASK} //> blocks`,
    invoke: 'const passing = pass(); void ask(); await passing;',
  },
  'though the waiting helper has been called before': {
    verdict: 'waits',
    top: `${PASS}\n${ASK} //> blocks`,
    invoke: 'await pass(); const passing = pass(); void ask(); await passing;',
  },
  'on an object that the call makes, and with data': {
    verdict: 'waits',
    top: `import { Gate } from 'gate';
    async function pass(gate, id) { await gate.wait(id); }
    async function ask(gate, id) { await window.showInputBox(); gate.open(id); } //> blocks`,
    invoke: 'const gate = new Gate(); const passing = pass(gate, 1); void ask(gate, 1); await passing;',
  },
  'after a reaction to the wait': {
    verdict: 'waits',
    top: `${GATE}\n${ASK} //> blocks`,
    invoke: 'const passing = gate.wait().then(() => 1); void ask(); await passing;',
  },
  'from a helper that is called while other work is awaited too': {
    verdict: 'waits',
    top: `${PASS}\n${ASK} //> blocks`,
    invoke: 'const passing = Promise.all([pass(), sleep(1)]); setTimeout(ask, 1); await passing;',
  },
  "from a picker's event": {
    verdict: 'waits',
    top: PASS,
    invoke: `
    const picker = window.createQuickPick();
    picker.onDidAccept(() => gate.open());
    picker.show(); //> blocks
    await pass();`,
  },
  'but not one that comes before the prompt': {
    verdict: 'never-waits',
    top: `${PASS}\nasync function ask() { await sleep(1); gate.open(); await window.showInputBox(); } //> detached`,
    invoke: 'const passing = pass(); void ask(); await passing;',
  },
  'nor one to another object': {
    verdict: 'never-waits',
    top: `${GATE}\nconst other = new Gate();\nasync function pass() { await other.wait(); }\n${ASK} //> detached`,
    invoke: 'const passing = pass(); void ask(); await passing;',
  },
  'nor one that the waiting helper makes itself': {
    verdict: 'never-waits',
    top: `${GATE}
    async function pass() { await gate.wait(); void window.showInputBox().then(() => gate.shut()); } //> detached`,
    invoke: 'const passing = pass(); await passing;',
  },
  'nor one after the wait is over': {
    verdict: 'never-waits',
    top: `${PASS}\n${ASK} //> detached`,
    invoke: 'await pass(); void ask();',
  },
  'nor where nobody waits for the helper': {
    verdict: 'never-waits',
    top: `${PASS}\n${ASK} //> detached`,
    invoke: 'void pass(); void ask();',
  },
});

const COURIER = `import { connect, send, use } from 'courier';`;

unread('a function that a module is given, in a call whose result is not dropped', {
  'but returned': {
    verdict: 'not-known',
    top: COURIER,
    activate: `commands.registerCommand('sample.open', () => use(() => window.showInputBox()));`,
    invoke: `await send('/'); //> ui-package`,
  },
  'but kept to be given up, through a wrapper': {
    verdict: 'not-known',
    top: `${COURIER}\nfunction add(hook: () => unknown) { return use({ hook }); }`,
    activate: `const stop = add(() => window.showInputBox()); commands.registerCommand('sample.stop', () => { stop(); });`,
    invoke: `await new Promise((resolve) => send('/', resolve)); //> ui-package`,
  },
  'is quiet where it waits for nobody': {
    verdict: 'never-waits',
    top: COURIER,
    activate: `commands.registerCommand('sample.open', () => use(() => { void window.showInputBox(); }));`,
    invoke: `await send('/');`,
  },
  'and in another call of the same export': {
    verdict: 'never-waits',
    top: COURIER,
    activate: `commands.registerCommand('sample.open', () => use(() => window.showInputBox()));`,
    invoke: `await use(async () => 1);`,
  },
});

const LOCK = `import { Lock } from 'lock';\nconst lock = new Lock();`;
const holding = (code: string) => `commands.registerCommand('sample.setUp', async () => { ${code} });`;
const HELD = holding('const release = await lock.take(); await window.showInputBox(); release();');

unread('a lock that is released through a value', {
  'after a prompt': {
    verdict: 'not-known',
    top: LOCK,
    activate: HELD,
    invoke: 'const release = await lock.take(); release(); //> unsettled-promise',
  },
  'that a helper gives, at the end of a block': {
    verdict: 'not-known',
    top: `${LOCK}\nconst take = () => lock.take('a');`,
    activate: holding('using guard = await take(); await window.showInputBox();'),
    invoke: 'await lock.run(async () => 1); //> unsettled-promise',
  },
  "by a helper, after a command's job": {
    verdict: 'not-known',
    top: `${LOCK}
    async function locked(job: () => unknown) {
      const guard = await lock.take(); //> unsettled-promise
      try { await job(); } finally { guard.close(); }
    }`,
    activate: holding('await locked(() => window.showInputBox());'),
    invoke: 'await locked(() => 1);',
  },
  'by another command': {
    verdict: 'not-known',
    top: `${LOCK}\nlet release;`,
    activate: `${holding('release = await lock.take();')} commands.registerCommand('sample.end', () => { release(); });`,
    invoke: 'await lock.take(); //> unsettled-promise',
  },
  'after quiet work': {
    verdict: 'never-waits',
    top: LOCK,
    activate: holding('const release = await lock.take(); await sleep(5); release();'),
    invoke: 'const release = await lock.take(); release();',
  },
  'is not what a result that is only read is': {
    verdict: 'never-waits',
    top: LOCK,
    activate: holding('const names = await lock.take(); names.sort(); await window.showQuickPick(names);'),
    invoke: 'await lock.take();',
  },
});

test.each([
  [
    'a function that the result of another call is taken to have',
    {
      top: `${COURIER}\nconst link = connect(() => window.showInputBox());`,
      activate: holding(`await link.get('/');`),
    },
    `send('/')`,
    'a function that is given to connect',
  ],
  [
    'a lock that a call with data is taken not to need',
    { top: LOCK, activate: HELD },
    `lock.describe('a')`,
    'the release of what lock.take() gives',
  ],
])('%s is listed as an assumption', async (_, fixture, call, subject) => {
  const { route } = await traceFixture({ ...fixture, invoke: `await ${call};` });
  expect([route.verdict, ...route.assumptions.map(({ text }) => text)]).toEqual([
    'never-waits',
    `${call} does not wait for ${subject}`,
  ]);
});

unread('a getter that a package can read', {
  'of a record': {
    verdict: 'waits',
    top: COURIER,
    invoke: 'await send({ auth: { get token() { return window.showInputBox(); } } }); //> blocks',
  },
  'of a record that it keeps': {
    verdict: 'can-wait',
    top: `${COURIER}\nconst link = connect({ get token() { return window.showInputBox(); } }); //> blocks`,
    invoke: `await link.get('/');`,
  },
  'of an instance': {
    verdict: 'can-wait',
    top: `${COURIER}\nclass Keys { get token() { return window.showInputBox(); } } //> blocks`,
    invoke: 'await send(new Keys());',
  },
  'that the extension reads too': {
    verdict: 'not-known',
    top: `${COURIER}\nclass Keys { get token() { return window.showInputBox(); } }\nconst keys = new Keys();`,
    activate: holding('await keys.token;'),
    invoke: 'await send(keys); //> ui-package',
  },
  'is quiet where it gives data, also a flag that a command changes': {
    verdict: 'never-waits',
    top: `${COURIER}\nlet strict = false;\nclass Keys { get name() { return 'a'; } private get token() { return window.showInputBox(); } }`,
    activate: holding('strict = true;'),
    invoke: 'await send({ get strict() { return strict; } }, new Keys());',
  },
});

unread('a text that a package gives', {
  'is a handle to its work': {
    verdict: 'can-wait',
    top: `
    import { finished, submit } from 'jobs';
    const id: string = submit(() => window.showInputBox()); //> blocks`,
    invoke: 'await finished(id);',
  },
});

unread('a wait is shown once', {
  'though the code goes on to call the object that it has signalled': {
    verdict: 'waits',
    top: `
    import { Vault } from 'vault';
    const vault = new Vault();
    async function unlock() {
      await window.showInputBox(); //> blocks
      vault.touch();
    }
    async function first() { await vault.load(); }
    async function second() { await vault.load(); }
    async function open() { await unlock(); await first(); await second(); }`,
    invoke: `
    const opening = open();
    await opening;`,
  },
  'though a text from the result is passed on': {
    verdict: 'waits',
    top: `
    import { signIn } from 'accounts';
    async function check(token: string) { await Promise.resolve(/\\s/.test(token)); }`,
    invoke: `
    const { token } = await signIn({ confirm: () => window.showInputBox() }); //> blocks
    await check(token);`,
  },
});

test('a prompt in a kept function is one prompt, whichever calls can run that function', async () => {
  const { route } = await traceFixture({
    top: `
    import { Accounts } from 'accounts';
    const show = (text: string) => window.showInformationMessage(text, 'Open');
    const accounts = new Accounts({ onCode: async (code) => { await show(code.text); } });`,
    invoke: `
    await accounts.find();
    await accounts.renew();`,
  });
  const prompts = route.effects.filter(({ wait }) => wait === 'blocks');
  expect(prompts.map(({ symbol }) => symbol)).toEqual([expect.stringContaining('onCode')]);
});

unread('tracing ends', {
  "in a subclass that a function makes, whose methods call the package's": {
    verdict: 'never-waits',
    top: `
    import { Socket } from 'socket';
    function ordered(log: string[]) {
      return class extends Socket {
        chain = Promise.resolve();
        send(data) { log.push(data); this.chain = this.chain.then(() => super.send(data)); }
        emit(data) { log.push(data); this.chain = this.chain.then(() => super.emit(data)); }
        ping(data) { log.push(data); this.chain = this.chain.then(() => super.ping(data)); }
      };
    }
    const socket = new (ordered([]))();`,
    invoke: `await socket.flush();`,
  },
  "where an object that comes back has the package's own method": {
    verdict: 'never-waits',
    top: `
    import { Pool } from 'pool';
    export class Lease { release() {} }
    class Slot { constructor(public release) {} }`,
    invoke: `
    const pool = new Pool();
    const slot = new Slot(() => 1);
    const lent = await pool.lend(slot);
    if (options.input.name) slot.release = lent.release;
    await lent.release();`,
  },
});

unread('an object that a package is given', {
  'comes back in a list': {
    verdict: 'can-wait',
    top: `
    import { ordered } from 'lists';
    class Ask { go() { return window.showInputBox(); } } //> blocks`,
    invoke: `for (const step of ordered([new Ask()])) await step.go();`,
  },
  'comes back from a factory': {
    verdict: 'can-wait',
    top: `
    import { Box } from 'box';
    const box = new Box().add({ ui: () => ({ ask: () => window.showInputBox() }) }); //> blocks`,
    invoke: `await box.find('ui').ask();`,
  },
  'comes back as an instance of a decorated class': {
    verdict: 'can-wait',
    top: `
    import { Box, Part } from 'box';
    @Part('ui') class Ui { ask() { return window.showInputBox(); } } //> blocks`,
    invoke: `await Box.find('ui').ask();`,
  },
  'comes back, and only its quiet method is called': {
    verdict: 'never-waits',
    top: `
    import { makeStore } from 'pantry';
    const store = makeStore(() => ({ signIn: () => window.showInputBox(), signOut: async () => 1 }));`,
    invoke: `await store.state().signOut();`,
  },
  'has a method that only the package can call': {
    verdict: 'can-wait',
    top: `
    import { Courier } from 'courier';
    class Keys { provideToken() { return window.showInputBox(); } } //> blocks
    const courier = new Courier(new Keys());`,
    invoke: `await courier.send('/');`,
  },
  'has a method that the extension calls too': {
    verdict: 'not-known',
    top: `
    import { send } from 'courier';
    class Keys { ask() { return window.showInputBox(); } }
    const keys = new Keys();`,
    activate: `commands.registerCommand('sample.ask', () => keys.ask());`,
    invoke: `await send(keys); //> ui-package`,
  },
  "extends the package's class": {
    verdict: 'can-wait',
    top: `
    import { Job } from 'line';
    class Setup extends Job { protected perform() { return window.showInputBox(); } } //> blocks`,
    invoke: `await new Setup().start();`,
  },
  "is VS Code's API": {
    verdict: 'not-known',
    top: `
    import { Kit } from 'kit';
    const kit = new Kit({ host: vscode.window });`,
    invoke: `await kit.confirm(); //> ui-package`,
  },
});

unread('what stays quiet', {
  'plain data': {
    verdict: 'never-waits',
    top: `import { parse, send } from 'courier';`,
    invoke: `await send(parse(options.input.name), { retries: [1, 2] });`,
  },
  'another object of the same package': {
    verdict: 'never-waits',
    top: `
    import { connect } from 'courier';
    const asking = connect({ signIn: () => window.showInputBox() });
    const open = connect({ signIn: async () => 'guest' });`,
    invoke: `await open.send('/');`,
  },
  'a helper that is given a prompt elsewhere': {
    verdict: 'never-waits',
    top: `
    import again from 'again';
    const retry = (work) => again(work, { times: 3 });`,
    activate: `void retry(() => window.showInputBox());`,
    invoke: `await retry(async () => 1);`,
  },
  'a call that is not awaited': {
    verdict: 'never-waits',
    top: `import { Line } from 'line';`,
    invoke: `void new Line().add(() => window.showInputBox()); //> detached`,
  },
  'a kept function that does not wait for its message': {
    verdict: 'never-waits',
    top: `
    import { connect } from 'courier';
    const courier = connect({ onSlow() { void window.showWarningMessage('Slow.'); } }); //> detached`,
    invoke: `await courier.send('/');`,
  },
  'an object that is only handed on': {
    verdict: 'never-waits',
    top: `
    import { Courier } from 'courier';
    const courier = new Courier({ signIn: () => window.showInputBox() });
    const current = async () => courier;`,
    invoke: `(await current()).close();`,
  },
  'an object in a collection, passed as any, with a method whose name a class has too': {
    verdict: 'never-waits',
    top: `
    import { Db } from 'db';
    const open = new Map<string, Db>();
    export class Form { load() { return window.showInputBox(); } }
    const read = (db: any) => db.load();`,
    invoke: `await read(open.get('a')!.copy);`,
  },
});

unread('a package that asks by itself', {
  'through a value that the tracer lost, and whose type extends one of its own': {
    verdict: 'not-known',
    top: `
    import type { Context } from 'vscode-kit';
    import { find } from './absent';
    interface Own extends Context { name: string }
    const own: Own = find();`,
    invoke: `await own.ui.confirm(); //> ui-package`,
  },
  'through what it adds to a list': {
    verdict: 'not-known',
    top: `import { addSteps } from 'vscode-kit';`,
    invoke: `
    const steps: any[] = [];
    addSteps(steps); //> ui-package detached
    for (const step of steps) await step.prompt(); //> ui-package`,
  },
  'in a dialog of the system': {
    verdict: 'not-known',
    top: `import sudo from 'sudo-prompt';`,
    invoke: `await new Promise((resolve) => sudo.exec('make install', {}, resolve)); //> ui-package`,
  },
});

unread('a command that a package registers', {
  'is followed into its handler': {
    verdict: 'waits',
    top: `import { addCommand } from 'kit';`,
    activate: `addCommand('sample.name', () => window.showInputBox()); //> blocks; ui-package`,
    invoke: `await commands.executeCommand('sample.name'); //> command sample.name`,
  },
});

test.each([
  ['by name', `addTool('other', { invoke: async () => 1 });`, 'not-known'],
  ['in a record', `addTools({ other: { invoke: () => window.showInputBox() } });`, 'can-wait'],
  ['with its name in it', `addTools([{ name: 'other', invoke: () => window.showInputBox() }]);`, 'can-wait'],
  ['under a name that is not known', `addTool(process.env.NAME, { invoke: async () => 1 });`, 'not-known'],
])('a tool that a package is handed %s is not reported as unregistered', async (_, activate, verdict) => {
  const top = `import { addTool, addTools } from 'kit';`;
  const { result } = await traceFixture({ top, activate, invoke: '', tools: ['other'] });
  const rules = findGaps({ ...result, states: ['default'], extensions: [] }).map(({ rule }) => rule);
  expect(result.tools.find(({ name }) => name === 'other').routes[0].verdict).toBe(verdict);
  expect(rules.filter((rule) => rule !== 'unused-input')).toEqual(verdict === 'can-wait' ? ['blocks-on-ui'] : []);
});
