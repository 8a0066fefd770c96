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
