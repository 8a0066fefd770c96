import { summariseRoute } from '../../src/summary/summarise-route.ts';

// Flows written by hand. Every step is known by its line.

export const at = (line) => ({ checkout: 'sample', file: 'src/extension.ts', line });
export const lines = (locations) => locations.map(({ line }) => line);

export const flow = (symbol, steps, fields = {}) => ({ symbol, extension: 'acme.sample', at: at(1), steps, ...fields });
export const call = (line, callee, fields = {}) => ({
  kind: 'call',
  at: at(line),
  wait: 'blocks',
  flow: callee,
  ...fields,
});
export const effect = (line, kind, target, fields = {}) => ({
  kind: 'effect',
  at: at(line),
  wait: 'blocks',
  effect: kind,
  target,
  ...fields,
});
export const prompt = (line, fields = {}) => effect(line, 'ui', 'window.showInputBox', fields);
export const unresolved = (line, fields = {}) => ({
  kind: 'unresolved',
  at: at(line),
  wait: 'blocks',
  reason: 'unknown-callee',
  subject: 'mystery()',
  ...fields,
});
export const exit = (how) => ({ kind: 'exit', how, at: at(1) });
export const note = (line, fact, name, value) => ({ kind: 'note', at: at(line), fact, name, value });
export const loop = (steps) => ({ kind: 'loop', at: at(1), steps });
export const attempt = (steps, handler) => ({
  kind: 'try',
  steps,
  handler: { at: at(99), steps: handler, catches: [], rethrows: 'never' },
});
export const when = (text, yes, no = [], about = 'other') => ({
  kind: 'branch',
  arms: [yes, no].map((steps, index) => ({ condition: { text, holds: index === 0, about, at: at(1) }, steps })),
});
export const dispatch = (implementations) => ({
  kind: 'branch',
  arms: Object.entries(implementations).map(([text, steps]) => ({
    condition: { text, holds: true, about: 'implementation', at: at(1) },
    steps,
  })),
});

/** A tool whose `invoke`, declared on line 1, has these steps. Other functions are given by name. */
export function toolFlows(steps, functions = {}, outcomes = []) {
  return {
    root: flow('Sample', [call(1, 'invoke'), { kind: 'reply', outcomes }], { tool: 'sample' }),
    invoke: flow('Sample.invoke', steps),
    ...Object.fromEntries(Object.entries(functions).map(([name, body]) => [name, flow(name, body)])),
  };
}

export const summarise = (...parts) => summariseRoute(toolFlows(...parts), 'root');

export const worded = (conditions) => conditions.map(({ text, holds }) => (holds ? text : `not ${text}`));
