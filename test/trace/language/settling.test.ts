import { asking } from '../support/asking.ts';

asking('what a promise passes on', {
  'a value, where the reaction may be left out': {
    verdict: 'can-wait',
    invoke: `
      const v = await Promise.resolve(true).then(options.input.flag ? () => false : undefined);
      if (v) await ask();`,
  },
  'an error, where the handler may be left out': {
    verdict: 'can-wait',
    invoke: `
      try { await Promise.reject(1).catch(options.input.flag ? () => 1 : undefined);
      } catch { await ask(); }`,
  },
  '`allSettled` sees what a built-in throws': {
    verdict: 'can-wait',
    really: 'waits',
    top: `const p = async (s: string) => new URL(s);`,
    invoke: `
      const [r] = await Promise.allSettled([p(String(options.input.name))]);
      if (r.status === 'rejected') await ask();`,
  },
  '`any` fails with an aggregate': {
    verdict: 'waits',
    invoke: `
      try { await Promise.any([Promise.reject(new Error('a'))]); } catch (e) { if (e instanceof AggregateError) await ask();
      }`,
  },
  'a subclass has the static methods': {
    verdict: 'waits',
    top: `class P extends Promise<any> {}`,
    invoke: `await P.resolve(ask());`,
  },
  'a property that the code gives it': {
    verdict: 'not-known',
    invoke: `const p: any = Promise.resolve(1); p.confirm = ask; await p.confirm?.(); //> unknown-callee`,
  },
  '`then` on the prototype of a function': {
    verdict: 'waits',
    top: `function L() {} L.prototype.then = function (a, b) { return ask().then(a, b); };`,
    invoke: `await new L();`,
  },
  '`then` from a mixin': {
    verdict: 'waits',
    top: `class L {} Object.assign(L.prototype, { then(a: any) { return ask().then(a); } });`,
    invoke: `await new L();`,
  },
  'the value of a timer': {
    verdict: 'waits',
    runs: false,
    top: `import { setTimeout as st } from 'timers/promises';`,
    invoke: `await st(1, ask());`,
  },
  '`callbackify`': {
    verdict: 'waits',
    runs: false,
    top: `import { callbackify } from 'util';`,
    invoke: `await new Promise((r) => callbackify(async () => ask())(r));`,
  },
});

asking('a timer does not end the wait', {
  'once the promise follows another': {
    verdict: 'waits',
    invoke: `await new Promise((r) => { r(ask()); setTimeout(r, 10); });`,
  },
  'where it is raced again and again': {
    verdict: 'waits',
    invoke: `
      const p = ask().then(() => 'done');
      while ((await Promise.race([p, sleep(10)])) !== 'done') console.log('still');`,
  },
  'though only work is raced': {
    verdict: 'never-waits',
    invoke: `
      const p = sleep(50).then(() => 'done');
      while ((await Promise.race([p, sleep(10)])) !== 'done') console.log(1);`,
  },
  'where its count only decides what is logged': {
    verdict: 'waits',
    invoke: `
      let done = false;
      ask().then(() => { done = true; });
      let n = 0;
      while (!done) { await sleep(5); if (++n < 10) continue; console.log('still');
      }`,
  },
  'where a function hands itself to `then`': {
    verdict: 'waits',
    invoke: `
      let done = false;
      ask().then(() => { done = true; });
      function look(): any { return done ? 1 : sleep(5).then(look);
      }
      await look();`,
  },
});

asking('a latch waits for all that count it down', {
  'in a variable': {
    verdict: 'waits',
    invoke: `
      await new Promise<void>((r) => { let n = 2; const done = () => { if (--n === 0) r();
      }; ask().then(done); setTimeout(done, 5); });`,
  },
  'by a sum': {
    verdict: 'waits',
    invoke: `
      await new Promise<void>((r) => { let n = 0; const done = () => { n = n + 1;
      if (n === 2) r(); }; ask().then(done); sleep(1).then(done); });`,
  },
  'in a field': {
    verdict: 'waits',
    top: `
      class W { n = 0; r: any; add() { this.n++; } done() { if (--this.n === 0) this.r();
      } wait() { return new Promise((r) => (this.r = r)); } }`,
    invoke: `
      const w = new W();
      w.add();
      w.add();
      const p = w.wait();
      ask().then(() => w.done());
      sleep(1).then(() => w.done());
      await p;`,
  },
  'by the length of a list': {
    verdict: 'waits',
    invoke: `
      await new Promise((r) => { const out: any[] = []; const got = (v: any) => { out.push(v);
      if (out.length === 2) r(out); }; ask().then(got); sleep(1).then(got);
      });`,
  },
});

