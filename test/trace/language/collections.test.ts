import { asking } from '../support/asking.ts';

asking('the library keeps what a collection holds', {
  '`with`': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `for (const f of [() => 1].with(0, ask as any)) await f();`,
  },
  '`toSpliced`': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `for (const f of [ask, ask].toSpliced(0, 1)) await f();`,
  },
  '`flat` with a depth': {
    verdict: 'waits',
    invoke: `await Promise.all([[[ask()]]].flat(2));`,
  },
  '`reduceRight` starts at the end': {
    verdict: 'waits',
    invoke: `const v = [true, false].reduceRight((_, x) => x, false); if (v) await ask();`,
  },
  '`Object.groupBy`': {
    verdict: 'can-wait',
    runs: false,
    invoke: `
      const g = Object.groupBy([{ k: 'a', run: ask }], (s) => s.k);
      for (const s of g.a ?? []) await s.run();`,
  },
  '`Map.groupBy`': {
    verdict: 'can-wait',
    runs: false,
    invoke: `const g = Map.groupBy([ask], () => 'a'); for (const s of g.get('a') ?? []) await s();`,
  },
  'the helpers of an iterator': {
    verdict: 'can-wait',
    runs: false,
    top: `function* g() { yield ask; }`,
    invoke: `for (const f of g().take(1).toArray()) await f();`,
  },
  'the union of sets': {
    verdict: 'can-wait',
    runs: false,
    invoke: `for (const f of new Set([ask]).union(new Set<any>())) await f();`,
  },
  'the iterator of a map': {
    verdict: 'waits',
    invoke: `for (const [, f] of new Map([['a', ask]])[Symbol.iterator]()) await f();`,
  },
  'a member that is added twice counts once': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      const s = new Set<string>();
      s.add(String(options.input.name));
      s.add(String(options.input.name));
      if (s.size < 2) await ask();`,
  },
  'a weak reference can be empty': {
    verdict: 'can-wait',
    runs: false,
    top: `const r = new WeakRef({});`,
    invoke: `if (!r.deref()) await ask();`,
  },
  'a method that is borrowed from the prototype': {
    verdict: 'waits',
    top: `function all() { return Promise.all(Array.prototype.slice.call(arguments)); }`,
    invoke: `await all(ask());`,
  },
  'a method that is borrowed from another list': {
    verdict: 'waits',
    invoke: `const ps = []; [].forEach.call([1], () => ps.push(ask())); await Promise.all(ps);`,
  },
});

asking('callbacks that do more than answer', {
  'a comparer': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      let tie = false;
      [1, 1].sort((a, b) => { if (a === b) tie = true; return a - b;
      });
      if (tie) await ask();`,
  },
  'a replacer of text': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      const names: string[] = [];
      'a <b>'.replace(/<(\\w+)>/g, (m, n) => { names.push(n); return m;
      });
      for (const n of names) await ask();`,
  },
  'a reviver': {
    verdict: 'can-wait',
    runs: false,
    invoke: `
      let missing = false;
      JSON.parse(String(options.input.name), (k, v) => { if (v === null) missing = true;
      return v; });
      if (missing) await ask();`,
  },
  'a replacer of JSON': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      let secret = false;
      JSON.stringify(options.input, (k, v) => { if (k === 'name') secret = true;
      return v; });
      if (secret) await ask();`,
  },
});

asking('code that is put into unknown data', {
  'by `push`': {
    verdict: 'waits',
    invoke: `const ps: any[] = JSON.parse('[]'); ps.push(ask()); await Promise.all(ps);`,
  },
  'by `concat`': {
    verdict: 'waits',
    invoke: `await Promise.all(String(options.input.name).split(',').concat(ask()));`,
  },
  'as a property': {
    verdict: 'can-wait',
    runs: false,
    top: `async function go(o: any) { await o.confirm?.(); }`,
    invoke: `const o = JSON.parse(String(options.input.name)); o.confirm = ask; await go(o);`,
  },
});

asking('what a test has shown ends', {
  'with `Object.assign`': {
    verdict: 'waits',
    invoke: `const o: any = {}; o.on = false; Object.assign(o, { on: true }); if (o.on) await ask();`,
  },
  'when a list shrinks': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      const q: string[] = String(options.input.name).split(',');
      if (q.length > 0) { q.shift(); if (q.length === 0) await ask();
      }`,
  },
  "for a flag of the host's, after a wait": {
    verdict: 'can-wait',
    runs: false,
    invoke: `
      if (!token.isCancellationRequested) { await sleep(100); if (token.isCancellationRequested) await ask();
      }`,
  },
});

asking('loops', {
  'a loop comes to what its body adds': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `const q = ['a']; for (const s of q) { if (s === 'a') q.push('b'); else await ask(); }`,
  },
  'each round has its own `let`': {
    verdict: 'waits',
    invoke: `
      const fs: any[] = [];
      for (let i = 0; i < 2; i++) fs.push(() => i === 0 && ask());
      for (const f of fs) await f();`,
  },
  '`finally` runs before `continue`': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      let on = false;
      for (const i of [1, 2]) { if (on) await ask(); try { continue;
      } finally { on = true; } }`,
  },
});

asking('texts and numbers', {
  'trimming can leave nothing': {
    verdict: 'can-wait',
    runs: false,
    invoke: `if (!\` \${String(options.input.name)}\`.trim()) await ask();`,
  },
  'a length beside a fraction': {
    verdict: 'can-wait',
    invoke: `
      const a = options.input.flag ? [1] : [];
      if (a.length > 0.5) { if (a.length === 1) await ask(); }`,
  },
  'powers and shifts': {
    verdict: 'never-waits',
    invoke: `if ((2 ** 2 >> 2) !== 1) await ask();`,
  },
});
