import { expect, test } from 'vitest';
import { routes, traceFixture } from '../support/routes.ts';

routes(
  'what cannot be seen is not called quiet',
  {
    'a command of an extension that is not mapped': {
      verdict: 'not-known',
      invoke: `await commands.executeCommand('stranger.create'); //> command stranger.create; unknown-command`,
    },
    'the same command, not awaited': {
      verdict: 'never-waits',
      invoke: `void commands.executeCommand('stranger.create'); //> command stranger.create detached; unknown-command detached`,
    },
    'a tool that is not mapped': {
      verdict: 'not-known',
      invoke: `await lm.invokeTool('stranger_create', options, token); //> tool stranger_create; unknown-tool`,
    },
    'the API of an extension that is not mapped': {
      verdict: 'not-known',
      invoke: `await extensions.getExtension('stranger.tools')?.exports.create(); //> missing-extension`,
    },
    'a package that wraps the UI of VS Code': {
      verdict: 'not-known',
      top: `import { Wizard } from '@acme/vscode-wizards';`,
      invoke: `await new Wizard({}, {}).prompt(); //> ui-package`,
    },
    'a module of the extension that is not there': {
      verdict: 'not-known',
      top: `import { create } from './generated/client';`,
      invoke: `await create(); //> unknown-callee`,
    },
    'code that is made at run time': {
      verdict: 'not-known',
      invoke: `await new Function('vscode', options.input.name ?? '')(vscode); //> unknown-callee`,
    },
    'a known prompt beside an unknown call': {
      verdict: 'can-wait',
      top: `import { create } from './generated/client';`,
      invoke: `
      await create(); //> unknown-callee
      if (options.input.flag) await window.showInputBox(); //> blocks`,
    },
    'an unknown call on a path that is not taken': {
      verdict: 'never-waits',
      top: `
      import { create } from './generated/client';
      const REMOTE = false;`,
      invoke: `if (REMOTE) await create();`,
    },
  },
  { runs: false },
);

routes(
  'what has no access to VS Code cannot prompt',
  {
    "Node's modules and the language's globals": {
      verdict: 'never-waits',
      top: `
      import { createHash } from 'node:crypto';
      import * as fs from 'fs';
      import path from 'path';`,
      invoke: `
      const text = await fs.promises.readFile(path.join('a', 'b'), 'utf8');
      const response = await fetch(new URL(\`https://example.invalid/\${createHash('sha1').update(text).digest('hex')}\`));
      const { items } = (await response.json()) as any;
      await items.map((item: any) => item.name.trim()).join(', ');`,
    },
    'a package': {
      verdict: 'never-waits',
      top: `import { Client } from 'database-driver';`,
      invoke: `
      const rows = await new Client().connect().query('select 1');
      await rows.first().close();`,
    },
    "a promise that a package's callback settles": {
      verdict: 'never-waits',
      top: `import { open } from 'database-driver';`,
      invoke: `await new Promise((resolve, reject) => open('a', (error: unknown, db: unknown) => (error ? reject(error) : resolve(db))));`,
    },
    "a promise that a stream's events settle": {
      verdict: 'never-waits',
      top: `import { get } from 'node:https';`,
      invoke: `
      await new Promise((resolve, reject) => {
        get('https://example.invalid', (response) => response.on('end', resolve)).on('error', reject);
      });`,
    },
    'a callback given to a package is followed': {
      verdict: 'waits',
      top: `import retry from 'p-retry';`,
      invoke: `await retry(() => window.showInputBox()); //> blocks`,
    },
    'a function wrapped by a package is followed': {
      verdict: 'waits',
      top: `
      import { memoize } from 'lodash';
      const ask = memoize(() => window.showInputBox()); //> blocks`,
      invoke: `await ask();`,
    },
  },
  { runs: false },
);

const OTHER = `vscode.extensions.getExtension('acme.other')!.exports`;

routes(
  'a promise in a property of an extension that is not mapped',
  {
    awaited: { verdict: 'not-known', invoke: `await ${OTHER}.ready; //> missing-extension` },
    'taken by a pattern': {
      verdict: 'not-known',
      invoke: `const { ready } = ${OTHER}; //> missing-extension\nawait Promise.all([ready]);`,
    },
    'kept since activation': {
      verdict: 'not-known',
      activate: `const ready = ${OTHER}.ready; //> unsettled-promise`,
      invoke: `await ready;`,
    },
    'passed to a helper': {
      verdict: 'not-known',
      top: 'async function settle(work: any) { await work; }',
      invoke: `await settle(${OTHER}.ready); //> missing-extension`,
    },
    'behind a getter': {
      verdict: 'not-known',
      top: `class Other { get ready() { return ${OTHER}.ready; } } //> missing-extension`,
      invoke: 'await new Other().ready;',
    },
    'data that is only read': { verdict: 'never-waits', invoke: `console.log(${OTHER}.version);` },
  },
  { runs: false },
);

test('such a property that an async function returns is taken for data, and the route says so', async () => {
  const { route } = await traceFixture({
    top: `const api = () => ${OTHER}; const version = async () => api().version;`,
    invoke: 'await version();',
  });
  expect([route.verdict, route.assumptions.map(({ text }) => text)]).toEqual([
    'never-waits',
    ['api().version is no promise'],
  ]);
});
