import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allSequences, buildDiagrams } from '../../src/diagram/build.ts';
import { toMermaid } from '../../src/diagram/mermaid.ts';
import { messagesOf } from '../../src/diagram/sequence.ts';
import { toText } from '../../src/diagram/text.ts';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { parseMermaid } from '../support/mermaid.ts';
import { flowBuilder } from './flows.ts';

const { shapes } = fc.letrec((tie) => ({
  shape: fc.oneof(
    { maxDepth: 6, depthSize: 'large' },
    fc.constantFrom('prompt', 'run', 'again'),
    fc.record({ call: tie('shapes'), wait: fc.constantFrom('blocks', 'blocks', 'blocks', 'detached') }),
    fc.record({ yes: tie('shapes'), no: fc.option(tie('shapes'), { nil: undefined }), leaves: fc.boolean() }),
  ),
  shapes: fc.array(tie('shape'), { minLength: 1, maxLength: 4 }),
}));

function mapOfShapes(list) {
  const b = flowBuilder();
  const defined = [];
  let serial = 0;
  const step = (shape) => {
    const name = `n${++serial}`;
    if (shape === 'again' && defined.length > 0) return b.callTo(defined[serial % defined.length]);
    if (typeof shape === 'string') return shape === 'prompt' ? b.prompt(name) : b.run(name);
    if (shape.yes)
      return b.branch(name, [...shape.yes.map(step), ...(shape.leaves ? [b.leave()] : [])], shape.no?.map(step));
    defined.push(b.define(name, shape.call.map(step)));
    return b.callTo(defined.at(-1), { wait: shape.wait });
  };
  return b.mapOf([b.call('work', list.map(step))]);
}

const waitingLines = (sequences) =>
  new Set(
    sequences.flatMap(({ items }) =>
      messagesOf(items)
        .filter((each) => each.waits && !each.folded)
        .map(({ at }) => at.line),
    ),
  );

test('any flow gives diagrams of at most 40 messages, which show exactly the prompts that the call waits on', async () => {
  let folded = 0;
  await fc.assert(
    fc.asyncProperty(shapes, async (list) => {
      const map = mapOfShapes(list);
      const sequences = allSequences(buildDiagrams(map));
      const prompts = map.tools[0].routes[0].effects.filter(isBlockingPrompt);
      expect(waitingLines(sequences)).toEqual(new Set(prompts.map(({ location }) => location.line)));
      for (const { items } of sequences) expect(messagesOf(items).length).toBeLessThanOrEqual(40);
      const { arrows } = await parseMermaid(toMermaid(sequences[0]));
      expect(arrows).toHaveLength(messagesOf(sequences[0].items).length);
      folded += sequences.length - 1;
    }),
    { seed: 1, numRuns: 30 },
  );
  expect(folded).toBeGreaterThan(10);
});

test('300 prompts in a row still fit, and none is lost', () => {
  const b = flowBuilder();
  const sequences = allSequences(buildDiagrams(b.mapOf(Array.from({ length: 300 }, (_, n) => b.prompt(`p${n}`)))));
  expect(Math.max(...sequences.map(({ items }) => messagesOf(items).length))).toBeLessThanOrEqual(40);
  expect(waitingLines(sequences).size).toBe(300);
});

test('shared calls are not unfolded path by path', () => {
  const b = flowBuilder();
  let flow = b.define('ask', [b.prompt('Name'), b.run('make')]);
  for (let level = 0; level < 60; level++) {
    flow = b.define(`level${level}`, [b.branch(`is${level}`, [b.callTo(flow), b.run('left')], [b.callTo(flow)])]);
  }
  expect(waitingLines(allSequences(buildDiagrams(b.mapOf([b.callTo(flow)])))).size).toBe(1);
});

test('a cycle of 5,000 calls is drawn, though no stack is that deep', () => {
  const b = flowBuilder();
  const back = b.callTo('', { recursive: true });
  let flow = b.define('ask', [b.prompt('Name'), b.prompt('Place'), b.branch('again', [back])]);
  for (let level = 0; level < 5000; level++) flow = b.define(`level${level}`, [b.callTo(flow)]);
  back.flow = flow;
  expect(waitingLines(allSequences(buildDiagrams(b.mapOf([b.callTo(flow)])))).size).toBe(2);
});

const stepsOf = (b, steps) =>
  toText(allSequences(buildDiagrams(b.mapOf(steps)))[0])
    .split('The agent is told')[0]
    .trim()
    .split('\n')
    .slice(2, -2);

test('a step after an early return is drawn as conditional', () => {
  const b = flowBuilder();
  expect(stepsOf(b, [b.call('ask', [b.branch('folder', [b.leave()]), b.prompt('Folder')])])).toEqual([
    'if `!folder`:',
    '  3. Sample to User: [WAITS ON EXTENSION UI] Input box “Folder”',
  ]);
});

test('nested tests of the tool are one frame, which leaves none out', () => {
  const b = flowBuilder();
  expect(stepsOf(b, [b.branch('list.some((x) => x)', [b.branch('!name', [b.prompt('Name')])])])).toEqual([
    'if `list.some((x) => x)`, and `!name`:',
    '  3. Sample to User: [WAITS ON EXTENSION UI] Input box “Name”',
  ]);
});

test("the tool's own process is drawn, and one deep in shared code is not", () => {
  const b = flowBuilder();
  let shared = b.define('probe', [b.run('probe')]);
  for (let level = 0; level < 10; level++)
    shared = b.define('cached', [b.branch('!cache', [b.callTo(shared), b.callTo(shared)])]);
  expect(stepsOf(b, [b.callTo(shared), b.run('make')])).toEqual(['3. Sample to Processes: Run make']);
});

test('forty layers of wrappers that each call the next twice are drawn, with their prompt', () => {
  const b = flowBuilder();
  const forwards = true;
  let layer = b.define('ask', [{ ...b.prompt('Name?'), forwards }]);
  for (let depth = 0; depth < 40; depth++)
    layer = b.define(`wrap${depth}`, [b.callTo(layer, { forwards }), b.run('log'), b.callTo(layer, { forwards })]);
  const [overview] = allSequences(buildDiagrams(b.mapOf([b.callTo(layer)])));
  expect(toText(overview)).toContain('Name?');
});
