// Each of these can wait on a person, and still reads "never waits". docs/accuracy.md and docs/packages.md list them.
import { expect, test } from 'vitest';
import { withAsk } from './support/asking.ts';
import { traceFixture } from './support/routes.ts';

const MISSED = {
  'a `catch` that only a read from an unknown value reaches': withAsk({
    invoke: `
      try { const e: any = vscode.window.activeTextEditor; console.log(e.document);
      } catch { await ask(); }`,
  }),
  'unknown data that a helper changes between two tests': withAsk({
    top: `function fill(o: any) { o.on = true; }`,
    invoke: `
      const o = JSON.parse(String(options.input.name));
      if (!o.on) { fill(o); if (o.on) await ask(); }`,
  }),
  'a member that `forEach` adds to its own set': withAsk({
    invoke: `
      const s = new Set([1]);
      const ps: any[] = [];
      s.forEach((x) => { if (x === 1) s.add(2); else ps.push(ask());
      });
      await Promise.all(ps);`,
  }),
  'a null that passes a default': withAsk({
    invoke: `const { v = 1 } = JSON.parse(String(options.input.name)); if (v === null) await ask();`,
  }),
  'a private name that a subclass declares again': withAsk({
    top: `
      class A { #c(): any { return ask(); } go() { return this.#c();
      } }
      class B extends A { #c() { return 1; } }`,
    invoke: `await new B().go();`,
  }),
  'a base class that is one of two': withAsk({
    top: `
      class A { go(): any {} }
      class B { go(): any { return ask(); } }
      class C extends (process.env.X ? A : B) {}`,
    invoke: `await new C().go();`,
  }),
  "a static field's initializer in a class that nothing uses": withAsk({
    top: `let on = false; class A { static x = (on = true); }`,
    invoke: `if (on) await ask();`,
  }),
  'a function that is put on a built-in object': withAsk({
    top: `(console as any).confirm = ask;`,
    invoke: `await (console as any).confirm();`,
  }),
  '`JSON.stringify` that gives undefined': withAsk({
    invoke: `if (JSON.stringify(options.input.flag) === undefined) await ask();`,
  }),
  'a test that an async generator is no promise': withAsk({
    top: `async function* g() { yield 1; }`,
    invoke: `const o: any = g(); if (!(o instanceof Promise)) await ask();`,
  }),
  'a private field that a subclass declares again': withAsk({
    top: `class A { #on = true; go() { return this.#on && ask(); } } class B extends A { #on = false; }`,
    invoke: `await new B().go();`,
  }),
};

for (const [name, fixture] of Object.entries(MISSED))
  test.fails(`${name} is not called quiet`, async () => {
    expect((await traceFixture(fixture)).route.verdict).not.toBe('never-waits');
  });
