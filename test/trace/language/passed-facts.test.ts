// What a caller knows holds in the function that it calls, and only for as long as nothing can have changed it.
import { asking } from '../support/asking.ts';
import { inCommand } from '../support/bulk.ts';

const NEEDS_NAME = 'async function open(request: Input) { if (!request.name) await ask(); }';
const HAS_NAME = `if (!options.input.name) throw new Error('A name is needed.');`;
const CLIENT = `class Client {
    isOpen = false;
    async query() { if (!this.isOpen) await ask(); }
    async list() { if (this.isOpen) await this.query(); }
    close() { this.isOpen = false; }
  }
  const [client, spare] = [new Client(), new Client()];`;
const OPENS = inCommand('for (const one of [client, spare]) one.isOpen = true;');
const quiet = (top: string, invoke: string, activate?: string) => ({
  verdict: 'never-waits' as const,
  top,
  invoke,
  activate,
});

asking('a test that the caller has made is not made again', {
  'of the input': quiet(NEEDS_NAME, `${HAS_NAME} await open(options.input);`),
  'of the input, two calls down and after a wait': quiet(
    `${NEEDS_NAME} async function run(given: Input) { await sleep(1); await open(given); }`,
    `${HAS_NAME} await run(options.input);`,
  ),
  'of the input, which a parameter takes apart': quiet(
    'async function open({ name }: Input) { if (!name) await ask(); }',
    `${HAS_NAME} await open(options.input);`,
  ),
  'of the input, which is then copied': quiet(NEEDS_NAME, `${HAS_NAME} await open({ ...options.input, flag: true });`),
  "of a record's field": quiet(
    NEEDS_NAME,
    'const request = { name: options.input.name }; if (request.name) await open(request);',
  ),
  'of a field of its own': quiet(CLIENT, 'await client.list();', OPENS),
  'of a field of the receiver': quiet(CLIENT, 'if (client.isOpen) await client.query();', OPENS),
  "of a module's variable": quiet(
    'let session: object | undefined; async function query() { if (!session) await ask(); }',
    'if (session) await query();',
    inCommand('session = {};'),
  ),
  "or has settled, by setting a flag of another's long-lived object just before the call": quiet(
    'class Service { isSilent = false; async run() { if (!this.isSilent) await ask(); } } const service = new Service();',
    'service.isSilent = true; try { await service.run(); } finally { service.isSilent = false; }',
  ),
});

const asks = (top: string, invoke: string, activate?: string) => ({
  ...quiet(top, invoke, activate),
  verdict: 'can-wait' as const,
});

asking(
  'such a test says nothing',
  {
    'of another receiver': asks(CLIENT, 'if (client.isOpen) await spare.query();', OPENS),
    'after a call that can change the field': asks(
      CLIENT,
      'if (client.isOpen) { client.close(); await client.query(); }',
      OPENS,
    ),
    'after a wait in the callee': asks(
      'let session: object | undefined; async function query() { await sleep(1); if (!session) await ask(); }',
      'if (session) await query();',
      inCommand('session = session ? undefined : {};'),
    ),
    'of the input, once a method has changed it': asks(
      `${NEEDS_NAME} const form = { clear(given: Input) { given.name = undefined; } };`,
      `${HAS_NAME} form.clear(options.input); await open(options.input);`,
    ),
    'of the input, once a helper has merged into it': asks(
      `${NEEDS_NAME} function fill(given: Input) { Object.assign(given, workspace.getConfiguration('sample').get('defaults')); }`,
      `${HAS_NAME} fill(options.input); await open(options.input);`,
    ),
    'of the input, which the caller changes while the callee waits': asks(
      'async function open(request: Input) { await sleep(1); if (!request.name) await ask(); }',
      `${HAS_NAME} const opened = open(options.input); options.input.name = undefined; await opened;`,
    ),
    'of the size of a map that the callee changes': asks(
      `const open = new Map<string, number>(); async function close() { open.delete('a'); if (open.size === 0) await ask(); }`,
      'if (open.size > 0) await close();',
      inCommand(`open.set('a', 1);`),
    ),
    'of a getter whose field is written': asks(
      `class Session {
        token?: string;
        get isOpen() { return !!this.token; }
        async renew() { if (!this.isOpen) await ask(); }
        async reset() { if (this.isOpen) { this.token = undefined; await this.renew(); } }
      }
      const session = new Session();`,
      'await session.reset();',
      inCommand(`session.token = 'a';`),
    ),
    "of an object of VS Code's that is taken apart after a wait": asks(
      '',
      `const document = window.activeTextEditor!.document;
      if (!document.isDirty) { await sleep(1); const { isDirty } = document; if (isDirty) await ask(); }`,
    ),
    'of an argument that `call` has moved': asks(
      'async function open(this: unknown, request: Input) { if (!request.name) await ask(); }',
      `${HAS_NAME} await open.call(options.input, JSON.parse('{}'));`,
    ),
    "of an object of VS Code's, which changes while the code waits": asks(
      'async function save(document: vscode.TextDocument) { if (document.isDirty) await ask(); }',
      'const document = window.activeTextEditor!.document; if (!document.isDirty) { await sleep(1); await save(document); }',
    ),
  },
  { runs: false },
);

const NAME = 'const { name } = options.input;';

asking('what is known of a text', {
  'one of which something is left after trimming is not empty': quiet(
    '',
    `${NAME} if (name?.trim()) { if (!name) await ask(); }`,
  ),
  'one that a predicate accepts is not empty': quiet(
    'const isGiven = (text?: string) => !!text;',
    `${NAME} if (isGiven(name)) { if (!name) await ask(); }`,
  ),
  'one that is not empty stays so in lower case': quiet(
    '',
    `${NAME} if (name) { const lower = name.toLowerCase(); if (!lower) await ask(); }`,
  ),
  'its known start decides no `startsWith`, as a path can climb out of it': {
    ...asks(
      `import { resolve } from 'node:path';`,
      `if (!resolve('/notes', options.input.name ?? '').startsWith('/notes')) await ask();`,
    ),
    runs: false,
  },
  'a regular expression is tried on a constant': quiet(
    'const RISKY = /^(drop|delete)\\b/i; async function query(text: string) { if (/^drop/.test(text) || RISKY.test(text)) await ask(); }',
    `await query('select 1');`,
  ),
  'and can match it': {
    verdict: 'waits',
    invoke: `if (/^(drop|delete)\\b/i.test('DELETE x')) await ask();`,
  },
  'but not one that can take unbounded time': {
    ...asks('', `if (/^(a+)+$/.test('ab')) await ask();`),
    really: 'never-waits',
  },
});
