import { routes } from '../support/routes.ts';

const WORK = Array.from({ length: 1500 }, (_, index) => `const part${index} = Date.now() * ${index};`).join('\n');

routes(
  'a start that has used up its share of steps',
  {
    'still makes a deferred, which a later call settles': {
      verdict: 'never-waits',
      top: `
        class Deferred {
          resolve!: () => void;
          readonly promise: Promise<void>;
          constructor() { this.promise = new Promise((resolve) => { this.resolve = resolve; }); }
        }
        const early = new Deferred();
        function start() {
          ${WORK}
          return new Deferred();
        }`,
      activate: `
        early.resolve();
        const ready = start();`,
      invoke: `
        ready.resolve();
        await ready.promise;`,
    },
  },
  { runs: false },
);
