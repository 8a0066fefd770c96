import { routes } from '../support/routes.ts';

routes('constants decide branches', {
  'false is not undefined': {
    verdict: 'waits',
    top: `
      async function ask(mode?: boolean) {
        if (mode === undefined) await window.showQuickPick(['a']);
        if (mode === false) await window.showInputBox(); //> blocks
      }`,
    invoke: `await ask(false);`,
  },
  'a later spread overrides a default': {
    verdict: 'never-waits',
    top: `
      const DEFAULTS = { ask: true, retries: 2 };
      async function create(given: { ask?: boolean }) {
        const settings = { ...DEFAULTS, ...given };
        if (settings.ask) await window.showInputBox();
      }`,
    invoke: `await create({ ask: false });`,
  },
  'a spread of the input can override a default': {
    verdict: 'can-wait',
    invoke: `
      const settings = { flag: false, ...options.input };
      if (settings.flag) await window.showInputBox(); //> blocks`,
  },
  'a property after a spread of the input is fixed': {
    verdict: 'never-waits',
    invoke: `
      const settings = { ...options.input, flag: false };
      if (settings.flag) await window.showInputBox();`,
  },
  'a conditional spread': {
    verdict: 'never-waits',
    top: `const build = (quiet: boolean) => ({ ask: true, ...(quiet && { ask: false }) });`,
    invoke: `if (build(true).ask) await window.showInputBox();`,
  },
  'defaults of parameters and of destructuring': {
    verdict: 'waits',
    top: `
      async function create(confirm = true, { pick = false, inner: { name = 'a' } = {} }: any = {}) {
        if (pick || name !== 'a') await window.showQuickPick(['a']);
        if (confirm) await window.showInputBox(); //> blocks
      }`,
    invoke: `await create(undefined);`,
  },
  '?? keeps false, and || does not': {
    verdict: 'waits',
    invoke: `
      const given: { ask?: boolean } = { ask: false };
      if (given.ask ?? true) await window.showQuickPick(['a']);
      if (given.ask || true) await window.showInputBox(); //> blocks`,
  },
  'a captured let': {
    verdict: 'never-waits',
    top: `
      async function create(given?: { quick: boolean }) {
        let quick = given?.quick ?? false;
        const step = async () => quick || (await window.showInputBox());
        await step();
      }`,
    invoke: `await create({ quick: true });`,
  },
  'one function with different arguments': {
    verdict: 'waits',
    top: `
      async function confirm(needed: boolean, forced: boolean) {
        if (forced) await window.showQuickPick(['a']);
        if (needed) await window.showInputBox(); //> blocks
      }`,
    invoke: `
      await confirm(false, false);
      await confirm(true, false);`,
  },
  'enums, frozen records and constants of another module': {
    verdict: 'never-waits',
    files: {
      'src/constants.ts': `
        export enum Mode { Quick = 'quick', Guided = 'guided' }
        export const enum Level { Low, High }
        export const LIMITS = Object.freeze({ count: 3 });`,
    },
    top: `
      import { Level, LIMITS, Mode } from './constants';
      async function create(mode: Mode, level: Level) {
        if (mode === Mode.Guided || level > Level.Low || LIMITS.count > 3) await window.showInputBox();
      }`,
    invoke: `await create(Mode.Quick, Level.Low);`,
  },
  'a switch falls through': {
    verdict: 'waits',
    top: `
      async function create(kind: string) {
        switch (kind) {
          case 'a':
            await window.showQuickPick(['a']);
          case 'b':
          case 'c':
            await window.showInputBox(); //> blocks
            break;
          default:
            await window.showOpenDialog();
        }
      }`,
    invoke: `await create('b');`,
  },
  'a discriminated union': {
    verdict: 'never-waits',
    top: `
      type Plan = { kind: 'ready'; path: string } | { kind: 'ask' };
      const plan = (name?: string): Plan => ({ kind: 'ready', path: name ?? 'default' });`,
    invoke: `if (plan(options.input.name).kind === 'ask') await window.showInputBox();`,
  },
  'templates and string methods': {
    verdict: 'never-waits',
    invoke: `
      const mode = \`\${'QUICK'.toLowerCase()}-create\`;
      if (!mode.startsWith('quick')) await window.showInputBox();`,
  },
  'a deleted property': {
    verdict: 'waits',
    invoke: `
      const settings: { quiet?: boolean } = { quiet: true };
      delete settings.quiet;
      if (!settings.quiet) await window.showInputBox(); //> blocks`,
  },
  'a prompt as the default of a missing input': {
    verdict: 'can-wait',
    invoke: `const { name = await window.showInputBox() } = options.input; //> blocks`,
  },
  'a prompt on the right of ??=': {
    verdict: 'can-wait',
    invoke: `
      let name = options.input.name;
      name ??= await window.showInputBox(); //> blocks`,
  },
});

