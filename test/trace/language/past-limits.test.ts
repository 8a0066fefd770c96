// The tracer bounds depths, counts and rounds. Each prompt here lies beyond one such bound.
import { asking } from '../support/asking.ts';
import { busywork, inCommand, lines, nested, relay } from '../support/bulk.ts';

const UNRUN = { runs: false };
const MAYBE = 'if (Math.random() > 0.5)';
const DEPTH = 'Number(options.input.name)';
const buried = (core: string) => nested(7, (inner) => `{ a: ${inner} }`, core);
const DOWN = '.a'.repeat(7);

const shift = (of: string) =>
  `function shift(d: number) { if (d > 0) { ${lines(7, (i) => `${of}f${7 - i} = ${of}f${6 - i};`)} shift(d - 1); } }`;
const rotate = (
  end: string,
  mark = '',
) => `async function rotate(d: number, ${lines(7, (i) => `a${i}: any`, ', ')}): Promise<unknown> {
  return d > 0 ? rotate(d - 1, ${lines(7, (i) => `a${(i + 1) % 7}`, ', ')}) : ${end}; ${mark}
}`;

asking(
  'a recursion runs to a fixpoint',
  {
    'of the fields that it changes': {
      verdict: 'can-wait',
      invoke: `const s: any = { f0: ask, ${lines(7, (i) => `f${i + 1}: () => 0`, ', ')} };
        ${shift('s.')} shift(${DEPTH}); await s.f7();`,
    },
    'of the variables that it changes': {
      verdict: 'can-wait',
      invoke: `let f0 = true, ${lines(7, (i) => `f${i + 1} = false`, ', ')};
        ${shift('')} shift(${DEPTH}); if (f7) await ask();`,
    },
    'of the functions that it is given': {
      verdict: 'can-wait',
      top: `const quiet = () => 0; ${rotate('a0()', '//> unknown-callee')}`,
      invoke: `await rotate(${DEPTH}, ${'quiet, '.repeat(6)} ask);`,
    },
    'of the flags that it is given': {
      verdict: 'can-wait',
      top: rotate('a0 && ask()'),
      invoke: `await rotate(${DEPTH}, ${'false, '.repeat(6)} true);`,
    },
    'of its receivers': {
      verdict: 'can-wait',
      top: `class Link {
        constructor(private on: boolean, private next?: Link) {}
        async run(): Promise<void> { if (this.on) await ask(); await this.next?.run(); }
      }`,
      invoke: `await ${nested(7, (next) => `new Link(false, ${next})`, 'new Link(true)')}.run();`,
    },
  },
  UNRUN,
);

const JOB = 'class Job { constructor(public held: any) {} } const make = (held: any) => new Job(held);';
const others = (count: number, job: (index: number) => string) => lines(count, (i) => `${MAYBE} job = ${job(i)};`);

asking(
  'objects that one place makes keep what they hold',
  {
    'in a union, a string': {
      verdict: 'can-wait',
      top: JOB,
      invoke: `let job = make('ask'); ${others(7, (i) => `make('k${i}')`)} if (job.held === 'ask') await ask();`,
    },
    'in a union, a promise': {
      verdict: 'waits',
      top: JOB,
      invoke: `let job = make(ask()); ${others(7, () => 'make(0)')} await job.held;`,
    },
    'in a union, but nothing else': {
      verdict: 'never-waits',
      top: JOB,
      invoke: `let job = make('first'); ${others(7, (i) => `make('k${i}')`)} if (job.held === 'ask') await ask();`,
    },
    'in a union, a later write': {
      verdict: 'can-wait',
      top: JOB,
      invoke: `const [${lines(8, (i) => `j${i}`, ', ')}] = [${lines(8, (i) => `make(${i})`, ', ')}];
        let job = j0; ${others(8, (i) => `j${i}`)} j1.held = 'ask'; if (job.held === 'ask') await ask();`,
    },
    'as errors': {
      verdict: 'can-wait',
      top: `function fail(code: string) { ${MAYBE} throw Object.assign(new Error('No.'), { code }); }`,
      invoke: `try { fail('auth'); ${lines(7, (i) => `fail('k${i}');`)} } catch (e: any) { if (e.code === 'auth') await ask(); }`,
    },
    'in a field that is perhaps written again': {
      verdict: 'can-wait',
      top: JOB,
      invoke: `const box: any = {}; ${MAYBE} box.job = make(true); ${MAYBE} box.job = make(false);
        if (box.job?.held) await ask();`,
    },
    'in the next round of a loop': {
      verdict: 'can-wait',
      top: JOB,
      invoke: `let job: Job | undefined;
        while (Math.random() > 0.5) { if (job?.held === 'ask') await ask(); job = make(job ? 'ask' : 'first'); }`,
    },
    'in a late round of a loop, a flag': {
      verdict: 'can-wait',
      top: JOB,
      invoke: `let job: Job | undefined, a = false, b = false, c = false;
        while (Math.random() > 0.5) { if (job?.held) await ask(); job = make(a); a = b; b = c; c = true; }`,
    },
    'as the receivers of a costly method, a string': {
      verdict: 'waits',
      top: `class Job { constructor(private kind: string) {} async go() { ${busywork(40)} if (this.kind === 'ask') await ask(); } }`,
      invoke: `${lines(7, (i) => `await new Job('k${i}').go();`)} await new Job('ask').go();`,
    },
    'as the receivers of a costly method, a promise': {
      verdict: 'waits',
      top: `class Job { constructor(private first: unknown) {} async go() { ${busywork(40)} await this.first; } }`,
      invoke: `${lines(7, (i) => `await new Job(${i}).go();`)} await new Job(ask()).go();`,
    },
  },
  UNRUN,
);

