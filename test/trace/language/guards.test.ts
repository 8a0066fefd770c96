import { routes } from '../support/routes.ts';

const OPEN = `async function open(name?: string) { return name ?? window.showInputBox(); }`;
const MODE = `
  let silent = false;
  async function confirm() { if (!silent) await window.showInputBox(); }`;

routes('a guard holds along the path', {
  'a constant set': {
    verdict: 'never-waits',
    top: `
      const QUIET = new Set(['a']);
      async function run(name?: string) { if (name !== 'a') await window.showInputBox(); }`,
    invoke: `
      const { name } = options.input;
      if (QUIET.has(name)) await run(name);`,
  },
  'a constant list': {
    verdict: 'never-waits',
    top: OPEN,
    invoke: `if (['a', 'b'].includes(options.input.name)) await open(options.input.name);`,
  },
  'a test of the type': {
    verdict: 'never-waits',
    top: OPEN,
    invoke: `if (typeof options.input.name === 'string') await open(options.input.name);`,
  },
  'a helper that throws unless it holds': {
    verdict: 'never-waits',
    top: `${OPEN}
      function need(value: unknown): asserts value is string { if (typeof value !== 'string') throw new Error('No name.'); }`,
    invoke: `
      need(options.input.name);
      await open(options.input.name);`,
  },
  'an assertion': {
    verdict: 'never-waits',
    top: `import assert from 'node:assert';\n${OPEN}`,
    invoke: `
      assert(options.input.name !== undefined && options.input.name);
      await open(options.input.name);`,
  },
  'a predicate, whatever it is called': {
    verdict: 'never-waits',
    top: `${OPEN}\nconst usable = (value: unknown) => value !== undefined;`,
    invoke: `
      const name = options.input.flag ? 'a' : undefined;
      if (usable(name)) await open(name);`,
  },
  'a flag that is set around a call': {
    verdict: 'never-waits',
    top: MODE,
    invoke: `
      silent = true;
      try { await confirm(); } finally { silent = false; }`,
  },
  'but not past a wait, when other code can run': {
    verdict: 'can-wait',
    really: 'waits',
    top: `
      let silent = false;
      async function confirm() { await sleep(10); if (!silent) await window.showInputBox(); } //> blocks`,
    invoke: `
      setTimeout(() => { silent = false; }, 1);
      silent = true;
      await confirm();`,
  },
  'nor for a later call': {
    verdict: 'can-wait',
    really: 'waits',
    top: `${MODE} //> blocks`,
    invoke: `
      silent = true;
      await confirm();
      silent = false;
      await Promise.resolve();
      await confirm();`,
  },
});
