import { effectMarks } from '../support/marks.ts';
import { routes } from '../support/routes.ts';

const marking = (describe) => ({ marks: (route) => effectMarks(route, describe), runs: false });

/** A test can be recorded as written or without its leading `!`. Both say the same. */
const showCondition = ({ text, holds, about }) =>
  `${about} ${holds === /^![^&|]*$/.test(text) ? 'unless' : 'if'} ${text.replace(/^!(?=[^&|]*$)/, '')}`;

routes(
  'the conditions of a prompt',
  {
    'none, where every test was decided': {
      verdict: 'waits',
      invoke: `
      const ASK = true;
      if (ASK) await window.showInputBox(); //> always`,
    },
    'both arms of a test of the input': {
      verdict: 'waits',
      invoke: `
      if (options.input.flag) await window.showInputBox(); //> input if options.input.flag
      else await window.showQuickPick(['a']); //> input unless options.input.flag`,
    },
    'outermost first, across functions': {
      verdict: 'can-wait',
      top: `
      async function confirm() {
        const wanted = workspace.getConfiguration('sample').get('confirm');
        if (wanted) await window.showInputBox(); //> input if options.input.flag, setting if wanted
      }`,
      invoke: `if (options.input.flag) await confirm();`,
    },
    'an early return': {
      verdict: 'can-wait',
      top: `
      async function resolve(name?: string) {
        if (name) return name;
        return window.showInputBox(); //> input unless name
      }`,
      invoke: `await resolve(options.input.name);`,
    },
    'the left of ||': {
      verdict: 'can-wait',
      invoke: `const name = options.input.name || (await window.showInputBox()); //> input unless options.input.name`,
    },
    'an answer': {
      verdict: 'waits',
      invoke: `
      const kind = await window.showQuickPick(['a', 'b']); //> always
      if (kind === 'b') await window.showInputBox(); //> answer if kind === 'b'`,
    },
    'not a test that is over before the prompt': {
      verdict: 'waits',
      invoke: `
      if (options.input.flag) await sleep(10);
      await window.showInputBox(); //> always`,
    },
    'not a test that only one of two paths passes': {
      verdict: 'waits',
      top: `const ask = () => window.showInputBox(); //> always`,
      invoke: `
      if (options.input.flag) await ask();
      await ask();`,
    },
  },
  marking(({ conditions }) => conditions.map(showCondition).join(', ') || 'always'),
);

routes(
  'whether a prompt depends on the active implementation',
  {
    'one implementation': {
      verdict: 'waits',
      top: `
      class Local {
        async create() {
          await window.showInputBox(); //> certain
        }
      }`,
      invoke: `await new Local().create();`,
    },
    "one of a registry's": {
      verdict: 'can-wait',
      top: `
      interface Backend { create(): Promise<void> }
      class Local implements Backend { async create() {} }
      class Remote implements Backend {
        async create() {
          await window.showInputBox(); //> one of several
        }
      }
      const backends: Record<string, Backend> = { local: new Local(), remote: new Remote() };`,
      invoke: `await backends[workspace.getConfiguration('sample').get<string>('backend', 'local')].create();`,
    },
    'reached by every implementation': {
      verdict: 'waits',
      top: `
      const confirm = () => window.showInputBox(); //> certain
      class Local { async create() { await confirm(); } }
      class Remote { async create() { await confirm(); } }`,
      invoke: `await (options.input.flag ? new Local() : new Remote()).create();`,
    },
  },
  marking(({ certain }) => (certain ? 'certain' : 'one of several')),
);

