import { summariseRoute } from '../../src/summary/summarise-route.ts';

// Flows written out by hand, for shapes and sizes that would take a lot of source.

const EXTENSION = 'acme.sample';

/** Returns builders whose steps each get a line of their own, and `mapOf`, which makes a map of one tool from them. */
export function flowBuilder() {
  const flows = {};
  let line = 0;
  const at = () => ({ checkout: 'sample', file: 'src/extension.ts', line: ++line });
  const effect = (kind, target, fields = {}) => ({
    kind: 'effect',
    effect: kind,
    target,
    at: at(),
    wait: 'blocks',
    ...fields,
  });
  const define = (symbol, steps, fields = {}) => {
    const id = `f${Object.keys(flows).length}`;
    flows[id] = { symbol, extension: EXTENSION, at: at(), steps, ...fields };
    return id;
  };
  const callTo = (flow, fields = {}) => ({ kind: 'call', at: at(), wait: 'blocks', flow, ...fields });

  const results = [];
  const toolAt = at();

  function mapOf(steps, preparing = []) {
    const outcome = { kind: 'result', text: 'Done', at: at() };
    const invoke = callTo(define('Sample.invoke', [...steps, { kind: 'outcome', outcome }]));
    const flow = define('Sample', [...preparing, invoke, { kind: 'reply', outcomes: [...results, outcome] }], {
      tool: 'sample',
      at: toolAt,
    });
    const route = { state: 'default', flow, available: true, resolvedCalls: 1, ...summariseRoute(flows, flow) };
    return {
      extensions: [{ id: EXTENSION, displayName: 'Sample', manifest: { ...toolAt, file: 'package.json' } }],
      states: [{ id: 'default', title: 'Default' }],
      tools: [{ name: 'sample', extension: EXTENSION, declaration: null, implementation: at(), routes: [route] }],
      findings: [],
      flows,
    };
  }

  return {
    define,
    callTo,
    mapOf,
    call: (symbol, steps, fields) => callTo(define(symbol, steps), fields),
    /** A call to a function outside the tool's file. */
    elsewhere: (symbol, steps) => callTo(define(symbol, steps, { at: { ...at(), file: `src/${symbol}.ts` } })),
    reply: (text, kind = 'result') => {
      results.push({ kind, text, at: at() });
      return { kind: 'outcome', outcome: results.at(-1) };
    },
    stop: () => ({ kind: 'note', fact: 'cancelled', name: '', at: at() }),
    prompt: (label) => effect('ui', 'window.showInputBox', { label, widget: 'input box' }),
    run: (label) => effect('process', 'spawn', { label }),
    leave: (how = 'return') => ({ kind: 'exit', how, at: at() }),
    attempt: (steps, handled) => ({
      kind: 'try',
      steps,
      handler: { at: at(), steps: handled, catches: [], rethrows: 'sometimes' },
    }),
    branch: (text, yes, no) => {
      const condition = { text, about: 'other', at: at() };
      const arms = [yes, no].flatMap((steps, index) =>
        steps ? { condition: { ...condition, holds: index === 0 }, steps } : [],
      );
      return { kind: 'branch', arms };
    },
  };
}
