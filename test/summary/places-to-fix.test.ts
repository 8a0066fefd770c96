import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { summariseRoute } from '../../src/summary/summarise-route.ts';
import { at, call, flow, note, prompt, toolFlows, when } from './flows.ts';

/** Functions are in a file of their own, as shared code is. */
const elsewhere = (step) => ({ ...step, at: { ...step.at, file: 'src/shared.ts' } });

function fixesOf(steps, functions) {
  const { fixes, effects } = summariseRoute(toolFlows(steps, functions), 'root');
  const lineOf = (id) => effects.find((effect) => effect.id === id).location.line;
  return fixes.map(({ sites, closes }) => [sites.map((site) => site.at.line), closes.map(lineOf).sort()]);
}

const wizard = [10, 11, 12].map((line) => elsewhere(prompt(line)));

test('the call that closes most comes first', () => {
  expect(fixesOf([prompt(2), call(3, 'wizard')], { wizard })).toEqual([
    [[3], [10, 11, 12]],
    [[2], [2]],
  ]);
});

test('two calls that lead to the same prompts are offered together', () => {
  expect(fixesOf([when('a', [call(2, 'wizard')], [call(3, 'wizard')])], { wizard })).toEqual([
    [
      [2, 3],
      [10, 11, 12],
    ],
  ]);
});

test('a prompt that many calls lead to is closed where it is asked', () => {
  const steps = [2, 3, 4, 5].map((line) => call(line, 'start'));
  expect(fixesOf(steps, { start: [elsewhere(prompt(10))] })).toEqual([[[10], [10]]]);
});

test("the call of the tool's own code is never offered", () => {
  const own = [note(20, 'reads-input', 'name'), elsewhere(call(21, 'wizard'))];
  expect(fixesOf([call(2, 'own')], { own, wizard })).toEqual([[[21], [10, 11, 12]]]);
});

test('in any graph, taking out the calls that are named closes exactly the prompts that are named', () => {
  const step = fc.record({ from: fc.nat(5), to: fc.option(fc.integer({ min: 1, max: 5 }), { freq: 3 }) });
  const flowsOf = (steps, removed) => {
    const stepsOf = (node) =>
      steps.flatMap(({ from, to }, index) => {
        if (from !== node || removed.includes(10 + index)) return [];
        const own =
          to === null ? prompt(10 + index) : call(10 + index, `f${to}`, to <= from ? { recursive: true } : {});
        return node === 0 ? own : elsewhere(own);
      });
    const functions = [1, 2, 3, 4, 5].map((node) => [`f${node}`, flow(`f${node}`, stepsOf(node), { at: at(node) })]);
    return { ...toolFlows(stepsOf(0)), ...Object.fromEntries(functions) };
  };
  const promptsOf = ({ effects }) => effects.filter(isBlockingPrompt);
  let checked = 0;
  const property = fc.property(fc.array(step, { minLength: 8, maxLength: 20 }), (steps) => {
    const route = summariseRoute(flowsOf(steps, []), 'root');
    const removed = [];
    let open = promptsOf(route);
    for (const { sites, closes } of route.fixes ?? []) {
      removed.push(...sites.map((site) => site.at.line));
      open = open.filter(({ id }) => !closes.includes(id));
      const left = promptsOf(summariseRoute(flowsOf(steps, removed), 'root'));
      expect(left.map(({ location }) => location.line).sort()).toEqual(
        open.map(({ location }) => location.line).sort(),
      );
      checked++;
    }
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
  expect(checked).toBeGreaterThan(200);
});