asking('a loop waits for whoever ends it', {
  'through a signal': {
    verdict: 'waits',
    invoke: `
      const c = new AbortController();
      ask().then(() => c.abort());
      while (!c.signal.aborted) await sleep(10);`,
  },
  'though it does work and never sleeps': {
    verdict: 'waits',
    runs: false,
    top: `import * as fs from 'fs/promises';`,
    invoke: `let done = false; ask().then(() => { done = true; }); while (!done) await fs.stat('/');`,
  },
  'but not one that ends by itself too': {
    verdict: 'never-waits',
    ask: '//> detached',
    runs: false,
    invoke: `
      let stop = false;
      ask().then(() => { stop = true; });
      for (let i = 0; i < options.input.n && !stop; i++) await fetch('a');`,
  },
});

asking('a callback sees what is assigned before it runs', {
  'a record in a variable': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `let s: any = { ok: 1 }; const p = sleep(5).then(() => s.ok || ask()); s = {}; await p;`,
  },
});

asking('listeners answer', {
  'by changing the event': {
    verdict: 'can-wait',
    really: 'waits',
    top: `const e = new vscode.EventEmitter<any>();`,
    activate: `e.event((x) => { x.confirm = true; });`,
    invoke: `const req = { confirm: false }; e.fire(req); if (req.confirm) await ask();`,
  },
  'by adding to a list': {
    verdict: 'can-wait',
    runs: false,
    top: `
      import { EventEmitter } from 'events';
      const e = new EventEmitter();
      e.on('a', (ps) => ps.push(ask()));`,
    invoke: `const ps: any[] = []; e.emit('a', ps); await Promise.all(ps);`,
  },
  'when they are called by hand': {
    verdict: 'can-wait',
    runs: false,
    top: `import { EventEmitter } from 'events'; const e = new EventEmitter(); e.on('a', ask);`,
    invoke: `for (const l of e.listeners('a')) await l();`,
  },
  'by being there': {
    verdict: 'can-wait',
    runs: false,
    top: `import { EventEmitter } from 'events'; const e = new EventEmitter(); e.on('a', () => 1);`,
    invoke: `if (e.emit('a')) await ask();`,
  },
});

asking(
  'an event that start-up fires',
  {
    'after work alone': {
      verdict: 'never-waits',
      top: `
      class I { private e = new vscode.EventEmitter<void>(); async build() { await sleep(5);
      this.e.fire(); } ready() { return new Promise<void>((r) => this.e.event(r));
      } }
      const index = new I();`,
      activate: `void index.build();`,
      invoke: `await index.ready();`,
    },
    'after a prompt': {
      verdict: 'waits',
      top: `
      class I { private e = new vscode.EventEmitter<void>(); async build() { await ask();
      this.e.fire(); } ready() { return new Promise<void>((r) => this.e.event(r));
      } }
      const index = new I();`,
      activate: `void index.build();`,
      invoke: `await index.ready();`,
    },
    'and a command too, after a prompt': {
      verdict: 'waits',
      top: `
      class I { private e = new vscode.EventEmitter<void>(); async build() { await sleep(5);
      this.e.fire(); } async again() { await ask(); this.e.fire();
      } ready() { return new Promise<void>((r) => this.e.event(r)); //> blocks
      } }
      const index = new I();`,
      activate: `void index.build(); vscode.commands.registerCommand('sample.change', () => index.again());`,
      invoke: `await index.ready();`,
    },
    'in a function that a command calls after a prompt': {
      verdict: 'waits',
      top: `
      class I { private e = new vscode.EventEmitter<void>(); async build() { await sleep(5);
      this.e.fire(); } ready() { return new Promise<void>((r) => this.e.event(r)); //> blocks
      } }
      const index = new I();`,
      activate: `
      void index.build();
      vscode.commands.registerCommand('sample.change', async () => { await ask();
      await index.build(); });`,
      invoke: `await index.ready();`,
    },
  },
  { runs: false },
);

asking('a function that calls itself after a sleep', {
  'is a poll also where it has no block': {
    verdict: 'waits',
    invoke: `
      let done = false;
      ask().then(() => { done = true; });
      const look = (): any => (done ? 1 : sleep(5).then(look));
      await look();`,
  },
});
