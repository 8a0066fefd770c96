import { routes } from '../support/routes.ts';

routes('values that change', {
  'a flag set by a callback': {
    verdict: 'can-wait',
    invoke: `
      let missing = false;
      (options.input.items ?? []).forEach(() => { missing = true; });
      if (missing) await window.showInputBox(); //> blocks`,
  },
  'a flag set in one turn of a loop and read in the next': {
    verdict: 'can-wait',
    invoke: `
      let seen = false;
      for (const item of options.input.items ?? []) {
        if (seen) await window.showInputBox(); //> blocks
        seen = true;
      }`,
  },
  'a record changed by a callee': {
    verdict: 'can-wait',
    top: `
      function check(state: { ask: boolean }, flag?: boolean) {
        if (flag) state.ask = true;
      }`,
    invoke: `
      const state = { ask: false };
      check(state, options.input.flag);
      if (state.ask) await window.showInputBox(); //> blocks`,
  },
  'a list filled by a callee': {
    verdict: 'can-wait',
    top: `
      function collect(problems: string[], name?: string) {
        if (!name) problems.push('name');
      }`,
    invoke: `
      const problems: string[] = [];
      collect(problems, options.input.name);
      if (problems.length) await window.showInputBox(); //> blocks`,
  },
  'the same call before and after a change': {
    verdict: 'can-wait',
    top: `
      const state = { ask: false };
      async function step() {
        if (state.ask) await window.showInputBox(); //> blocks
      }`,
    invoke: `
      await step();
      state.ask = options.input.flag === true;
      await step();`,
  },
  'a counter': {
    verdict: 'can-wait',
    invoke: `
      let count = 0;
      for (const item of options.input.items ?? []) count++;
      if (count > 1) await window.showInputBox(); //> blocks`,
  },
  'a module variable that a command sets': {
    verdict: 'can-wait',
    runs: false,
    top: `let locked = false;`,
    activate: `commands.registerCommand('sample.lock', () => { locked = true; });`,
    invoke: `if (locked) await window.showInputBox(); //> blocks`,
  },
  'a field that an event listener sets': {
    verdict: 'can-wait',
    runs: false,
    top: `
      class Session {
        private expired = false;
        constructor() {
          workspace.onDidChangeConfiguration(() => { this.expired = true; });
        }
        async use() {
          if (this.expired) await window.showInputBox(); //> blocks
        }
      }`,
    activate: `const session = new Session();`,
    invoke: `await session.use();`,
  },
  'a variable that an earlier call of the tool set': {
    verdict: 'can-wait',
    runs: false,
    top: `let used = false;`,
    invoke: `
      if (used) await window.showInputBox(); //> blocks
      used = true;`,
  },
  'a cache that the first call fills': {
    verdict: 'can-wait',
    runs: false,
    top: `const secrets = new Map<string, string | undefined>();`,
    invoke: `if (!secrets.has('key')) secrets.set('key', await window.showInputBox()); //> blocks`,
  },
  'a module variable that nothing sets': {
    verdict: 'never-waits',
    top: `let verbose = false;`,
    invoke: `if (verbose) await window.showInputBox();`,
  },
});

routes(
  'state that other code changes between calls',
  {
    'a function that a command hands to a setter': {
      verdict: 'can-wait',
      top: `
      class Hub { handler?: () => Thenable<unknown>; setHandler(handler: () => Thenable<unknown>) { this.handler = handler; } }
      const hub = new Hub();`,
      activate: `commands.registerCommand('sample.attach', () => hub.setHandler(() => window.showInputBox())); //> blocks`,
      invoke: `await hub.handler?.();`,
    },
    'a list that a command adds to': {
      verdict: 'can-wait',
      top: `
      interface Provider { run(): Thenable<unknown> }
      const providers: Provider[] = [];
      const register = (provider: Provider) => providers.push(provider);`,
      activate: `
      register({ run: async () => {} });
      commands.registerCommand('sample.attach', () => register({ run: () => window.showInputBox() })); //> blocks`,
      invoke: `for (const provider of providers) await provider.run();`,
    },
    'a record changed under another name': {
      verdict: 'can-wait',
      top: `
      const config = { ask: false };
      function apply(target: typeof config) { target.ask = true; }`,
      activate: `workspace.onDidChangeConfiguration(() => apply(config));`,
      invoke: `if (config.ask) await window.showInputBox(); //> blocks`,
    },
    'a record changed by Object.assign': {
      verdict: 'can-wait',
      top: `const config = { ask: false };`,
      activate: `workspace.onDidChangeConfiguration(() => Object.assign(config, { ask: true }));`,
      invoke: `if (config.ask) await window.showInputBox(); //> blocks`,
    },
  },
  { runs: false },
);