asking(
  'a value is seen at any depth',
  {
    'by a large function': {
      verdict: 'waits',
      top: `async function use(given: any) { ${busywork(120)} await given${DOWN}; }`,
      invoke: `await use(${buried('ask()')});`,
    },
    'by a large function, as the key of a map': {
      verdict: 'waits',
      top: `async function use(given: Map<unknown, number>) { ${busywork(120)} await Promise.all([...given.keys()]); }`,
      invoke: 'await use(new Map([[ask(), 1]]));',
    },
    'by a costly function that has been quiet so far': {
      verdict: 'waits',
      top: `async function use(given: any) { ${busywork(50)} await given${DOWN}; } //> unsettled-promise`,
      invoke: `${lines(8, (i) => `await use(${buried(String(i))});`)} await use(${buried('ask()')});`,
    },
    "in a large function's result, which is then not known": {
      verdict: 'not-known',
      top: `function make(): any { ${busywork(120)} return ${buried('() => ask()')}; }`,
      invoke: `await make()${DOWN}(); //> unknown-callee`,
    },
    'when it becomes long-lived': {
      verdict: 'can-wait',
      top: 'let kept: any;',
      activate: inCommand(`kept${DOWN}.on = true;`),
      invoke: `const inner = { on: false }; kept = ${buried('inner')}; await sleep(5); if (inner.on) await ask();`,
    },
    'as the resolver of a listener': {
      verdict: 'can-wait',
      top: `const later = (given: any) => { window.onDidChangeActiveTextEditor(() => ask().then(() => given${DOWN}())); };`,
      invoke: `await new Promise((done) => { later(${buried('done')}); ${MAYBE} done(1); }); //> unsettled-promise`,
    },
    'by `flat`': {
      verdict: 'waits',
      invoke: `await Promise.all(${nested(8, (inner) => `[${inner}]`, 'ask()')}.flat(Infinity));`,
    },
    'as an inherited `then`': {
      verdict: 'waits',
      invoke: `await ${nested(12, (parent) => `Object.create(${parent})`, '{ then(done: any) { ask().then(done); } }')};`,
    },
    'in timers that double at each step': {
      verdict: 'never-waits',
      top: `${lines(30, (i) => `function t${i}() { setTimeout(t${i + 1}, 1); setTimeout(t${i + 1}, 2); }`)} function t30() { void ask(); }`,
      ask: '//> detached',
      invoke: 't0();',
    },
    'in timers that set one another': {
      verdict: 'can-wait',
      invoke: `await new Promise<void>((done) => {
        ${nested(7, (inner) => `setTimeout(() => { ${inner} }, 1);`, 'ask().then(() => done());')} ${MAYBE} done();
      });`,
    },
  },
  UNRUN,
);

const bus = (
  fire: string,
) => `class Bus { held: any = ${fire.includes('values') ? '{}' : '[]'}; async fire() { ${busywork(45)} ${fire} } }
  const bus = new Bus();
  const heldBy = (owner: any) => Reflect.get(owner, 'held');`;
