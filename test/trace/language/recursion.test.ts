import { routes } from '../support/routes.ts';

routes('recursion ends, and loses no prompt', {
  'a function that asks again': {
    verdict: 'waits',
    runs: false,
    top: `
      async function ask(): Promise<string> {
        return (await window.showInputBox()) ?? ask(); //> blocks
      }`,
    invoke: `await ask();`,
  },
  'a quiet walk over a list': {
    verdict: 'never-waits',
    top: `const count = async (items: string[]): Promise<number> => (items.length ? 1 + (await count(items.slice(1))) : 0);`,
    invoke: `await count(options.input.items ?? []);`,
  },
  'a prompt that only the inner call reaches': {
    verdict: 'can-wait',
    top: `
      async function connect(name: string | undefined, retry: boolean): Promise<void> {
        if (retry) await window.showInputBox(); //> blocks
        else if (!name) await connect(name, true);
      }`,
    invoke: `await connect(options.input.name, false);`,
  },
  'a prompt at the fiftieth level': {
    verdict: 'can-wait',
    top: `
      async function attempt(count: number, flag?: boolean): Promise<void> {
        if (count === 50) await window.showInputBox(); //> blocks
        else if (flag) await attempt(count + 1, flag);
      }`,
    invoke: `await attempt(0, options.input.flag);`,
  },
  'a prompt that depends on what the inner call returns': {
    verdict: 'can-wait',
    top: `
      async function visit(items: string[]): Promise<boolean> {
        if (items.length === 0) return true;
        if (await visit(items.slice(1))) await window.showInputBox(); //> blocks
        return false;
      }`,
    invoke: `await visit(options.input.items ?? []);`,
  },
  'mutual recursion': {
    verdict: 'can-wait',
    top: `
      async function even(items: string[]): Promise<void> { if (items.length) await odd(items.slice(1)); }
      async function odd(items: string[]): Promise<void> {
        await even(items.slice(1));
        await window.showInputBox(); //> blocks
      }`,
    invoke: `await even(options.input.items ?? []);`,
  },
  'mutual recursion, entered at the other function later': {
    verdict: 'can-wait',
    top: `
      async function first(items: string[]): Promise<void> {
        if (items.length === 0) return;
        await second(items.slice(1));
        await window.showInputBox(); //> blocks
      }
      async function second(items: string[]): Promise<void> { await first(items); }`,
    invoke: `
      void first(options.input.items ?? []);
      await second(options.input.items ?? []);`,
  },
  'an argument that grows': {
    verdict: 'never-waits',
    top: `const nest = (inner: object, items: string[]): object => (items.length ? nest({ inner }, items.slice(1)) : inner);`,
    invoke: `nest({}, options.input.items ?? []);`,
  },
  'commands that run each other': {
    verdict: 'can-wait',
    activate: `
      commands.registerCommand('sample.ping', async (items: string[]) => {
        if (items.length) await commands.executeCommand('sample.pong', items.slice(1)); //> command sample.pong
      });
      commands.registerCommand('sample.pong', async (items: string[]) => {
        await commands.executeCommand('sample.ping', items); //> command sample.ping
        await window.showInputBox(); //> blocks
      });`,
    invoke: `await commands.executeCommand('sample.ping', options.input.items ?? []); //> command sample.ping`,
  },
  'a tool that calls itself': {
    verdict: 'can-wait',
    invoke: `
      if (options.input.flag) await lm.invokeTool('sample', { ...options, input: { name: 'a' } }); //> tool sample
      else if (options.input.name) await window.showInputBox(); //> blocks`,
  },
  'a timer that sets itself again': {
    verdict: 'never-waits',
    top: `function poll() { setTimeout(poll, 100); }`,
    invoke: `poll();`,
  },
  'records that point at each other': {
    verdict: 'waits',
    invoke: `
      const first: any = { ask: () => window.showInputBox() }; //> blocks
      const second = { first };
      first.second = second;
      await first.second.first.second.first.ask();`,
  },
});
