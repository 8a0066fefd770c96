import { routes } from '../support/routes.ts';

// `really` is the right answer, and execution confirms it. In no case is a call that waits called quiet.

routes('where the analysis is less exact than a run', {
  'an async generator is taken to run once it is awaited': {
    verdict: 'waits',
    really: 'never-waits',
    top: `async function* answers() { yield await window.showInputBox(); } //> blocks`,
    invoke: `await answers();`,
  },
  'the arguments of an optional method call are taken to run': {
    verdict: 'waits',
    really: 'never-waits',
    invoke: `
      const hooks: { before?(name?: string): void } = {};
      hooks.before?.(await window.showInputBox()); //> blocks`,
  },
  'a value that is not `undefined` may still be null, and so is taken to be possibly missing': {
    verdict: 'can-wait',
    really: 'never-waits',
    top: `
      async function resolve(request: Input) {
        if (request.name === undefined) await window.showInputBox(); //> blocks
      }`,
    invoke: `
      const request = { name: options.input.name };
      if (request.name !== undefined) await resolve(request);`,
  },
  'what one step of a wizard writes is not tied to its test of another field': {
    verdict: 'can-wait',
    really: 'never-waits',
    top: `
      interface Order { parcels: string[]; carrier?: string }
      async function chooseCarrier(order: Order) {
        order.carrier = order.parcels.length > 1 ? 'freight' : 'post';
        return route;
      }
      async function route(order: Order) {
        return order.carrier === 'freight' ? undefined : label;
      }
      async function label({ parcels }: Order) {
        if (parcels.length > 1) await window.showInputBox({ title: 'Which parcel?' }); //> blocks
      }`,
    invoke: `
      const order = { parcels: (options.input.name ?? '').split('') };
      for (let step: any = chooseCarrier; step; ) step = await step(order);`,
  },
  'a timeout that is set on some paths is taken as no timeout': {
    verdict: 'waits',
    really: 'can-wait',
    invoke: `
      await new Promise((resolve) => {
        if (options.input.flag) setTimeout(resolve, 500);
        window.showInputBox().then(resolve); //> blocks
      });`,
  },
  'a prompt from activation is taken to be still open': {
    verdict: 'waits',
    really: 'can-wait',
    runs: false,
    activate: `const consent = window.showInformationMessage('Allow tools?', 'Allow'); //> blocks`,
    invoke: `await consent;`,
  },
  'a method whose name is any string is not resolved': {
    verdict: 'not-known',
    really: 'can-wait',
    top: `
      class Actions {
        async a() { await window.showInputBox(); }
        async b() {}
      }`,
    invoke: `await new Actions()[(options.input.name ?? 'b') as 'a' | 'b'](); //> unknown-callee`,
  },
  'a closure that grows with each level of a recursion is lost in part': {
    verdict: 'can-wait',
    really: 'waits',
    top: `
      type Work = () => Thenable<unknown>;
      const wrap = (work: Work, items: string[]): Thenable<unknown> =>
        items.length ? wrap(() => work(), items.slice(1)) : work(); //> unknown-callee`,
    invoke: `await wrap(() => window.showInputBox(), options.input.items ?? []); //> blocks`,
  },
});

routes(
  'where it is less exact about later calls',
  {
    'a stored promise is taken to be still pending': {
      verdict: 'waits',
      really: 'can-wait',
      top: `
      class Auth {
        private static token?: Promise<unknown>;
        static get() { return (Auth.token ??= Auth.login()); }
        private static async login() { return window.showInputBox(); } //> blocks
      }`,
      invoke: `await Auth.get();`,
    },
  },
  { runs: false },
);