routes('guards narrow what follows', {
  'an early return on an input': {
    verdict: 'never-waits',
    top: `
      async function resolve(name?: string) {
        return name ? name : window.showInputBox();
      }`,
    invoke: `
      if (!options.input.name) throw new Error('A name is required.');
      await resolve(options.input.name);`,
  },
  'the length of a list': {
    verdict: 'never-waits',
    top: `
      async function install(items?: string[]) {
        if (!items || items.length === 0) await window.showQuickPick(['a']);
      }`,
    invoke: `
      const { items } = options.input;
      if (items && items.length > 0) await install(items);`,
  },
  'an input list can be empty': {
    verdict: 'can-wait',
    invoke: `if ((options.input.items ?? ['a']).length === 0) await window.showQuickPick(['a']); //> blocks`,
  },
  'a list keeps its length through map and spread': {
    verdict: 'never-waits',
    invoke: `
      const items = ['base', ...(options.input.items ?? [])].map((item) => item.trim());
      if (items.length === 0) await window.showQuickPick(['a']);`,
  },
  'a filter can empty a list': {
    verdict: 'can-wait',
    invoke: `
      const items = ['a'].filter((item) => item === options.input.name);
      if (items.length === 0) await window.showQuickPick(['a']); //> blocks`,
  },
  'a picker only for several candidates': {
    verdict: 'never-waits',
    top: `const choose = async (all: string[]) => (all.length > 1 ? window.showQuickPick(all) : all[0]);`,
    invoke: `await choose([options.input.name ?? 'a']);`,
  },
  'a string from the input can be empty': {
    verdict: 'can-wait',
    runs: false,
    invoke: `
      const name = options.input.name ?? 'a';
      if (!name) await window.showInputBox(); //> blocks`,
  },
});

routes('control flow', {
  'code after a return': {
    verdict: 'never-waits',
    top: `
      async function create() {
        return;
        await window.showInputBox();
      }`,
    invoke: `await create();`,
  },
  'code after a call that always throws': {
    verdict: 'never-waits',
    top: `function refuse(): never { throw new Error('Not supported.'); }`,
    invoke: `
      if (options.input.flag) {
        refuse();
        await window.showInputBox();
      }`,
  },
  'a loop that asks until it is answered': {
    verdict: 'waits',
    runs: false,
    invoke: `
      while (true) {
        if (await window.showInputBox()) break; //> blocks
      }`,
  },
  'a do-while runs once': {
    verdict: 'waits',
    invoke: `do await window.showInputBox(); while (false); //> blocks`,
  },
  'continue and a labelled break': {
    verdict: 'never-waits',
    invoke: `
      outer: for (const group of ['a', 'b']) {
        for (const item of [1, 2]) {
          if (group === 'a') continue;
          break outer;
        }
        if (group === 'b') await window.showInputBox();
      }`,
  },
  'a prompt in each arm': {
    verdict: 'waits',
    invoke: `
      if (options.input.flag) await window.showInputBox(); //> blocks
      else await window.showQuickPick(['a']); //> blocks`,
  },
  'a path that skips the prompt only to fail': {
    verdict: 'waits',
    invoke: `
      if (!options.input.name) throw new Error('A name is required.');
      await window.showInputBox(); //> blocks`,
  },
});

routes('guards narrow property paths', {
  'of the input, in a callee': {
    verdict: 'never-waits',
    top: `
      async function resolve(name?: string) {
        if (!name) await window.showInputBox();
      }`,
    invoke: `
      const request = { target: { name: options.input.name } };
      if (request.target.name) await resolve(request.target.name);`,
  },
});
