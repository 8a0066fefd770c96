import { asking } from '../support/asking.ts';

asking(
  'a command changes a class or a function',
  {
    'a method on its prototype': {
      verdict: 'can-wait',
      top: `class J { async run(): Promise<unknown> { return 1; } }`,
      activate: `commands.registerCommand('sample.change', () => { J.prototype.run = async () => ask(); });`,
      invoke: `await new J().run();`,
    },
    'its prototype, with `Object.assign`': {
      verdict: 'waits',
      top: `class J { async run(): Promise<unknown> { return 1; } }`,
      activate: `
      commands.registerCommand('sample.change', () => { Object.assign(J.prototype, { run: ask });
      });`,
      invoke: `await new J().run();`,
    },
    'its prototype, in a helper': {
      verdict: 'waits',
      top: `
      class J { async run(): Promise<unknown> { return 1; } }
      function patch(p: any) { p.run = ask; }`,
      activate: `commands.registerCommand('sample.change', () => { patch(J.prototype); });`,
      invoke: `await new J().run();`,
    },
    'the prototype of a plain function': {
      verdict: 'can-wait',
      top: `function J() {} J.prototype.run = function () {};`,
      activate: `commands.registerCommand('sample.change', () => { J.prototype.run = ask; });`,
      invoke: `await new J().run();`,
    },
    'a property of a function': {
      verdict: 'can-wait',
      top: `function f() {} f.confirm = false;`,
      activate: `commands.registerCommand('sample.change', () => { f.confirm = true; });`,
      invoke: `if (f.confirm) await ask();`,
    },
    'a static field, under another name': {
      verdict: 'can-wait',
      top: `class J { static on = false; }`,
      activate: `commands.registerCommand('sample.change', () => { const c = J; c.on = true; });`,
      invoke: `if (J.on) await ask();`,
    },
    'a static field, through `constructor`': {
      verdict: 'can-wait',
      top: `class J { static on = false; go() { (this.constructor as typeof J).on = true; } }`,
      activate: `commands.registerCommand('sample.change', () => { new J().go(); });`,
      invoke: `if (J.on) await ask();`,
    },
    'a static field, with `Object.assign`': {
      verdict: 'can-wait',
      top: `class J { static on = false; }`,
      activate: `commands.registerCommand('sample.change', () => { Object.assign(J, { on: true }); });`,
      invoke: `if (J.on) await ask();`,
    },
  },
  { runs: false },
);

asking(
  'a command changes an instance',
  {
    'with `Object.assign`': {
      verdict: 'can-wait',
      top: `class J { on = false; } const j = new J();`,
      activate: `commands.registerCommand('sample.change', () => { Object.assign(j, { on: true }); });`,
      invoke: `if (j.on) await ask();`,
    },
    'by a key in brackets': {
      verdict: 'can-wait',
      top: `class J { private on = false; is() { return this.on; } } const j = new J();`,
      activate: `commands.registerCommand('sample.change', () => { j['on'] = true; });`,
      invoke: `if (j.is()) await ask();`,
    },
    'through a cast to any': {
      verdict: 'can-wait',
      top: `class J { on = false; } const j = new J();`,
      activate: `commands.registerCommand('sample.change', () => { (j as any).on = true; });`,
      invoke: `if (j.on) await ask();`,
    },
    'through a parameter with no type': {
      verdict: 'can-wait',
      top: `
      class J { constructor() { this.on = false; } }
      const j = new J();
      function set(x) { x.on = true; }`,
      activate: `commands.registerCommand('sample.change', () => { set(j); });`,
      invoke: `if (j.on) await ask();`,
    },
    'that a plain function has built': {
      verdict: 'can-wait',
      top: `
      function J() { this.on = false; }
      J.prototype.arm = function () { this.on = true; };
      const j = new J();`,
      activate: `commands.registerCommand('sample.change', () => { j.arm(); });`,
      invoke: `if (j.on) await ask();`,
    },
    'in the constructor of another class': {
      verdict: 'can-wait',
      top: `class S { on = false; } const s = new S(); class J { constructor(x: S) { x.on = true; } }`,
      activate: `commands.registerCommand('sample.change', () => { new J(s); });`,
      invoke: `if (s.on) await ask();`,
    },
    'in a listener that its constructor has added': {
      verdict: 'can-wait',
      top: `
      class J { h: () => any = () => 1; constructor() { vscode.workspace.onDidSaveTextDocument(() => { this.h = ask;
      }); } }
      const j = new J();`,
      invoke: `await j.h();`,
    },
    'that extends Map': {
      verdict: 'not-known',
      top: `
      class R extends Map<string, any> { reg(f: any) { this.set('b', f);
      } }
      const r = new R([['a', () => 1]]);`,
      activate: `commands.registerCommand('sample.change', () => { r.reg(ask); });`,
      invoke: `await r.get('b')?.(); //> unknown-callee`,
    },
  },
  { runs: false },
);