const afterQuietFires = (
  add: (value: string, index: number) => string,
  quiet: (index: number) => string,
  last: string,
) => `${lines(4, (i) => `await bus.fire(); ${add(quiet(i), i)}`)} await bus.fire(); ${add(last, 4)} await bus.fire();`;

asking(
  'long-lived state',
  {
    'is written through a long relay': {
      verdict: 'can-wait',
      top: `const state = { on: false }; ${relay(8, 'given.on = true;')}`,
      activate: inCommand('pass0(state);'),
      invoke: 'if (state.on) await ask();',
    },
    'is written by a command through the wrappers that activation used': {
      verdict: 'can-wait',
      top: `let hook = (): unknown => 0; ${relay(4, 'hook = given;', '() => unknown')}`,
      activate: `pass0(() => 1); ${inCommand('pass0(ask);')}`,
      invoke: 'await hook();',
    },
    'is written by a command through a function with a namesake': {
      verdict: 'can-wait',
      top: `let hook = (): unknown => 0; function bind(given: () => unknown) { hook = given; }
        function prepare(given: () => unknown) { sleep.bind(null); bind(given); }`,
      activate: `prepare(() => 1); ${inCommand('prepare(ask);')}`,
      invoke: 'await hook();',
    },
    'that is lost, has no type and is awaited is not known': {
      verdict: 'not-known',
      top: `let open: any; ${relay(4, 'open = given;')}`,
      activate: inCommand('pass0(ask());'),
      invoke: 'await open; //> unsettled-promise',
    },
    'that gains a function is read again by a costly call': {
      verdict: 'can-wait',
      top: bus('for (const hook of Object.values<any>(this.held)) await hook();'),
      invoke: afterQuietFires(
        (hook, i) => `Reflect.set(heldBy(bus), 'k${i}', ${hook});`,
        (i) => `() => ${i}`,
        'ask',
      ),
    },
    "that gains a prompt's promise is read again by a costly call": {
      verdict: 'waits',
      top: bus('await Promise.all(this.held);'),
      invoke: afterQuietFires(
        (work) => `heldBy(bus).push(${work});`,
        (i) => `workspace.findFiles('${i}')`,
        'ask()',
      ),
    },
    'is served by the first of many workers, though the call may settle its own job': {
      verdict: 'waits',
      top: `class Queue {
        jobs: any[] = [];
        constructor(private asks: boolean) { void this.serve(); }
        async serve() { for (;;) { const done = this.jobs.shift(); if (done) { if (this.asks) await ask(); done(); } await sleep(5); } }
        run() { return new Promise((done) => { this.jobs.push(done); ${MAYBE} done(1); }); }
      }`,
      activate: `const first = new Queue(true); ${'new Queue(false); '.repeat(12)}`,
      invoke: 'await first.run();',
    },
  },
  UNRUN,
);

const START = `async function start() { ${busywork(10)} await ask(); }`;
const NO_ROOM = busywork(800);

asking(
  'a call that activation had no room for',
  {
    'is waited for through a field': {
      verdict: 'waits',
      top: `${START} class Service { ready: Promise<void>; constructor() { ${NO_ROOM} this.ready = start(); } }`,
      activate: 'const service = new Service();',
      invoke: 'await service.ready;',
    },
    'is waited for through a chain': {
      verdict: 'waits',
      top: START,
      activate: `${NO_ROOM} const ready = start().catch(() => 0);`,
      invoke: 'await ready;',
    },
    'keeps the arguments that were spread': {
      verdict: 'can-wait',
      top: `async function start(on?: boolean) { ${busywork(10)} if (on) await ask(); }`,
      activate: `${NO_ROOM} const ready = start(...JSON.parse(process.env.ON));`,
      invoke: 'await ready;',
    },
    'holds up no tool that does not wait for it': {
      verdict: 'never-waits',
      top: START,
      activate: `${NO_ROOM} const ready = start();`,
      invoke: 'console.log(ready);',
    },
    'is not known where it declares no promise': {
      verdict: 'not-known',
      top: `function start(): any { ${busywork(10)} return ask(); }`,
      activate: `${NO_ROOM} const ready = start();`,
      invoke: 'await ready; //> unsettled-promise',
    },
  },
  UNRUN,
);

