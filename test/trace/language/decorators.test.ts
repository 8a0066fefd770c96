import { routes } from '../support/routes.ts';

const around = (code: string) => `
  function guarded(_target: object, _key: string, descriptor: PropertyDescriptor) {
    const original = descriptor.value;
    descriptor.value = function (this: any, ...args: unknown[]) { ${code} };
  }`;

routes("a method's decorator is followed by what it does, whatever it is called", {
  'a chain on a helper of the instance': {
    verdict: 'waits',
    top: `${around('return Promise.all([this.gate()]).finally(() => original.apply(this, args));')}
      class Service {
        gate() { return window.showInputBox(); } //> blocks
        @guarded async run() {}
      }`,
    invoke: `await new Service().run();`,
  },
  'a method that is bound during activation': {
    verdict: 'waits',
    top: `${around('return gate(() => original.apply(this, args));')}
      async function gate(next: () => unknown) { await window.showInputBox(); return next(); } //> blocks
      class Service { @guarded async run() {} }`,
    activate: `const service = new Service(); commands.registerCommand('sample.run', service.run.bind(service));`,
    invoke: `await commands.executeCommand('sample.run'); //> command sample.run`,
  },
  'a handler of the errors of the method': {
    verdict: 'waits',
    top: `${around('return original.apply(this, args).catch(recover);')}
      const recover = () => window.showInputBox(); //> blocks
      class Service { @guarded async run() { throw new Error('Failed.'); } }`,
    invoke: `await new Service().run();`,
  },
  'a function that the decorator is given': {
    verdict: 'waits',
    top: `
      const before = (hook: () => unknown) => (_target: object, _key: string, descriptor: PropertyDescriptor) => {
        const original = descriptor.value;
        return { ...descriptor, value(this: unknown) { return Promise.resolve(hook()).then(original.bind(this)); } };
      };
      class Service {
        @before(() => window.showInputBox()) //> blocks
        async run() {}
      }`,
    invoke: `await new Service().run();`,
  },
  'a getter that takes the place of the method': {
    verdict: 'waits',
    top: `
      const asked = (_target: object, _key: string, { value }: PropertyDescriptor): any => ({
        get() { return () => window.showInputBox().then(value.bind(this)); }, //> blocks
      });
      class Service { @asked async run() {} }`,
    invoke: `await new Service().run();`,
  },
  'a standard decorator': {
    verdict: 'waits',
    runs: false,
    top: `
      function guarded(original: any, _about: ClassMethodDecoratorContext) {
        return async function (this: unknown) { await window.showInputBox(); return original.call(this); }; //> blocks
      }
      class Service { @guarded async run() {} }`,
    invoke: `await new Service().run();`,
  },
  'a standard decorator of a field': {
    verdict: 'waits',
    runs: false,
    top: `
      function guarded(_none: undefined, _about: ClassFieldDecoratorContext) {
        return (original: any) => async () => { await window.showInputBox(); return original(); }; //> blocks
      }
      class Service { @guarded run = async () => {}; }`,
    invoke: `await new Service().run();`,
  },
});

const FILES = (body: string) => `${around(body)}
  class Files {
    last = Promise.resolve();
    @guarded async load(mayAsk: boolean) { if (mayAsk) await window.showInputBox(); }
  }
  const files = new Files();`;
const besideCommand = {
  activate: `commands.registerCommand('sample.open', () => { void files.load(true); });`,
};

routes(
  'a call that a decorator can put behind another, which may be at a prompt',
  {
    'in a queue, is not known': {
      ...besideCommand,
      verdict: 'not-known',
      top: FILES('return (this.last = this.last.then(() => original.apply(this, args)));'),
      invoke: 'await files.load(false); //> unsettled-promise',
    },
    'in a queue that it shares with another method, is not known': {
      verdict: 'not-known',
      top: `${around('return (this.last = this.last.then(() => original.apply(this, args)));')}
        class Files {
          last = Promise.resolve();
          @guarded async signIn() { await window.showInputBox(); }
          @guarded async list() {}
        }
        const files = new Files();`,
      activate: `commands.registerCommand('sample.open', () => { void files.signIn(); });`,
      invoke: 'await files.list(); //> unsettled-promise',
    },
    'by sharing the result of one that is under way, is not known': {
      ...besideCommand,
      verdict: 'not-known',
      top: FILES('return (this.running ??= original.apply(this, args).finally(() => { this.running = undefined; }));'),
      invoke: 'await files.load(false); //> unsettled-promise',
    },
    'only where the arguments are the same, is quiet': {
      ...besideCommand,
      verdict: 'never-waits',
      top: FILES('return ((this.kept ??= {})[JSON.stringify(args)] ??= original.apply(this, args));'),
      invoke: 'await files.load(false);',
    },
  },
  { runs: false },
);

const ASKS = `class Asks { async run() { await window.showInputBox(); } } //> blocks
  class Service { async run() {} }`;

routes('what is put on a prototype takes the place of a method', {
  'by assignment': {
    verdict: 'waits',
    top: `${ASKS}\nService.prototype.run = Asks.prototype.run;`,
    invoke: `await new Service().run();`,
  },
  'by `Object.assign`, for a subclass too': {
    verdict: 'waits',
    top: `${ASKS}
      class Special extends Service {}
      Object.assign(Service.prototype, { run: () => new Asks().run() });`,
    invoke: `await new Special().run();`,
  },
  'by copying descriptors': {
    verdict: 'waits',
    top: `${ASKS}
      for (const name of Object.getOwnPropertyNames(Asks.prototype))
        Object.defineProperty(Service.prototype, name, Object.getOwnPropertyDescriptor(Asks.prototype, name)!);`,
    invoke: `await new Service().run();`,
  },
  "by a class's decorator that wraps it": {
    verdict: 'waits',
    top: `
      function guarded(type: any) {
        const original = type.prototype.run;
        type.prototype.run = async function () { await window.showInputBox(); return original.call(this); }; //> blocks
      }
      @guarded class Service { async run() {} }`,
    invoke: `await new Service().run();`,
  },
  "by a class's decorator that gives a subclass": {
    verdict: 'waits',
    top: `
      const guarded = (type: any): any => class extends type { async run() { await window.showInputBox(); } }; //> blocks
      @guarded class Service { async run() {} }`,
    invoke: `await new Service().run();`,
  },
});

routes(
  'a decorator that never calls its method',
  {
    'ends the call, where it always throws': {
      verdict: 'never-waits',
      top: `
        function retired(_target: object, _key: string, descriptor: PropertyDescriptor) {
          descriptor.value = async () => { throw new Error('Retired.'); };
        }
        class Vault { @retired async read() {} }`,
      invoke: `
        await new Vault().read();
        await window.showInputBox();`,
    },
  },
  { runs: false },
);
