import { routes } from '../support/routes.ts';

const ANSWERS = `async function* answers() { yield await window.showInputBox(); } //> blocks`;
const UNASKED = `async function* answers() { yield await window.showInputBox(); } //> detached`;

routes('an async generator holds up whoever takes its values', {
  'by hand': { verdict: 'waits', top: ANSWERS, invoke: `await answers().next();` },
  'by hand, in a loop': {
    verdict: 'waits',
    top: ANSWERS,
    invoke: `
      const source = answers()[Symbol.asyncIterator]();
      for (let step = await source.next(); !step.done; step = await source.next());`,
  },
  'through another generator': {
    verdict: 'waits',
    top: `${ANSWERS}
      async function* all() { yield* answers(); }`,
    invoke: `const { value } = await all().next();`,
  },
  'by closing it': {
    verdict: 'waits',
    top: `
      async function* session() {
        try { yield 1; } finally { await window.showInputBox(); } //> blocks
      }`,
    invoke: `
      const steps = session();
      await steps.next();
      await steps.return();`,
  },
  'and nobody who lets the value go': { verdict: 'never-waits', top: UNASKED, invoke: `void answers().next();` },
  'with the functions that it yields': {
    verdict: 'can-wait',
    really: 'waits',
    top: `async function* steps() { yield () => window.showInputBox(); } //> blocks`,
    invoke: `
      const step = await steps().next();
      if (!step.done) await step.value();`,
  },
});

routes("an object's own iterator is followed", {
  'a generator method of a class': {
    verdict: 'waits',
    top: `
      class Pages {
        async *[Symbol.asyncIterator]() { yield await window.showInputBox(); } //> blocks
      }`,
    invoke: `for await (const page of new Pages());`,
  },
  'a `next` that is written out': {
    verdict: 'waits',
    invoke: `
      const pages = {
        [Symbol.asyncIterator]: () => ({
          next: async () => ({ done: true, value: await window.showInputBox() }), //> blocks
        }),
      };
      for await (const page of pages);`,
  },
  'under `yield*`': {
    verdict: 'waits',
    top: `
      class Pages {
        [Symbol.asyncIterator]() { return this; }
        async next() { return { done: true, value: await window.showInputBox() }; } //> blocks
      }
      async function* all() { yield* new Pages(); }`,
    invoke: `for await (const page of all());`,
  },
  'under `Array.fromAsync`': {
    verdict: 'waits',
    runs: false,
    top: `
      class Pages {
        async *[Symbol.asyncIterator]() { yield await window.showInputBox(); } //> blocks
      }`,
    invoke: `await Array.fromAsync(new Pages());`,
  },
  'a plain one that gives functions': {
    verdict: 'waits',
    top: `
      class Steps {
        *[Symbol.iterator]() { yield () => window.showInputBox(); } //> blocks
      }`,
    invoke: `for (const step of [...new Steps()]) await step();`,
  },
  'a quiet one': {
    verdict: 'never-waits',
    top: `class Pages { async *[Symbol.asyncIterator]() { yield 1; } }`,
    invoke: `for await (const page of new Pages());`,
  },
  'a plain generator that a runner drives': {
    verdict: 'waits',
    top: `
      function* ask() { yield window.showInputBox(); } //> blocks
      async function drive(steps: Generator<Thenable<unknown>>) {
        for (let step = steps.next(); !step.done; ) step = steps.next(await step.value);
      }`,
    invoke: `await drive(ask());`,
  },
});

const DRAFT = `
  class Draft {
    async [Symbol.asyncDispose]() { await window.showInputBox(); } //> blocks
  }`;

routes('`using` disposes at the end of its block', {
  'and `await using` waits for that': { verdict: 'waits', top: DRAFT, invoke: `await using draft = new Draft();` },
  'also where the block is left early': {
    verdict: 'waits',
    top: `${DRAFT}
      async function edit() { await using draft = new Draft(); return 1; }`,
    invoke: `await edit();`,
  },
  'also in a loop over resources': {
    verdict: 'waits',
    top: DRAFT,
    invoke: `for (await using draft of [new Draft()]) {}`,
  },
  'and plain `using` does not wait': {
    verdict: 'never-waits',
    invoke: `using draft = { [Symbol.dispose]: () => window.showInputBox() }; //> detached`,
  },
  'unless there is nothing': { verdict: 'never-waits', invoke: `await using draft = undefined;` },
  'with all that a stack of resources holds': {
    verdict: 'can-wait',
    really: 'waits',
    runs: false,
    invoke: `
      await using stack = new AsyncDisposableStack();
      stack.defer(async () => { await window.showInputBox(); }); //> blocks`,
  },
});
