// A listener is followed if it calls what settles a promise, whatever the source names that.
import { type RouteCase, routes } from '../support/routes.ts';

/** What the module keeps can also be a resolver that the tracer has lost. */
const LOST = '//> unknown-callee detached';

const GATE = `class Gate {
  private release!: () => void;
  readonly opened = new Promise<void>((resolve) => { this.release = resolve; });
  open() { this.release(); } ${LOST}
}
let gate: Gate;`;

/** The promise has a second settler, so a listener that is passed over would leave the route quiet. */
const answered = (top: string, start: string, settle: string, { listener = settle, mark = '' } = {}): RouteCase => ({
  verdict: listener === settle ? 'can-wait' : 'never-waits',
  top: `${top}\nconst answers = new vscode.EventEmitter<void>();`,
  invoke: `const done = ${start};
    answers.event(() => ${listener}); ${mark}
    if (options.input.flag) ${settle}; ${mark}
    else void window.showInputBox().then(() => answers.fire()); //> ${listener === settle ? 'blocks' : 'detached'}
    await done;`,
});

routes(
  'a listener that settles a promise which the module keeps',
  {
    'by a method of a deferred': answered(GATE, '(gate = new Gate()).opened', 'gate.open()'),
    'by a variable': answered(
      'let wake: () => void;',
      'new Promise<void>((resolve) => { wake = resolve; })',
      'wake()',
      { mark: LOST },
    ),
    'by a field of a record': answered(
      'const requests = new Map<number, { reply(): void }>();',
      'new Promise<void>((resolve) => requests.set(1, { reply: resolve }))',
      'requests.get(1)?.reply()',
      { mark: LOST },
    ),
    'by a wrapper of Promise.withResolvers': answered(
      'class Gate { parts = Promise.withResolvers<void>(); open() { this.parts.resolve(); } }\nlet gate: Gate;',
      '(gate = new Gate()).parts.promise',
      'gate.open()',
    ),
    'by a parameter property': answered(
      'class Request { constructor(public finish: () => void) {} }\nlet request: Request;',
      'new Promise<void>((resolve) => { request = new Request(resolve); })',
      'request.finish()',
      { mark: LOST },
    ),
    'by a method that calls a private one': answered(
      GATE.replace('open()', 'unlock() { this.open(); }\n  private open()'),
      '(gate = new Gate()).opened',
      'gate.unlock()',
    ),
    "by a module's default export": {
      ...answered(
        `import pending from './pending';`,
        'new Promise<void>((done) => { pending.resolve = done; })',
        'pending.resolve()',
        { mark: LOST },
      ),
      files: { 'src/pending.ts': 'export default { resolve: () => {} } as { resolve: () => void };' },
    },
    'and not by another method of that name': answered(
      `${GATE}\nconst door = { open() {} };`,
      '(gate = new Gate()).opened',
      'gate.open()',
      { listener: 'door.open()' },
    ),
  },
  { runs: false },
);
