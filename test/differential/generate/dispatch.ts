import { SIGNATURE, type Writer } from './writer.ts';

interface Site {
  w: Writer;
  n: number;
  /** A block that can use `job` and `flag`. */
  body: string;
  argument: string;
}

/** Declares the body as a function, and gives its name. */
const named = (w: Writer, name: string, body: string) => w.declare(`async function ${name}${SIGNATURE} ${body}`, name);
const task = ({ w, n, body }: Site) => named(w, `task${n}`, body);
const args = ({ argument }: Site) => `job, ${argument}`;
const method = (name: string, body: string) => `async ${name}${SIGNATURE} ${body}`;
const worker = ({ w, n, body }: Site) => w.declare(`class Worker${n} {\n${method('run', body)}\n}`, `Worker${n}`);

/** Ways to reach one body. Each gives a promise of its result. */
export const CALLS: Record<string, (site: Site) => string> = {
  function: (s) => `${task(s)}(${args(s)})`,
  arrow: (s) => s.w.declare(`const task${s.n} = async ${SIGNATURE} => ${s.body};`, `task${s.n}(${args(s)})`),
  inline: (s) => `(async (): Promise<boolean> => ${s.body})()`,
  progress: (s) =>
    `vscode.window.withProgress({ location: vscode.ProgressLocation.Notification }, async () => ${s.body})`,
  method: (s) => `new ${worker(s)}().run(${args(s)})`,
  staticMethod: (s) =>
    s.w.declare(`class Tools${s.n} {\nstatic ${method('run', s.body)}\n}`, `Tools${s.n}.run(${args(s)})`),
  namespace: (s) =>
    s.w.declare(
      `namespace Space${s.n} {\nexport async function run${SIGNATURE} ${s.body}\n}`,
      `Space${s.n}.run(${args(s)})`,
    ),
  inherited: (s) =>
    s.w.declare(
      `class Worker${s.n} extends BaseWorker {\nprotected ${method('work', s.body)}\n}`,
      `new Worker${s.n}().run(${args(s)})`,
    ),
  super: (s) =>
    s.w.declare(
      `class Child${s.n} extends ${worker(s)} { run${SIGNATURE} { return super.run(job, flag); } }`,
      `new Child${s.n}().run(${args(s)})`,
    ),
  decorated: (s) =>
    s.w.declare(
      `class Worker${s.n} {\n@traced('run')\n${method('run', s.body)}\n}`,
      `new Worker${s.n}().run(${args(s)})`,
    ),
  singleton: (s) =>
    s.w.declare(
      `let instance${s.n}: ${worker(s)} | undefined;\nconst get${s.n} = () => (instance${s.n} ??= new Worker${s.n}());`,
      `get${s.n}().run(${args(s)})`,
    ),
  bound: (s) => `${task(s)}.bind(undefined, job)(${s.argument})`,
  applied: (s) => `${task(s)}.apply(undefined, [${args(s)}])`,
  higherOrder: (s) => `logged(${task(s)})(${args(s)})`,
  literalApi: (s) => `new Adapter({\n${method('run', s.body)},\n}).run(${args(s)})`,
  container: (s) =>
    s.w.onActivate(
      `container.bind(key${s.n}, new ${worker(s)}());`,
      s.w.declare(`const key${s.n} = Symbol('service');`, `container.get<Runner>(key${s.n}).run(${args(s)})`),
    ),
  suppliedLater: (s) =>
    s.w.onActivate(
      `ready${s.n}.resolve(new ${worker(s)}());`,
      s.w.declare(
        `const ready${s.n} = createDeferred<Runner>();`,
        `ready${s.n}.promise.then((runner) => runner.run(${args(s)}))`,
      ),
    ),
  command: (s) =>
    s.w.onActivate(
      `vscode.commands.registerCommand('sample.run_${s.n}', ${task(s)});`,
      `vscode.commands.executeCommand<boolean>('sample.run_${s.n}', ${args(s)})`,
    ),
  commandManager: (s) =>
    s.w.onActivate(
      `const worker${s.n} = new ${worker(s)}();
      new CommandManager().register(ids${s.n}.run, worker${s.n}.run.bind(worker${s.n}));`,
      s.w.declare(
        `const ids${s.n} = { run: 'sample.run_${s.n}' } as const;`,
        `new CommandManager().execute<boolean>(ids${s.n}.run, ${args(s)})`,
      ),
    ),
  nestedTool: (s) => {
    s.w.tools.set(`nested_${s.n}`, `asTool(${task(s)})`);
    return `callTool('nested_${s.n}', ${args(s)})`;
  },
  otherExtension: (s) => `otherApi().then((api) => api.exclusively(() => ${task(s)}(${args(s)})))`,
  linkedWizard: (s) => `runLinked({ run: async () => true, next: { run: () => ${task(s)}(${args(s)}) } })`,
  returnedSteps: (s) => `runSteps(async () => async (state) => { state.done = await ${task(s)}(${args(s)}); })`,
  event: (s) =>
    s.w.onActivate(
      `emitter${s.n}.event((event) => event.waitUntil(${task(s)}(event.job, event.flag)));`,
      s.w.declare(
        `const emitter${s.n} = new vscode.EventEmitter<WillRun>();`,
        s.w.varying(`fireAndWait(emitter${s.n}, ${args(s)})`),
      ),
    ),
  nodeCallback: (s) =>
    s.w.declare(
      `function start${s.n}(job: Job, flag: boolean, done: (error: unknown, value: boolean) => void) {
        ${task(s)}(job, flag).then((value) => done(null, value), (error) => done(error, false));
      }`,
      `promisify(start${s.n})(${args(s)})`,
    ),
  generator: (s) =>
    s.w.declare(
      `async function* stream${s.n}(job: Job, flag: boolean) { yield await ${task(s)}(job, flag); }`,
      `firstOf(stream${s.n}(${args(s)}))`,
    ),
  generatorByHand: (s) =>
    s.w.declare(
      `async function* stream${s.n}(job: Job, flag: boolean) { yield await ${task(s)}(job, flag); }`,
      s.w.varying(`stream${s.n}(${args(s)}).next().then((step) => step.value === true)`),
    ),
  iterable: (s) =>
    s.w.declare(
      `class Pages${s.n} {
        constructor(private readonly job: Job, private readonly flag: boolean) {}
        async *[Symbol.asyncIterator]() { yield await ${task(s)}(this.job, this.flag); }
      }`,
      `firstOf(new Pages${s.n}(${args(s)}))`,
    ),
  stream: (s) =>
    s.w.declare(
      `async function* stream${s.n}(job: Job, flag: boolean) { yield await ${task(s)}(job, flag); }`,
      s.w.varying(`firstOf(Readable.from(stream${s.n}(${args(s)})))`),
    ),
  disposer: (s) =>
    s.w.declare(
      `async function release${s.n}${SIGNATURE} {
        await using resource = { async [Symbol.asyncDispose]() { await ${task(s)}(job, flag); } };
        return true;
      }`,
      `release${s.n}(${args(s)})`,
    ),
  inDecorator: (s) =>
    s.w.declare(
      `class Worker${s.n} {\n@before(${task(s)})\n${method('run', '{ return true; }')}\n}`,
      `new Worker${s.n}().run(${args(s)})`,
    ),
  onPrototype: (s) =>
    s.w.declare(
      `class Worker${s.n} {\n${method('run', '{ return true; }')}\n}\nWorker${s.n}.prototype.run = ${task(s)};`,
      `new Worker${s.n}().run(${args(s)})`,
    ),
  afterBadUrl: (s) => s.w.varying(`unlessUrl('not a link', () => ${task(s)}(${args(s)}))`),
  queue: (s) =>
    s.w.declare(`const queue${s.n} = new Queue();`, s.w.varying(`queue${s.n}.add(() => ${task(s)}(${args(s)}))`)),
  runOnce: (s) =>
    s.w.declare(
      `let once${s.n}: Promise<boolean> | undefined;`,
      s.w.varying(`(once${s.n} ??= ${task(s)}(${args(s)}))`),
    ),
};

