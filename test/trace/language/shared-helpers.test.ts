// Tools share the runs of a helper. What one of them waited for before it called the helper is no part of that run.
import { asking } from '../support/asking.ts';
import { busywork, inTool } from '../support/bulk.ts';

/** A tool that is traced first asks, and then calls `refresh`. The tool under test only calls that. */
const afterAnother = (top: string, body: string) => ({
  verdict: 'never-waits' as const,
  top: `${top}\nasync function refresh() { ${busywork(80)}\n${body}\n}`,
  tools: ['first'],
  activate: inTool('first', 'await ask(); await refresh(); await refresh();'),
  invoke: 'await refresh();',
});

asking('what detached work has waited for', {
  'is not over for the tool that calls the same helper': {
    verdict: 'waits',
    top: `const state = { done: false };
      async function finish() { await sleep(1); state.done = true; }
      async function untilDone() { ${busywork(80)}
        while (!state.done) await sleep(1); //> unsettled-promise
      }`,
    invoke: 'void (async () => { await ask(); await finish(); await untilDone(); })(); await untilDone();',
    runs: false,
  },
});

asking(
  "another tool's earlier prompt does not come along with a helper",
  {
    'that waits for an event which it has set off': afterAnother(
      'const changed = new vscode.EventEmitter<void>(); async function work() { await sleep(1); changed.fire(); }',
      'void work(); await new Promise((resolve) => changed.event(resolve));',
    ),
    'that waits for a package whose callback calls it again': afterAnother(
      `import { Store } from 'store'; const store = new Store();
        async function save() { await sleep(1); store.flush(); }`,
      'await Promise.all([save(), store.read()]);',
    ),
    'that polls for work which it has started': afterAnother(
      'const state = { done: false }; async function work() { await sleep(1); state.done = true; }',
      'void work(); for (let round = 0; round < 9 && !state.done; round++) await sleep(1); //> unsettled-promise bounded',
    ),
  },
  { runs: false },
);