asking(
  'a command changes a record or a collection',
  {
    'it adds a key': {
      verdict: 'can-wait',
      top: `const o: Record<string, number> = {};`,
      activate: `commands.registerCommand('sample.change', () => { o.first = 1; });`,
      invoke: `if (Object.keys(o).length > 0) await ask();`,
    },
    'it adds a property that is then spread': {
      verdict: 'can-wait',
      top: `const o: { confirm?: boolean } = {};`,
      activate: `commands.registerCommand('sample.change', () => { o.confirm = true; });`,
      invoke: `const c = { ...o }; if (c.confirm) await ask();`,
    },
    'it deletes a key': {
      verdict: 'can-wait',
      top: `const o: any = { token: 'a' };`,
      activate: `commands.registerCommand('sample.change', () => { delete o.token; });`,
      invoke: `if (!('token' in o)) await ask();`,
    },
    'it deletes with `Reflect`': {
      verdict: 'can-wait',
      top: `const st: any = { token: 'a' };`,
      activate: `commands.registerCommand('sample.change', () => { Reflect.deleteProperty(st, 'token'); });`,
      invoke: `if (!st.token) await ask();`,
    },
    'through a list that is written out': {
      verdict: 'can-wait',
      top: `const a = { on: false }, b = { on: false };`,
      activate: `
      commands.registerCommand('sample.change', () => { for (const s of [a, b]) { const t: any = s;
      t.on = true; } });`,
      invoke: `if (a.on) await ask();`,
    },
    'through an untyped entry of a map': {
      verdict: 'can-wait',
      top: `const a: any = { on: false }; const reg = new Map<string, any>(); reg.set('a', a);`,
      activate: `commands.registerCommand('sample.change', (arg: any) => { reg.get(arg).on = true; });`,
      invoke: `if (a.on) await ask();`,
    },
    'through a proxy': {
      verdict: 'can-wait',
      top: `
      const raw = { on: false };
      const p: any = new Proxy(raw, { set(t: any, k, v) { t[k] = v;
      return true; } });`,
      activate: `commands.registerCommand('sample.change', () => { p.on = true; });`,
      invoke: `if (raw.on) await ask();`,
    },
    'through a bound method': {
      verdict: 'can-wait',
      top: `const s = new Set(['a']); const add = s.add.bind(s);`,
      activate: `commands.registerCommand('sample.change', () => { add('b'); });`,
      invoke: `if (s.has('b')) await ask();`,
    },
    'it changes the order': {
      verdict: 'can-wait',
      top: `const order = [false, true];`,
      activate: `commands.registerCommand('sample.change', () => { order.reverse(); });`,
      invoke: `if (order[0]) await ask();`,
    },
    'that only a closure holds': {
      verdict: 'can-wait',
      top: `
      function mk() { const seen = new Set(['x']); return (k: string) => { if (seen.has(k)) return true;
      seen.add(k); return false; }; }
      const dup = mk();`,
      invoke: `if (dup('a')) await ask();`,
    },
    'on `globalThis`': {
      verdict: 'can-wait',
      top: `(globalThis as any).on = false;`,
      activate: `commands.registerCommand('sample.change', () => { (globalThis as any).on = true; });`,
      invoke: `if ((globalThis as any).on) await ask();`,
    },
    'it stores a promise as `unknown`': {
      verdict: 'waits',
      top: `const ps: unknown[] = []; function track(x: unknown) { ps.push(x); }`,
      activate: `commands.registerCommand('sample.change', () => { track(ask()); });`,
      invoke: `await Promise.all(ps);`,
    },
  },
  { runs: false },
);

asking(
  'a write that runs again',
  {
    'a sum': {
      verdict: 'can-wait',
      top: `let s = 0;`,
      activate: `commands.registerCommand('sample.change', () => { s = s + 1; });`,
      invoke: `if (s > 3) await ask();`,
    },
    'a step in a table': {
      verdict: 'can-wait',
      top: `let s = 'a'; const next: any = { a: 'b', b: 'c', c: 'a' };`,
      activate: `commands.registerCommand('sample.change', () => { s = next[s]; });`,
      invoke: `if (s === 'c') await ask();`,
    },
    'a count in a record that is copied': {
      verdict: 'can-wait',
      top: `let s = { n: 0 };`,
      activate: `commands.registerCommand('sample.change', () => { s = { ...s, n: s.n + 1 }; });`,
      invoke: `if (s.n >= 3) await ask();`,
    },
    'which leaves the other properties as they are': {
      verdict: 'never-waits',
      top: `let s = { mode: 'a', n: 0 };`,
      activate: `commands.registerCommand('sample.change', () => { s = { ...s, n: s.n + 1 }; });`,
      invoke: `if (s.mode === 'b') await ask();`,
    },
    'data that activation has loaded once': {
      verdict: 'can-wait',
      top: `let cfg = { on: false }; let n = 0; function load() { cfg = { on: n > 0 }; }`,
      activate: `load(); vscode.commands.registerCommand('sample.change', () => { n++; load(); });`,
      invoke: `if (cfg.on) await ask();`,
    },
    'a choice that activation has made once': {
      verdict: 'can-wait',
      top: `
      class A { go(): any {} }
      class B { go() { return ask(); } }
      let on = false;
      let s: any;
      function choose() { s = on ? new B() : new A(); }`,
      activate: `choose(); vscode.commands.registerCommand('sample.change', () => { on = true; choose(); });`,
      invoke: `await s.go();`,
    },
    "a function of activation's that is also a command": {
      verdict: 'can-wait',
      top: `let h: any = () => 1; function pick(k: boolean) { h = k ? ask : () => 2; }`,
      activate: `pick(false); vscode.commands.registerCommand('sample.change', pick);`,
      invoke: `await h();`,
    },
    'a callback in such a function': {
      verdict: 'can-wait',
      top: `
      const st = { list: [{ on: false }] };
      function load(v: boolean) { [1].forEach(() => { st.list = [{ on: v }];
      }); }`,
      activate: `load(false); vscode.commands.registerCommand('sample.change', () => load(true));`,
      invoke: `if (st.list[0].on) await ask();`,
    },
    'a list that activation has added to': {
      verdict: 'can-wait',
      top: `const seen: number[] = []; function hit() { seen.push(1); }`,
      activate: `hit(); vscode.commands.registerCommand('sample.change', hit);`,
      invoke: `if (seen.length > 3) await ask();`,
    },
  },
  { runs: false },
);
