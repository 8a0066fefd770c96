import { expect, test } from 'vitest';
import { routes, traceFixture } from '../support/routes.ts';

/** Two implementations of one service. Each case wires up only the first. */
const DIALOGS = `
  interface IDialogs { ask(): Promise<unknown> }
  class Dialogs implements IDialogs {
    async ask() {
      return window.showInputBox(); //> blocks
    }
  }
  class UnusedDialogs implements IDialogs { async ask() { return window.showQuickPick(['a']); } }`;

const injections = (title: string, cases: Record<string, { top?: string }>, options?: object) =>
  routes(
    title,
    Object.fromEntries(
      Object.entries(cases).map(([name, one]) => [
        name,
        { verdict: 'waits', ...one, top: `${DIALOGS}\n${one.top ?? ''}` },
      ]),
    ),
    options,
  );

injections("services wired by the extension's own code", {
  'a bag of dependencies': {
    top: `
      class Feature {
        constructor(private readonly deps: { dialogs: IDialogs }) {}
        run() { return this.deps.dialogs.ask(); }
      }`,
    activate: `const feature = new Feature({ dialogs: new Dialogs() });`,
    invoke: `await feature.run();`,
  },
  'a namespace of variables that activation fills': {
    top: `namespace ext { export let dialogs: IDialogs; }`,
    activate: `ext.dialogs = new Dialogs();`,
    invoke: `await ext.dialogs.ask();`,
  },
  'an empty record that activation fills': {
    top: `const services = {} as { dialogs: IDialogs };`,
    activate: `Object.assign(services, { dialogs: new Dialogs() });`,
    invoke: `await services.dialogs.ask();`,
  },
  'a setter, called after construction': {
    top: `
      class Feature {
        private dialogs?: IDialogs;
        setDialogs(dialogs: IDialogs) { this.dialogs = dialogs; }
        run() { return this.dialogs!.ask(); }
      }`,
    activate: `
      const feature = new Feature();
      feature.setDialogs(new Dialogs());`,
    invoke: `await feature.run();`,
  },
  'a static container with lazy getters': {
    top: `
      class Container {
        static instance: Container;
        static create() { Container.instance = new Container(); }
        private _dialogs?: IDialogs;
        get dialogs() { return (this._dialogs ??= new Dialogs()); }
      }`,
    activate: `Container.create();`,
    invoke: `await Container.instance.dialogs.ask();`,
  },
  'a locator keyed by class, to which other code can add': {
    verdict: 'waits',
    top: `
      const instances = new Map<Function, unknown>();
      function get<T>(type: new () => T): T {
        if (!instances.has(type)) instances.set(type, new type());
        return instances.get(type) as T;
      }
      class Clock { async ask() {} }`,
    invoke: `
      await get(Clock).ask();
      await get(Dialogs).ask();`,
  },
  'a locator of factories keyed by name': {
    top: `
      const factories: Record<string, () => unknown> = {};
      const provide = (name: string, factory: () => unknown) => { factories[name] = factory; };
      const resolve = <T>(name: string) => factories[name]() as T;`,
    activate: `provide('dialogs', () => new Dialogs());`,
    invoke: `await resolve<IDialogs>('dialogs').ask();`,
  },
  "a container whose `bind` has the name of a function's": {
    top: `
      class Container {
        private readonly services = new Map<symbol, unknown>();
        bind(key: symbol, service: unknown) { this.services.set(key, service); }
        get<T>(key: symbol) { return this.services.get(key) as T; }
      }
      const [container, DIALOGS] = [new Container(), Symbol('dialogs')];
      export const spare = [UnusedDialogs];
      const log = (text: string) => console.log(text);`,
    activate: `container.bind(DIALOGS, new Dialogs());`,
    invoke: `
      log.bind(undefined, 'asking')();
      await container.get<IDialogs>(DIALOGS).ask();`,
  },
  'a default parameter': {
    top: `
      class Feature {
        constructor(private readonly dialogs: IDialogs = new Dialogs()) {}
        run() { return this.dialogs.ask(); }
      }`,
    invoke: `await new Feature().run();`,
  },
  'a global variable': {
    activate: `(globalThis as any).sampleDialogs = new Dialogs();`,
    invoke: `await (globalThis as any).sampleDialogs.ask();`,
  },
  'parameter decorators and an instantiation service': {
    top: `
      const wanted = new Map<Function, unknown[]>();
      function createDecorator<T>() {
        const id = (target: Function, _key: unknown, index: number) => {
          if (!wanted.has(target)) wanted.set(target, []);
          wanted.get(target)![index] = id;
        };
        return id as typeof id & { type: T };
      }
      const IDialogs = createDecorator<IDialogs>();
      class Instantiation {
        constructor(private readonly services: Map<unknown, unknown>) {}
        createInstance<T>(type: new (...args: any[]) => T): T {
          return Reflect.construct(type, (wanted.get(type) ?? []).map((id) => this.services.get(id)));
        }
      }
      class Feature {
        constructor(@IDialogs private readonly dialogs: IDialogs) {}
        run() { return this.dialogs.ask(); }
      }`,
    activate: `const feature = new Instantiation(new Map([[IDialogs, new Dialogs()]])).createInstance(Feature);`,
    invoke: `await feature.run();`,
  },
});

