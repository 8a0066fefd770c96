import { routes } from '../support/routes.ts';

routes(
  'the API under another spelling',
  {
    'a namespace that is copied with Object.assign': {
      verdict: 'waits',
      top: 'const dialogs = Object.assign({}, window);',
      invoke: 'await dialogs.showInputBox(); //> blocks',
    },
    "a function in a package's tagged template": {
      verdict: 'waits',
      top: `import { compose } from 'letters';`,
      invoke: `await compose\`Dear \${() => window.showInputBox()}\`; //> blocks`,
    },
    "a promise in a package's tagged template": {
      verdict: 'waits',
      top: `import { compose } from 'letters';`,
      invoke: `await compose\`Dear \${window.showInputBox()}\`; //> blocks`,
    },
    "plain data in a package's tagged template": {
      verdict: 'never-waits',
      top: `import { compose } from 'letters';`,
      invoke: `await compose\`Dear \${options.input.name}\`;`,
    },
    'an event of an object of VS Code whose type is not known, passed as a value': {
      verdict: 'not-known',
      top: 'const next = (event: vscode.Event<unknown>) => new Promise((resolve) => event(resolve));',
      invoke: 'await next((window.activeTextEditor as any).view.onDidDispose); //> unsettled-promise',
    },
  },
  { runs: false },
);