const GATE = `class Gate {
    private release!: () => void;
    readonly opened = new Promise<void>((resolve) => { this.release = resolve; });
    unlock() { this.open(); }
    open() { this.release(); } //> unknown-callee detached
  }
  let gate: Gate; const answers = new vscode.EventEmitter<void>();`;
const PASS_GATE =
  'if (options.input.flag) gate.unlock(); else void ask().then(() => answers.fire()); await gate.opened;';

asking(
  'a promise that the tool may settle itself also waits',
  {
    'for a command that settles it five calls down': {
      verdict: 'waits',
      ask: '',
      top: `let waiting: any; ${lines(5, (i) => `function down${i}() { down${i + 1}(); }`)} function down5() { waiting?.(); }`,
      activate: inCommand('down0();'),
      invoke: 'await new Promise((resolve) => { waiting = resolve; if (Math.random() > 0.5) resolve(1); }); //> blocks',
    },
    'for a listener that settles it through two public methods': {
      verdict: 'can-wait',
      top: GATE,
      invoke: `gate = new Gate(); answers.event(() => gate.unlock()); ${PASS_GATE}`,
    },
    'for such a listener from activation': {
      verdict: 'can-wait',
      top: GATE,
      activate: 'answers.event(() => gate.unlock());',
      invoke: `gate = new Gate(); ${PASS_GATE}`,
    },
  },
  UNRUN,
);

const relayed = (count: number) => ({
  verdict: 'can-wait' as const,
  top: lines(count + 1, (i) => `const event${i} = new vscode.EventEmitter<any[]>();`),
  activate: `${lines(count, (i) => `event${i}.event((work) => event${i + 1}.fire(work));`)}
    event${count}.event((work) => work.push(ask()));`,
  invoke: 'const work: any[] = []; event0.fire(work); await Promise.all(work);',
});

asking(
  'a prompt is not lost',
  {
    'in a listener of an event that a standing listener passes on': relayed(1),
    'or that five of them pass on': relayed(5),
    'or that is passed on in a new record': {
      ...relayed(1),
      activate: 'event0.event((work) => event1.fire([work])); event1.event((all) => all[0].push(ask()));',
    },
    'in an instance of a factory that activation had no room for, after others of that factory': {
      verdict: 'can-wait',
      top: `class Job { constructor(public run: any) {} } function make(run: any) { ${busywork(60)} return new Job(run); }`,
      activate: `${lines(14, (i) => `make(() => ${i});`)} const last = make(ask);`,
      invoke: 'await last.run();',
    },
    'in a record of a factory that activation had no room for, after others of that factory': {
      verdict: 'can-wait',
      top: `function make(run: any) { ${busywork(60)} return { run }; }`,
      activate: `${lines(14, (i) => `make(() => ${i});`)} const last = make(ask);`,
      invoke: 'await last.run();',
    },
    'in a cache of untyped results that has more than 24 callers': {
      verdict: 'not-known',
      top: `const cache = new Map<string, Promise<unknown>>();
        function once(key: string, work: () => any) {
          if (!cache.has(key)) cache.set(key, work());
          return cache.get(key);
        }`,
      activate: inCommand(`${lines(28, (i) => `once('k${i}', () => ${i});`)} once('last', ask);`),
      invoke: `await once('last', () => 0); //> unsettled-promise`,
    },
    'in a large function that calls what the tool has put into an instance under another name': {
      verdict: 'can-wait',
      top: `class Bus { hooks: any = {}; async fire() { ${busywork(120)} for (const hook of Object.values<any>(this.hooks)) await hook(); } }
        const bus = new Bus(); const add = (owner: any, hook: any) => { Reflect.set(owner.hooks, 'last', hook); };`,
      invoke: 'add(bus, ask); await bus.fire();',
    },
    'in a poll whose test reads a flag five calls down': {
      verdict: 'waits',
      top: `${lines(5, (i) => `const look${i} = (state: any): boolean => look${i + 1}(state);`)} const look5 = (state: any) => state.done;`,
      invoke:
        'const state = { done: false }; ask().then(() => { state.done = true; }); while (!look0(state)) await sleep(5);',
    },
  },
  UNRUN,
);

asking('a chain of long-lived fields, each filled from the next', {
  'is followed to its end, however long': {
    verdict: 'never-waits',
    top: `${lines(20, (i) => `let held${i} = async () => {}; const fill${i} = () => { held${i} = held${i + 1}; };`)}
      let held20 = async () => {};`,
    invoke: 'await held0();',
  },
});