test("a copy of VS Code's instantiation service is taken at its word, and the route says so", async () => {
  const { route } = await traceFixture({
    top: `${DIALOGS}
      const IDialogs = Symbol();
      class Instantiation {
        createInstance<T>(type: new (...args: any[]) => T): T { return eval('build')(type); }
        invokeFunction<R>(run: (accessor: { get<T>(key: symbol): T }) => R): R { return eval('within')(run); }
      }
      class Feature { run(dialogs: IDialogs) { return dialogs.ask(); } }
      export const kinds = [Dialogs];
      const service = new Instantiation();`,
    invoke: 'await service.invokeFunction((all) => service.createInstance(Feature).run(all.get<IDialogs>(IDialogs)));',
  });
  expect([route.verdict, ...route.assumptions.map(({ text }) => text).sort()]).toEqual([
    'waits',
    'service.createInstance only constructs its class, as in VS Code',
    'service.invokeFunction only calls its function, as in VS Code',
  ]);
});

injections(
  'services wired by a package',
  {
    'Inversify, by get': {
      top: `
      import { Container } from 'inversify';
      const IDialogs = Symbol('IDialogs');`,
      activate: `
      const container = new Container();
      container.bind<IDialogs>(IDialogs).to(Dialogs);`,
      invoke: `await container.get<IDialogs>(IDialogs).ask();`,
    },
    'Inversify, into a constructor and a field': {
      top: `
      import { Container, inject, injectable } from 'inversify';
      const TYPES = { Dialogs: Symbol.for('Dialogs'), Step: Symbol.for('Step') };
      @injectable()
      class Step {
        @inject(TYPES.Dialogs) private readonly dialogs!: IDialogs;
        run() { return this.dialogs.ask(); }
      }
      @injectable()
      class Feature {
        constructor(@inject(TYPES.Step) private readonly step: Step) {}
        run() { return this.step.run(); }
      }`,
      activate: `
      const container = new Container();
      container.bind(TYPES.Dialogs).to(Dialogs).inSingletonScope();
      container.bind(TYPES.Step).to(Step);
      container.bind(Feature).toSelf();`,
      invoke: `await container.get(Feature).run();`,
    },
    "Inversify, behind the extension's own service manager": {
      top: `
      import { Container } from 'inversify';
      const IDialogs = Symbol('IDialogs');
      class Services {
        private readonly container = new Container();
        add<T>(id: symbol, type: new (...args: any[]) => T) { this.container.bind<T>(id).to(type); }
        get<T>(id: symbol, name?: string): T { return name ? this.container.getNamed<T>(id, name) : this.container.get<T>(id); }
      }`,
      activate: `
      const services = new Services();
      services.add<IDialogs>(IDialogs, Dialogs);`,
      invoke: `await services.get<IDialogs>(IDialogs, 'main').ask();`,
    },
    tsyringe: {
      top: `
      import { container, inject, singleton } from 'tsyringe';
      @singleton()
      class Feature {
        constructor(@inject('dialogs') private readonly dialogs: IDialogs) {}
        run() { return this.dialogs.ask(); }
      }`,
      activate: `container.register('dialogs', { useClass: Dialogs });`,
      invoke: `await container.resolve(Feature).run();`,
    },
    'TypeDI, by the declared class': {
      top: `
      import { Container, Service } from 'typedi';
        @Service()
        class SharedDialogs extends Dialogs {}
      @Service()
      class Feature {
        constructor(private readonly dialogs: SharedDialogs) {}
        run() { return this.dialogs.ask(); }
      }`,
      invoke: `await Container.get(Feature).run();`,
    },
  },
  { runs: false },
);

routes(
  'several services under one key',
  {
    'getAll, narrowed by find': {
      verdict: 'never-waits',
      top: `
      import { Container } from 'inversify';
      enum Kind { Guided, Quick }
      interface IInstaller { readonly kind: Kind; install(): Promise<unknown> }
      const IInstaller = Symbol('IInstaller');
      class Guided implements IInstaller { get kind() { return Kind.Guided; } async install() { return window.showInputBox(); } }
      class Quick implements IInstaller { readonly kind = Kind.Quick; async install() {} }`,
      activate: `
      const container = new Container();
      container.bind(IInstaller).to(Guided);
      container.bind(IInstaller).to(Quick);`,
      invoke: `await container.getAll<IInstaller>(IInstaller).find((one) => one.kind === Kind.Quick)?.install();`,
    },
    multiInject: {
      verdict: 'can-wait',
      top: `
      import { Container, injectable, multiInject } from 'inversify';
      interface ICheck { run(): Promise<unknown> }
      const ICheck = Symbol('ICheck');
      class Disk implements ICheck { async run() {} }
      class Login implements ICheck {
        async run() {
          await window.showInputBox(); //> blocks
        }
      }
      @injectable()
      class Checks {
        constructor(@multiInject(ICheck) readonly all: ICheck[]) {}
      }`,
      activate: `
      const container = new Container();
      container.bind(ICheck).to(Disk);
      container.bind(ICheck).to(Login);
      container.bind(Checks).toSelf();`,
      invoke: `if (options.input.flag) for (const check of container.get<Checks>(Checks).all) await check.run();`,
    },
  },
  { runs: false },
);

routes(
  'a service whose type is not written anywhere',
  {
    'is found among what its container was given': {
      verdict: 'waits',
      top: `
      import { container } from 'tsyringe';
      class Dialogs { ask() { return window.showInputBox(); } } //> blocks`,
      activate: `container.register('dialogs', { useClass: Dialogs });`,
      invoke: `await container.resolve('dialogs').ask();`,
    },
  },
  { runs: false },
);
