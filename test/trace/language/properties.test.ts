import { asking } from '../support/asking.ts';

asking('accessors and descriptors', {
  'the setter of a record': {
    verdict: 'waits',
    invoke: `let p: any; const o = { set v(x: string) { p = ask(); } }; o.v = 'a'; await p;`,
  },
  'a defined getter is asked on each read': {
    verdict: 'waits',
    invoke: `
      let on = false;
      const o: any = {};
      Object.defineProperty(o, 'v', { get: () => on });
      on = true;
      if (o.v) await ask();`,
  },
  'several properties that are defined at once': {
    verdict: 'waits',
    invoke: `const o: any = {}; Object.defineProperties(o, { go: { value: ask } }); await o.go?.();`,
  },
  'the descriptors of `Object.create`': {
    verdict: 'waits',
    invoke: `const o: any = Object.create(null, { on: { value: true } }); if (o.on) await ask();`,
  },
  'an inherited getter runs on the heir': {
    verdict: 'waits',
    top: `const base = { on: false, get v() { return this.on; } };`,
    invoke: `const o = Object.create(base); o.on = true; if (o.v) await ask();`,
  },
});

asking('prototypes that are set by hand', {
  'with `setPrototypeOf`': {
    verdict: 'waits',
    top: `const base = { confirm: true };`,
    invoke: `const o: any = Object.setPrototypeOf({}, base); if (o.confirm) await ask();`,
  },
  'with `__proto__`': {
    verdict: 'waits',
    top: `const a = { on: true }; const b: any = { __proto__: a };`,
    invoke: `if (b.on) await ask();`,
  },
  'with `inherits`': {
    verdict: 'waits',
    runs: false,
    top: `
      const util = require('util');
      function A() {}
      A.prototype.confirm = true;
      function B() {}
      util.inherits(B, A);`,
    invoke: `if (new B().confirm) await ask();`,
  },
  '`for in` lists what is inherited': {
    verdict: 'can-wait',
    really: 'waits',
    top: `const base = { a: ask };`,
    invoke: `const o = Object.create(base); for (const k in o) await o[k]();`,
  },
  'what every object inherits': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `if (({} as any).constructor === Object) await ask();`,
  },
  'what every list inherits': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `const o: any = [1]; if (typeof o.keys === 'function') await ask();`,
  },
});

asking('computed names', {
  'of a method': {
    verdict: 'waits',
    top: `enum E { Go = 'go' } class A { [E.Go]() { return ask(); } }`,
    invoke: `await (new A() as any).go?.();`,
  },
  'of a field': {
    verdict: 'waits',
    top: `const K = 'on'; class A { [K] = true; }`,
    invoke: `if (new A().on) await ask();`,
  },
  'a symbol names a method': {
    verdict: 'waits',
    top: `const K = Symbol('k'); class A { [K]() { return ask(); } }`,
    invoke: `await new A()[K]();`,
  },
  'two symbols are kept apart': {
    verdict: 'never-waits',
    top: `const A = Symbol(), B = Symbol(); const t = { [A]: ask, [B]: () => 1 };`,
    invoke: `await t[B]();`,
  },
  'the type of a symbol': {
    verdict: 'waits',
    invoke: `if (typeof Symbol() === 'symbol') await ask();`,
  },
  'an enum gives the name of a number': {
    verdict: 'waits',
    top: `enum E { A, B }`,
    invoke: `if (E[E.B] === 'B') await ask();`,
  },
});

asking('which properties there are', {
  'after `delete`': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `const o: any = { a: 1 }; delete o.a; if (Object.keys(o).length === 0) await ask();`,
  },
  'after a write on some paths': {
    verdict: 'can-wait',
    invoke: `
      const o: any = {};
      if (options.input.flag) o.a = 1;
      if (Object.keys(o).length === 0) await ask();`,
  },
  'after `Object.assign` with spread sources': {
    verdict: 'can-wait',
    top: `const parts = [{ confirm: true }];`,
    invoke: `
      const o = Object.assign({ confirm: false }, ...parts.filter(() => options.input.flag));
      if (o.confirm) await ask();`,
  },
  'one that is certainly there': {
    verdict: 'never-waits',
    top: `const o = { a: 1 };`,
    invoke: `if (!Object.hasOwn(o, 'a')) await ask();`,
  },
  'a write to a clone leaves the original': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `const a = { on: true }; const b = structuredClone(a); b.on = false; if (a.on) await ask();`,
  },
});

asking('classes and functions', {
  'a class with a test of its own for instances': {
    verdict: 'can-wait',
    really: 'waits',
    top: `class A { static [Symbol.hasInstance](x: any) { return !!x.kind; } }`,
    invoke: `if ({ kind: 1 } instanceof A) await ask();`,
  },
  '`new.target`': {
    verdict: 'waits',
    top: `
      class A { p: any; constructor() { this.p = (new.target as any).go();
      } static go() { return ask(); } }`,
    invoke: `await new A().p;`,
  },
  'a constructor that returns a promise': {
    verdict: 'waits',
    top: `class A { constructor() { return (async () => { await ask(); return this; })() as any; } }`,
    invoke: `await new A();`,
  },
  'the length of a function': {
    verdict: 'can-wait',
    really: 'waits',
    top: `const mw = (a: any, next: any) => 1;`,
    invoke: `if (mw.length === 2) await ask();`,
  },
  'a bound function as a tag': {
    verdict: 'waits',
    top: `function t(s: any) { return ask(); } const b = t.bind(null);`,
    invoke: `await b\`a\`;`,
  },
  'the cause of an error': {
    verdict: 'waits',
    invoke: `
      try { throw new Error('a', { cause: 'auth' }); } catch (e: any) { if (e.cause === 'auth') await ask();
      }`,
  },
  'the errors of an aggregate': {
    verdict: 'waits',
    invoke: `const e = new AggregateError([1], 'a'); if (e.errors?.length) await ask();`,
  },
  'an error with a name of its own keeps its class': {
    verdict: 'waits',
    top: `class E extends TypeError { name = 'E'; }`,
    invoke: `if (new E() instanceof TypeError) await ask();`,
  },
});
