import { asking } from '../support/asking.ts';

asking('classes', {
  'a private name that a subclass declares again': {
    verdict: 'waits',
    top: `
      class Base {
        #confirm(): any { return ask(); }
        go() { return this.#confirm(); }
      }
      class Heir extends Base { #confirm() { return 1; } }`,
    invoke: `await new Heir().go();`,
  },
  'a private method of a subclass, which its base cannot call': {
    verdict: 'never-waits',
    top: `
      class Base {
        #confirm() { return 1; }
        go() { return this.#confirm(); }
      }
      class Heir extends Base { #confirm(): any { return ask(); } }`,
    invoke: `await new Heir().go();`,
  },
  'a private field that a subclass declares again': {
    verdict: 'can-wait',
    really: 'waits',
    top: `
      class Base {
        #on = true;
        go() { return this.#on && ask(); }
      }
      class Heir extends Base { #on = false; }`,
    invoke: `await new Heir().go();`,
  },
  'a base class that is one of two': {
    verdict: 'can-wait',
    runs: false,
    top: `
      class Quiet { go(): any {} }
      class Asking { go(): any { return ask(); } }
      class Heir extends (process.env.QUIET ? Quiet : Asking) {}`,
    invoke: `await new Heir().go();`,
  },
});

asking('values and built-ins', {
  'unknown data that a helper changes between two tests': {
    verdict: 'can-wait',
    runs: false,
    top: `function fill(data: any) { data.on = true; }`,
    invoke: `
      const data = JSON.parse(String(options.input.name));
      if (!data.on) {
        fill(data);
        if (data.on) await ask();
      }`,
  },
  'unknown data of which a helper changes another property': {
    verdict: 'never-waits',
    runs: false,
    top: `function fill(data: any) { data.seen = true; }`,
    invoke: `
      const data = JSON.parse(String(options.input.name));
      if (!data.on) {
        fill(data);
        if (data.on) await ask();
      }`,
  },
  'a member that `forEach` adds to its own set': {
    verdict: 'waits',
    invoke: `
      const members = new Set([1]);
      const answers: any[] = [];
      members.forEach((member) => {
        if (member === 1) members.add(2);
        else answers.push(ask());
      });
      await Promise.all(answers);`,
  },
  'a null that passes a default': {
    verdict: 'can-wait',
    runs: false,
    invoke: `
      const { limit = 1 } = JSON.parse(String(options.input.name));
      if (limit === null) await ask();`,
  },
  'undefined, which does not pass a default': {
    verdict: 'never-waits',
    runs: false,
    invoke: `
      const { limit = 1 } = JSON.parse(String(options.input.name));
      if (limit === undefined) await ask();`,
  },
  'a function that is put on a built-in object': {
    verdict: 'waits',
    runs: false,
    top: `(console as any).confirm = ask;`,
    invoke: `await (console as any).confirm();`,
  },
  '`JSON.stringify` that gives undefined': {
    verdict: 'can-wait',
    invoke: `if (JSON.stringify(options.input.flag) === undefined) await ask();`,
  },
  '`JSON.stringify` of a record': {
    verdict: 'never-waits',
    invoke: `if (JSON.stringify({ flag: options.input.flag }) === undefined) await ask();`,
  },
  'a test that an async generator is no promise': {
    verdict: 'can-wait',
    really: 'waits',
    top: `async function* items() { yield 1; }`,
    invoke: `
      const made: any = items();
      if (!(made instanceof Promise)) await ask();`,
  },
});
