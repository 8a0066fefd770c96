import { modelled } from '../support/real-packages.ts';

modelled('p-timeout', `import pTimeout from 'p-timeout';`, {
  'a limit bounds the wait': {
    verdict: 'never-waits',
    invoke: `await pTimeout(window.showInputBox(), { milliseconds: 500 }); //> bounded`,
  },
  'an endless limit does not': {
    verdict: 'waits',
    invoke: `await pTimeout(window.showInputBox(), { milliseconds: Infinity }); //> blocks`,
  },
  'a limit that is cleared does not': {
    verdict: 'waits',
    invoke: `
    const limited = pTimeout(window.showInputBox(), { milliseconds: 500 }); //> blocks
    limited.clear();
    await limited;`,
  },
  'nor one that other code clears while the wait is under way': {
    verdict: 'waits',
    top: `const limits = new Map();\nconst ask = () => pTimeout(window.showInputBox(), { milliseconds: 500 }); //> blocks`,
    invoke: `
    limits.set('a', ask());
    setTimeout(() => limits.get('a').clear(), 1); //> unknown-callee detached
    await limits.get('a');`,
  },
  'one that is cleared after the wait does, whatever else is cleared': {
    verdict: 'never-waits',
    invoke: `
    new Set().clear();
    const limited = pTimeout(window.showInputBox(), { milliseconds: 500 }); //> bounded
    try { await limited; } finally { limited.clear(); }`,
  },
  'so does one that is handed on, where only other things are cleared': {
    verdict: 'never-waits',
    top: `import Queue from 'p-queue';
    const queue: any = new Queue();
    const forget = (names: Set<string>) => { names.clear(); queue.clear(); };
    const ask = () => pTimeout(window.showInputBox(), { milliseconds: 500 }); //> bounded`,
    invoke: 'await ask();',
  },
  'the fallback is awaited': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `await pTimeout(sleep(900), { milliseconds: 500, fallback: () => window.showInputBox() }); //> blocks`,
  },
});

modelled('p-defer', `import pDefer from 'p-defer';`, {
  'waits for what resolves it': {
    verdict: 'waits',
    invoke: `
    const answer = pDefer();
    window.showInputBox().then(answer.resolve); //> blocks
    await answer.promise;`,
  },
});

const FAILS_ONCE = `let tries = 0; const flaky = async () => { if (options.input.flag && tries++ === 0) throw new Error('Busy.'); };`;

modelled('p-retry', `import pRetry from 'p-retry';`, {
  'waits for an attempt': { verdict: 'waits', invoke: `await pRetry(() => window.showInputBox()); //> blocks` },
  'waits for the handler of a failure': {
    verdict: 'can-wait',
    invoke: `${FAILS_ONCE}
    await pRetry(flaky, { onFailedAttempt: () => window.showInputBox() }); //> blocks`,
  },
  'calls no handler where nothing fails': {
    verdict: 'never-waits',
    invoke: `await pRetry(async () => 1, { onFailedAttempt: () => window.showInputBox() });`,
  },
});

modelled('async-retry', `import retry from 'async-retry';`, {
  'waits for an attempt': { verdict: 'waits', invoke: `await retry(() => window.showInputBox()); //> blocks` },
  'fails where an attempt bails out': {
    verdict: 'can-wait',
    invoke: `
    try { await retry(async (bail) => { if (options.input.flag) bail(new Error('No.')); }); }
    catch { await window.showInputBox(); } //> blocks`,
  },
  'does not wait for the handler of a failure': {
    verdict: 'never-waits',
    invoke: `${FAILS_ONCE}
    await retry(flaky, { onRetry: () => window.showWarningMessage('Again.') }); //> detached`,
  },
});

