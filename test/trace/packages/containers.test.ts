import { modelled } from '../support/real-packages.ts';

const SERVICES = `
class Quiet { async go() {} }
class Asking { async go() { await window.showInputBox(); } } //> blocks`;
const UNREACHED = SERVICES.replace('//> blocks', '');

modelled('Inversify', `import { Container, ContainerModule } from 'inversify'; const box = new Container();`, {
  'a key decides the service': {
    verdict: 'never-waits',
    top: UNREACHED,
    activate: `box.bind('quiet').to(Quiet).inSingletonScope(); box.bind('asking').to(Asking);`,
    invoke: `await box.get('quiet').go();`,
  },
  'a symbol bound in a module': {
    verdict: 'waits',
    top: `${SERVICES}\nconst STEP = Symbol('step');`,
    activate: `await box.load(new ContainerModule(({ bind }) => { bind(STEP).to(Asking); }));`,
    invoke: `await box.get(STEP).go();`,
  },
  'all the services of a key': {
    verdict: 'can-wait',
    really: 'waits',
    top: `${SERVICES}\ninterface Step { go(): Promise<void> }`,
    activate: `box.bind('step').to(Quiet); box.bind('step').to(Asking);`,
    invoke: `for (const step of box.getAll<Step>('step')) await step.go();`,
  },
  'a value that is resolved': {
    verdict: 'waits',
    activate: `box.bind('name').toResolvedValue(() => window.showInputBox()); //> blocks`,
    invoke: `await box.getAsync('name');`,
  },
  'a handler of activation': {
    verdict: 'can-wait',
    really: 'waits',
    top: UNREACHED,
    activate: `box.bind('quiet').to(Quiet).inSingletonScope().onActivation(async (_, made) => {
      await window.showInputBox(); //> blocks
      return made;
    });`,
    invoke: `await box.getAsync('quiet');`,
  },
  'a value that a function makes': {
    verdict: 'waits',
    activate: `box.bind('name').toDynamicValue(() => window.showInputBox()); //> blocks`,
    invoke: `await box.getAsync('name');`,
  },
});

const VAULT = `class Vault { @ready() async open() { await window.showInputBox(); } } //> blocks`;
const HOOKS = `import { Container, inject, postConstruct as ready } from 'inversify'; const box = new Container();`;

modelled("Inversify's hooks", HOOKS, {
  'a service is awaited until it is ready': {
    verdict: 'can-wait',
    really: 'waits',
    top: VAULT,
    activate: 'box.bind(Vault).toSelf();',
    invoke: 'await box.getAsync(Vault);',
  },
  'so is each of a key': {
    verdict: 'can-wait',
    really: 'waits',
    top: VAULT,
    activate: `box.bind('step').to(Vault);`,
    invoke: `await box.getAllAsync('step');`,
  },
  'and one that is injected, at any depth': {
    verdict: 'can-wait',
    really: 'waits',
    top: `${VAULT}
    class Store { @inject('vault') vault; }
    class Shop { constructor(@inject(Store) store) {} }`,
    activate: `box.bind('vault').to(Vault); box.bind(Store).toSelf(); box.bind(Shop).toSelf();`,
    invoke: 'await box.getAsync(Shop);',
  },
  'and one that a value is resolved from': {
    verdict: 'can-wait',
    really: 'waits',
    top: VAULT,
    activate: `box.bind('vault').to(Vault); box.bind('name').toResolvedValue(() => 'a', ['vault']);`,
    invoke: `await box.getAsync('name');`,
  },
  'a key that is not known can be any service': {
    verdict: 'can-wait',
    runs: false,
    top: VAULT,
    activate: `box.bind('vault').to(Vault);`,
    invoke: 'await box.getAsync(options.input.name); //> unsettled-promise',
  },
  "the container's own handler of activation": {
    verdict: 'can-wait',
    really: 'waits',
    activate: `box.bind('name').toConstantValue('a');
    box.onActivation('name', () => window.showInputBox()); //> blocks`,
    invoke: `await box.getAsync('name');`,
  },
  'a handler after a constraint': {
    verdict: 'can-wait',
    really: 'waits',
    activate: `box.bind('name').toConstantValue('a').whenDefault().onActivation(() => window.showInputBox()); //> blocks`,
    invoke: `await box.getAsync('name');`,
  },
  "another service's hooks are not awaited, nor a method without the decorator": {
    verdict: 'never-waits',
    top: `${VAULT.replace('//> blocks', '')}
    class Store { @ready() async open() {} async ask() { await window.showInputBox(); } }
    class Shop { constructor(@inject('store') store) {} }`,
    activate: `box.bind('vault').to(Vault); box.bind('store').to(Store); box.bind(Shop).toSelf();
    box.onActivation('vault', () => window.showInputBox());`,
    invoke: 'await box.getAsync(Shop);',
  },
  'services that need each other': {
    verdict: 'never-waits',
    runs: false,
    top: `class Hen { @inject('egg') egg; } class Egg { @inject('hen') hen; }`,
    activate: `box.bind('hen').to(Hen); box.bind('egg').to(Egg);`,
    invoke: `await box.getAsync('hen');`,
  },
});

modelled('tsyringe', `import 'reflect-metadata'; import { container, singleton } from 'tsyringe';`, {
  'a token decides the service': {
    verdict: 'never-waits',
    top: UNREACHED,
    activate: `container.register('quiet', { useClass: Quiet }); container.registerSingleton('asking', Asking);`,
    invoke: `await container.resolve('quiet').go();`,
  },
  'a class is its own token': {
    verdict: 'waits',
    top: `@singleton() class Asking { go() { return window.showInputBox(); } } //> blocks`,
    invoke: `await container.resolve(Asking).go();`,
  },
  'a factory': {
    verdict: 'waits',
    top: SERVICES,
    activate: `container.register('step', { useFactory: () => new Asking() });`,
    invoke: `await container.resolve('step').go();`,
  },
  'all the services of a token': {
    verdict: 'can-wait',
    really: 'waits',
    top: `${SERVICES}\ninterface Step { go(): Promise<void> }`,
    activate: `container.register('step', Quiet); container.register('step', Asking);`,
    invoke: `for (const step of container.resolveAll<Step>('step')) await step.go();`,
  },
});
