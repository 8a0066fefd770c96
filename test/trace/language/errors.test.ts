import { routes } from '../support/routes.ts';

routes('a handler runs only if something reaches it', {
  'a catch that nothing reaches': {
    verdict: 'never-waits',
    top: `const double = (count: number) => count * 2;`,
    invoke: `
      try {
        double(2);
      } catch {
        await window.showInputBox();
      }`,
  },
  'a catch after a throw on some inputs': {
    verdict: 'can-wait',
    invoke: `
      try {
        if (!options.input.name) throw new Error('No name.');
      } catch {
        await window.showInputBox(); //> blocks
      }`,
  },
  'a catch after parsing an input': {
    verdict: 'can-wait',
    runs: false,
    invoke: `
      try {
        JSON.parse(options.input.name ?? '{}');
      } catch {
        await window.showInputBox(); //> blocks
      }`,
  },
  'a catch after reading a file': {
    verdict: 'can-wait',
    runs: false,
    invoke: `
      try {
        await workspace.fs.readFile(vscode.Uri.file('settings.json'));
      } catch {
        await window.showOpenDialog(); //> blocks
      }`,
  },
  "a catch after a package's call": {
    verdict: 'can-wait',
    runs: false,
    top: `import { connect } from 'database-driver';`,
    invoke: `await connect().catch(() => window.showInputBox()); //> blocks`,
  },
  'a rejection that is returned without await passes the catch': {
    verdict: 'never-waits',
    top: `
      const fail = async () => { throw new Error('Failed.'); };
      async function attempt() {
        try {
          return fail();
        } catch {
          await window.showInputBox();
        }
      }`,
    invoke: `await attempt();`,
  },
  'the second argument of then': {
    verdict: 'waits',
    invoke: `
      await Promise.reject(new Error('Failed.')).then(
        () => window.showQuickPick(['a']),
        () => window.showInputBox(), //> blocks
      );`,
  },
  'a finally after a return': {
    verdict: 'waits',
    top: `
      async function attempt() {
        try {
          return 1;
        } finally {
          await window.showInputBox(); //> blocks
        }
      }`,
    invoke: `await attempt();`,
  },
  'a variable as it was when the error was thrown': {
    verdict: 'can-wait',
    invoke: `
      let stage = 'connect';
      try {
        if (options.input.flag) throw new Error('Failed.');
        stage = 'done';
      } catch {
        if (stage === 'connect') await window.showInputBox(); //> blocks
      }`,
  },
});

routes('errors are values', {
  'told apart by class': {
    verdict: 'never-waits',
    top: `
      class LoginError extends Error {}
      class DiskError extends Error {}`,
    invoke: `
      try {
        throw new DiskError('Full.');
      } catch (error) {
        if (error instanceof LoginError) await window.showInputBox();
      }`,
  },
  'a failure thrown as a cancellation opens a picker': {
    verdict: 'can-wait',
    top: `
      async function create(name?: string) {
        if (!name) throw new vscode.CancellationError();
      }`,
    invoke: `
      try {
        await create(options.input.name);
      } catch (error) {
        if (!(error instanceof vscode.CancellationError)) throw error;
        await window.showQuickPick(['a']); //> blocks
      }`,
  },
  'a sentinel': {
    verdict: 'waits',
    top: `
      enum Flow { Back, Cancel }
      const step = async () => { throw Flow.Back; };`,
    invoke: `
      try {
        await step();
      } catch (signal) {
        if (signal === Flow.Cancel) await window.showQuickPick(['a']);
        if (signal === Flow.Back) await window.showInputBox(); //> blocks
      }`,
  },
  'carried as data': {
    verdict: 'can-wait',
    top: `
      async function create(name?: string): Promise<{ error?: unknown }> {
        try {
          if (!name) throw new Error('No name.');
          return {};
        } catch (error) {
          return { error };
        }
      }`,
    invoke: `
      const { error } = await create(options.input.name);
      if (error) await window.showErrorMessage('Creation failed.'); //> blocks`,
  },
  'carried by allSettled': {
    verdict: 'can-wait',
    top: `const check = async (name?: string) => { if (!name) throw new Error('No name.'); };`,
    invoke: `
      const [first] = await Promise.allSettled([check(options.input.name)]);
      if (first.status === 'rejected') await window.showInputBox(); //> blocks`,
  },
});

routes(
  'a preparation that always fails',
  {
    'leaves the call not known, as `invoke` was never seen': {
      verdict: 'not-known',
      prepare: `throw new Error('Not found.');`,
      invoke: `await window.showInputBox();`,
    },
  },
  {
    marks: ({ unresolved }) =>
      unresolved.filter(({ subject }) => subject !== 'invoke').map(({ location, reason }) => [location, reason]),
  },
);