modelled('p-queue', `import PQueue from 'p-queue';`, {
  'a dropped job holds up whoever waits for all': {
    verdict: 'waits',
    invoke: `
    const queue = new PQueue();
    void queue.add(() => window.showInputBox()); //> blocks
    await queue.onIdle();`,
  },
  'and the next job, where there is a limit': {
    verdict: 'waits',
    invoke: `
    const queue = new PQueue({ concurrency: 1 });
    void queue.add(() => window.showInputBox()); //> blocks
    await queue.add(() => 1);`,
  },
  'but not where there is none': {
    verdict: 'never-waits',
    invoke: `
    const queue = new PQueue();
    void queue.add(() => window.showInputBox()); //> detached
    await queue.add(() => 1);`,
  },
  "a command's job holds up a tool's": {
    verdict: 'can-wait',
    really: 'never-waits',
    top: `const queue = new PQueue({ concurrency: 1 });`,
    activate: `commands.registerCommand('sample.ask', () => queue.add(() => window.showInputBox())); //> blocks`,
    invoke: `await queue.add(() => 1);`,
  },
  'also where a function gives the queue': {
    verdict: 'can-wait',
    really: 'never-waits',
    top: `let made: PQueue | undefined;\nconst queue = () => (made ??= new PQueue({ concurrency: 1 }));`,
    activate: `commands.registerCommand('sample.ask', () => queue().add(() => window.showInputBox())); //> blocks`,
    invoke: `await queue().add(() => 1);`,
  },
  'a queue that is paused waits for whatever starts it': {
    verdict: 'waits',
    invoke: `
    const queue = new PQueue({ autoStart: false });
    window.showInputBox().then(() => queue.start()); //> blocks
    await queue.add(() => 1);`,
  },
  'a time limit does not bound the wait for an earlier job': {
    verdict: 'waits',
    invoke: `
    const queue = new PQueue({ concurrency: 1 });
    void queue.add(() => window.showInputBox()); //> blocks
    await queue.add(() => 1, { timeout: 500 });`,
  },
  'a time limit bounds a job': {
    verdict: 'never-waits',
    invoke: `await new PQueue({ timeout: 500 }).add(() => window.showInputBox()); //> bounded`,
  },
});

modelled('async-mutex', `import { Mutex } from 'async-mutex'; const mutex = new Mutex();`, {
  'waits for its job': {
    verdict: 'waits',
    invoke: `await mutex.runExclusive(() => window.showInputBox()); //> blocks`,
  },
  'a lock that only quiet code holds': {
    verdict: 'never-waits',
    invoke: `
    const release = await mutex.acquire();
    try { await sleep(5); } finally { release(); }
    await mutex.runExclusive(() => 1);`,
  },
  'a lock that is held over a prompt': {
    verdict: 'can-wait',
    really: 'waits',
    top: `
    async function setUp() {
      const release = await mutex.acquire();
      await window.showInputBox(); //> blocks
      release();
    }`,
    invoke: `
    void setUp();
    await mutex.acquire();`,
  },
  "a lock that a helper holds over a command's job": {
    verdict: 'can-wait',
    really: 'never-waits',
    top: `
    async function locked(job: () => unknown) {
      const release = await mutex.acquire();
      try { await job(); } finally { release(); }
    }`,
    activate: `commands.registerCommand('sample.setUp', () => locked(() => window.showInputBox())); //> blocks`,
    invoke: `await locked(() => 1);`,
  },
  'a lock that a command holds over a prompt': {
    verdict: 'can-wait',
    really: 'never-waits',
    top: `
    async function setUp() {
      const release = await mutex.acquire();
      await window.showInputBox(); //> blocks
      release();
    }`,
    activate: `commands.registerCommand('sample.setUp', setUp);`,
    invoke: `await mutex.runExclusive(() => 1);`,
  },
});

for (const [name, make] of [
  ['mitt', 'make()'],
  ['eventemitter3', 'new make()'],
]) {
  modelled(name, `import make from '${name}'; const bus = ${make};`, {
    'a listener answers a request': {
      verdict: 'can-wait',
      really: 'waits',
      activate: `bus.on('name', async (request) => request.answer(await window.showInputBox())); //> blocks`,
      invoke: `await new Promise((answer) => bus.emit('name', { answer }));`,
    },
    'nothing waits for a listener': {
      verdict: 'never-waits',
      activate: `
      bus.on('saved', () => window.showInformationMessage('Saved.')); //> detached
      bus.on('other', () => window.showInputBox());`,
      invoke: `await bus.emit('saved');`,
    },
  });
}

