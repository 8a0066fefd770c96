// Work that activation starts and does not wait for can still be at its prompt when a tool is called.
import { asking } from '../support/asking.ts';
import { inCommand, inTool } from '../support/bulk.ts';

const UNRUN = { runs: false };
const READY = 'let isReady = false; async function start() { await ask(); isReady = true; }';

asking('what such work writes after its prompt may not be there yet', {
  'in a variable that it has read before': {
    verdict: 'can-wait',
    really: 'waits',
    top: 'let made: object | undefined; async function client() { if (!made) made = { key: await ask() }; return made; }',
    activate: 'void client();',
    invoke: 'await client();',
  },
  'in a flag': {
    verdict: 'can-wait',
    really: 'waits',
    top: READY,
    activate: 'const started = start();',
    invoke: 'if (!isReady) await started;',
  },
  'in a map': {
    verdict: 'can-wait',
    really: 'waits',
    top: `const made = new Map<string, object>();
      async function client(key: string) { if (!made.has(key)) made.set(key, { key: await ask() }); return made.get(key); }`,
    activate: `void client('main');`,
    invoke: `await client('main');`,
  },
  'in a state that it replaces': {
    verdict: 'can-wait',
    really: 'waits',
    top: `let state: any = { kind: 'off' };
      async function start() { const answer = ask(); state = { kind: 'starting', answer }; await answer; state = { kind: 'on' }; }`,
    activate: 'void start();',
    invoke: `if (state.kind === 'starting') await state.answer;`,
  },
});

asking(
  'what activation has waited for',
  {
    'is there': {
      verdict: 'never-waits',
      top: 'let isReady = false; async function start() { await sleep(1); isReady = true; }',
      activate: 'await start();',
      invoke: 'if (!isReady) await ask();',
    },
  },
  UNRUN,
);

const CHANGED = 'const changed = new vscode.EventEmitter<string>();';
const NEXT_CHANGE = 'await new Promise((resolve) => changed.event(resolve));';

asking(
  'a tool waits for the prompt',
  {
    'after which a helper fires an event': {
      verdict: 'waits',
      top: `${CHANGED} function set(state: string) { changed.fire(state); }
        async function connect() { await ask(); set('on'); }`,
      activate: 'void connect();',
      invoke: NEXT_CHANGE,
    },
    'also if that helper waits first': {
      verdict: 'waits',
      top: `${CHANGED} async function set(state: string) { await sleep(1); changed.fire(state); }
        async function connect() { await ask(); await set('on'); }`,
      activate: 'void connect();',
      invoke: NEXT_CHANGE,
    },
    'also if that is another tool': {
      verdict: 'waits',
      top: `${CHANGED} function set(state: string) { changed.fire(state); }`,
      tools: ['yet_another'],
      activate: inTool('yet_another', `await ask(); set('on');`),
      invoke: NEXT_CHANGE,
    },
    'after which a deferred is made, unless the tool has made it': {
      verdict: 'waits',
      top: `let made: any; const ready = () => (made ??= createDeferred<void>());
        async function start() { await ask(); ready().resolve(); }`,
      activate: 'void start();',
      invoke: 'await ready().promise;',
    },
  },
  UNRUN,
);

const SIGN_IN = `commands.registerCommand('sample.signIn', async () => { await ask(); });`;
const RUN = `commands.executeCommand('sample.signIn')`;
const RAN = '//> command sample.signIn';

asking(
  'a tool waits for a command',
  {
    'whose promise activation has kept': {
      verdict: 'waits',
      activate: `${SIGN_IN}\nconst signedIn = ${RUN}; ${RAN}`,
      invoke: 'await signedIn;',
    },
    'whose promise another command has kept': {
      verdict: 'waits',
      top: 'let signedIn: Thenable<unknown> | undefined;',
      activate: `${SIGN_IN}\n${inCommand(`signedIn = ${RUN};`)} ${RAN}`,
      invoke: 'await signedIn;',
    },
    'after which start-up work settles a deferred': {
      verdict: 'waits',
      activate: `${SIGN_IN}\nconst ready = createDeferred<void>(); void (async () => { await ${RUN}; ready.resolve(); })(); ${RAN}`,
      invoke: 'await ready.promise;',
    },
    'or for a tool whose promise activation has kept': {
      verdict: 'waits',
      tools: ['yet_another'],
      activate: `${inTool('yet_another', 'await ask();')}
        const called = lm.invokeTool('yet_another', { input: {}, toolInvocationToken: undefined }); //> tool yet_another`,
      invoke: 'await called;',
    },
    'but not on a person, if it asks nothing': {
      verdict: 'never-waits',
      activate: `const set = commands.executeCommand('setContext', 'ready', true);`,
      invoke: 'await set;',
    },
  },
  UNRUN,
);