const other = ({ w, n }: Site, body: string) => named(w, `other${n}`, body);
const key = ({ argument }: Site) => `${argument} ? 'first' : 'second'`;

/** Ways to reach the body if the argument is true, and another one if not. */
export const SELECTIONS: Record<string, (site: Site, otherwise: string) => string> = {
  conditional: (s, otherwise) => `(${s.argument} ? ${task(s)} : ${other(s, otherwise)})(job, flag)`,
  record: (s, otherwise) =>
    s.w.declare(
      `const table${s.n}: Record<string, Task> = { first: ${task(s)}, second: ${other(s, otherwise)} };`,
      `table${s.n}[${key(s)}](job, flag)`,
    ),
  map: (s, otherwise) =>
    s.w.onActivate(
      `table${s.n}.set('first', ${task(s)});\ntable${s.n}.set('second', ${other(s, otherwise)});`,
      s.w.declare(`const table${s.n} = new Map<string, Task>();`, `table${s.n}.get(${key(s)})!(job, flag)`),
    ),
  find: (s, otherwise) =>
    s.w.onActivate(
      `list${s.n}.push({ id: 'first', run: ${task(s)} }, { id: 'second', run: ${other(s, otherwise)} });`,
      s.w.declare(
        `const list${s.n}: (Runner & { id: string })[] = [];`,
        `list${s.n}.find((one) => one.id === (${key(s)}))!.run(job, flag)`,
      ),
    ),
  override: (s, otherwise) =>
    s.w.declare(
      `class Child${s.n} extends ${worker(s)} {\n${method('run', otherwise)}\n}`,
      `(${s.argument} ? new Worker${s.n}() : new Child${s.n}()).run(job, flag)`,
    ),
  optionalMethod: (s, otherwise) =>
    s.w.declare(
      `const make${s.n} = (able: boolean): Partial<Runner> => (able ? { run: ${task(s)} } : {});`,
      `(make${s.n}(${s.argument}).run?.(job, flag) ?? ${other(s, otherwise)}(job, flag))`,
    ),
};