routes(
  'whether a prompt follows another',
  {
    'in sequence, across functions': {
      verdict: 'waits',
      top: `
      const askKind = () => window.showQuickPick(['a']); //> first
      const askName = () => window.showInputBox(); //> later`,
      invoke: `
      await askKind();
      await askName();`,
    },
    'after one that can be skipped': {
      verdict: 'waits',
      invoke: `
      if (options.input.flag) await window.showQuickPick(['a']); //> first
      await window.showInputBox(); //> first`,
    },
    'after one that is not awaited': {
      verdict: 'waits',
      invoke: `
      void window.showInformationMessage('Starting.'); //> first
      await window.showInputBox(); //> first`,
    },
    'in a then': {
      verdict: 'waits',
      invoke: `
      await window
        .showQuickPick(['a']) //> first
        .then(() => window.showInputBox()); //> later`,
    },
    'side by side': {
      verdict: 'waits',
      invoke: `
      await Promise.all([
        window.showQuickPick(['a']), //> first
        window.showInputBox(), //> first
      ]);`,
    },
    'side by side, with a read of the input between them': {
      verdict: 'waits',
      invoke: `
      await Promise.all([
        window.showQuickPick(['a']), //> first
        window.showInputBox({ value: options.input.name }), //> first
      ]);`,
    },
    'after two that are side by side': {
      verdict: 'waits',
      invoke: `
      await Promise.all([sleep(10), window.showQuickPick(['a'])]); //> first
      await Promise.all([sleep(10), window.showInputBox()]); //> later`,
    },
  },
  marking(({ afterPrompt }) => (afterPrompt ? 'later' : 'first')),
);

routes(
  'whether cancelling closes a prompt',
  {
    'with and without the token': {
      verdict: 'waits',
      invoke: `
      await window.showQuickPick(['a'], {}, token); //> closes
      await window.showInputBox({}, token); //> closes
      await window.showInputBox({}); //> stays`,
    },
    'through a wrapper': {
      verdict: 'waits',
      top: `const ask = (title: string, token?: vscode.CancellationToken) => window.showInputBox({ title }, token);`,
      invoke: `
      await ask('Name', token); //> closes
      await ask('Nickname'); //> stays`,
    },
    'with a token of another source': {
      verdict: 'waits',
      invoke: `await window.showInputBox({}, new vscode.CancellationTokenSource().token); //> stays`,
    },
    "with a source that the call's token cancels": {
      verdict: 'waits',
      invoke: `
      const source = new vscode.CancellationTokenSource();
      token.onCancellationRequested(() => source.cancel());
      await window.showInputBox({}, source.token); //> closes`,
    },
    'a race ends only the wait': {
      verdict: 'waits',
      invoke: `await raceCancellation(window.showInputBox(), token); //> stays`,
    },
    'a picker that a listener hides': {
      verdict: 'waits',
      invoke: `
      const picker = window.createQuickPick();
      token.onCancellationRequested(() => picker.hide());
      picker.show(); //> closes
      await new Promise((resolve) => picker.onDidHide(resolve));`,
    },
  },
  marking(({ closesOnCancel }) => (closesOnCancel ? 'closes' : 'stays')),
);

routes(
  'the path to a prompt',
  {
    'through a command and a method': {
      verdict: 'waits',
      top: `
      class Wizard {
        start() {
          return window.showInputBox(); //> invoke sample.create / invoke create Wizard.start
        }
      }
      function create() { return new Wizard().start(); }`,
      activate: `commands.registerCommand('sample.create', create);`,
      invoke: `await commands.executeCommand('sample.create'); //> invoke / invoke`,
    },
    'the one that waits, not the shortest': {
      verdict: 'waits',
      top: `
      function ask() {
        return window.showInputBox(); //> invoke / invoke confirm ask
      }
      function confirm() { return ask(); }`,
      invoke: `
      void ask();
      await confirm();`,
    },
    'from prepareInvocation': {
      verdict: 'waits',
      top: `
      function ask() {
        return window.showInputBox(); //> prepare / prepareInvocation ask
      }`,
      prepare: `await ask();`,
      invoke: `await sleep(10);`,
    },
  },
  marking(({ stage, through, pathSymbols }) => [stage, ...through, '/', ...pathSymbols.slice(1)].join(' ')),
);

routes(
  'the wording of a prompt or a process',
  {
    'from constants, localised or not': {
      verdict: 'waits',
      top: `const TEXT = { name: vscode.l10n.t('Name of the database') };`,
      invoke: `
      await window.showInputBox({ prompt: TEXT.name }); //> Name of the database
      await window.showQuickPick(['a'], { placeHolder: 'Engine' }); //> Engine
      await window.showWarningMessage(vscode.l10n.t('Replace {0}?', 'main'), 'Replace'); //> Replace main?`,
    },
    'a command line': {
      verdict: 'never-waits',
      invoke: `require('child_process').spawnSync('git', ['status', '--short']); //> git status --short`,
    },
  },
  marking(({ label }) => String(label)),
);