modelled('lodash', `import _, { sortBy } from 'lodash'; import once from 'lodash/once';`, {
  once: { verdict: 'waits', top: `const ask = once(() => window.showInputBox()); //> blocks`, invoke: `await ask();` },
  'map gives the promises': {
    verdict: 'waits',
    invoke: `await Promise.all(_.map(['a'], () => window.showInputBox())); //> blocks`,
  },
  'map picks them by name': {
    verdict: 'waits',
    invoke: `await Promise.all(_.map([{ answer: window.showInputBox() }], 'answer')); //> blocks`,
  },
  'once gives what an earlier call began': {
    verdict: 'can-wait',
    really: 'never-waits',
    top: `const start = once(async (asks) => { if (asks) await window.showInputBox(); }); //> blocks`,
    invoke: 'await start(false);',
  },
  'forEach drops them': {
    verdict: 'never-waits',
    invoke: `await _.forEach({ a: 1 }, () => window.showInputBox()); //> detached`,
  },
  'sortBy keeps the objects': {
    verdict: 'waits',
    invoke: `for (const step of sortBy([{ rank: 1, go: () => window.showInputBox() }], 'rank')) await step.go(); //> blocks`,
  },
  'filter and compact leave some out': {
    verdict: 'never-waits',
    top: `const steps = [{ on: false, go: () => window.showInputBox() }, undefined];`,
    invoke: `for (const step of _.filter(_.compact(steps), ({ on }) => on)) await step.go();`,
  },
  'what the model leaves out follows the general rule': {
    verdict: 'waits',
    top: `const ask = _.memoize(() => window.showInputBox()); //> blocks`,
    invoke: `await ask();`,
  },
});

modelled('lodash-es', `import { map } from 'lodash-es';`, {
  "has lodash's model": {
    verdict: 'waits',
    runs: false,
    invoke: `await Promise.all(map(['a'], () => window.showInputBox())); //> blocks`,
  },
});

modelled('rxjs', `import * as rx from 'rxjs'; import { switchMap, tap } from 'rxjs/operators';`, {
  'tap does not wait': {
    verdict: 'never-waits',
    invoke: `await rx.firstValueFrom(rx.of(1).pipe(tap(() => window.showInformationMessage('Seen.')))); //> detached`,
  },
  'switchMap does': {
    verdict: 'waits',
    invoke: `await rx.lastValueFrom(rx.of(1).pipe(switchMap(() => window.showInputBox()))); //> blocks`,
  },
  'after a long chain': {
    verdict: 'waits',
    invoke: `
    const named = rx.of(1).pipe(rx.map((n) => n), rx.filter(() => true), tap(() => {}), rx.map((n) => n), rx.concatMap(async () => 1),
      rx.mergeMap(() => window.showInputBox()), rx.map((n) => n), rx.map((n) => n)); //> blocks
    await rx.firstValueFrom(named);`,
  },
  'an operator that the model leaves out keeps the wait': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `await rx.firstValueFrom(rx.defer(() => window.showInputBox()).pipe(rx.take(1), rx.map((n) => n))); //> blocks`,
  },
  'also for a prompt that is open already': {
    verdict: 'waits',
    invoke: `await rx.lastValueFrom(rx.forkJoin([rx.from(window.showInputBox()).pipe(rx.take(1))])); //> blocks`,
  },
  'and for a subject that a command feeds': {
    verdict: 'not-known',
    runs: false,
    top: 'const accepted = new rx.Subject();',
    activate: `commands.registerCommand('sample.accept', () => accepted.next(1));`,
    invoke: `await rx.firstValueFrom(accepted.pipe(rx.map((n) => n), rx.take(1))); //> unsettled-promise; unsettled-promise detached`,
  },
  'a source that the model leaves out keeps it too': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `await rx.firstValueFrom(rx.range(1, 1).pipe(switchMap(() => window.showInputBox()))); //> blocks`,
  },
  'a stream that nobody subscribes to does nothing': {
    verdict: 'never-waits',
    invoke: `await rx.defer(() => window.showInputBox());`,
  },
  'an observable around a prompt': {
    verdict: 'waits',
    invoke: `
    await new rx.Observable((subscriber) => {
      window.showInputBox().then(() => subscriber.complete()); //> blocks
    }).toPromise();`,
  },
  'a subject that a picker feeds': {
    verdict: 'waits',
    invoke: `
    const closed = new rx.Subject();
    const picker = window.createQuickPick();
    picker.onDidAccept(() => closed.next(1));
    picker.onDidHide(() => closed.next(0));
    picker.show(); //> blocks
    await rx.firstValueFrom(closed);`,
  },
  'a state that a prompt changes': {
    verdict: 'waits',
    top: `const ready = new rx.BehaviorSubject(false);`,
    invoke: `
    void window.showInputBox().then(() => ready.next(true)); //> blocks
    await rx.firstValueFrom(ready.pipe(rx.filter((is) => is)));`,
  },
  'the present state, which is not told from a later one': {
    verdict: 'not-known',
    really: 'never-waits',
    top: `const ready = new rx.BehaviorSubject(false);`,
    invoke: `await rx.firstValueFrom(ready); //> unsettled-promise`,
  },
});
