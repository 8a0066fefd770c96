import fc from 'fast-check';
import { expect, test } from 'vitest';
import { strongerWait, weakerWait } from '../../src/model/flow.ts';
import { call, exit, lines, prompt, summarise, when, worded } from './flows.ts';

const chain = (length, body) =>
  Object.fromEntries(Array.from({ length }, (_, depth) => [`f${depth}`, body(depth, `f${depth + 1}`)]));

test.each([
  ['features', {}],
  ['wrappers', { forwards: true }],
])('400 layers of %s that each call the next twice are summarised', (_, fields) => {
  const layers = chain(400, (depth, next) => [
    when(`c${depth}`, [call(10 + depth, next, fields)], [call(1000 + depth, next, fields)]),
  ]);
  const { verdict, effects } = summarise([call(2, 'f0')], { ...layers, f400: [prompt(5000, fields)] });
  expect(verdict).toBe('waits');
  expect(new Set(effects.map(({ location, path }) => `${location.line} ${path.length}`))).toEqual(
    new Set([fields.forwards ? '2 403' : '5000 403']),
  );
});

test('a prompt that lies only beyond a recursive step is found', () => {
  const functions = { a: [call(10, 'b'), prompt(11)], b: [when('again', [call(20, 'a', { recursive: true })])] };
  const { effects } = summarise([call(2, 'b')], functions);
  expect(effects.map(({ path, conditions }) => [lines(path), worded(conditions)])).toEqual([
    [[1, 2, 20, 11], ['again']],
  ]);
});

test('in any graph with cycles, the conditions marked `always` are the tests that no path to a prompt avoids', () => {
  const edge = fc.record({ from: fc.nat(5), to: fc.nat(5), text: fc.constantFrom('a', 'b', 'c', undefined) });
  const reachesEnd = (edges) => {
    const reached = new Set([0]);
    for (const node of reached) for (const { from, to } of edges) if (from === node) reached.add(to);
    return reached.has(5);
  };
  const property = fc.property(fc.array(edge, { minLength: 6, maxLength: 14 }).filter(reachesEnd), (edges) => {
    const stepOf = ({ from, to, text }) => {
      const step = call(10 + to, `f${to}`, to <= from ? { recursive: true } : {});
      return text ? when(text, [step]) : step;
    };
    const functions = chain(6, (node) => edges.filter(({ from }) => from === node).map(stepOf));
    functions.f5.push(prompt(20));
    const unavoidable = ['a', 'b', 'c'].filter((text) => !reachesEnd(edges.filter((one) => one.text !== text)));
    expect(
      worded(summarise([call(2, 'f0')], functions).effects[0].conditions.filter(({ always }) => always)).sort(),
    ).toEqual(unavoidable);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

/** Follows every path one by one, which is what the summary must never do. */
function* walk([step, ...rest], functions, so) {
  if (!step) return yield so;
  if (step.kind === 'exit') return yield { ...so, left: step.how };
  const wait = weakerWait(so.wait, step.wait ?? 'blocks');
  const inner = {
    effect: () => [
      {
        ...so,
        seen: [...so.seen, { line: step.at.line, wait, tests: so.tests, asked: so.asked }],
        asked: so.asked || step.wait === 'blocks',
      },
    ],
    branch: () =>
      step.arms.flatMap(({ condition, steps }) => [
        ...walk(steps, functions, { ...so, tests: [...so.tests, ...worded([condition])] }),
      ]),
    call: () =>
      [...walk(functions[step.flow], functions, { ...so, wait })].map((end) => ({
        ...so,
        seen: end.seen,
        ...(step.wait === 'blocks' && { asked: end.asked, left: end.left === 'throw' ? 'throw' : undefined }),
      })),
  };
  for (const end of inner[step.kind]()) yield* end.left ? [end] : walk(rest, functions, end);
}

const program = fc.gen().map((draw) => {
  let line = 1;
  const wait = () => draw(fc.constantFrom, 'blocks', 'blocks', 'bounded', 'detached');
  const block = (owner, depth) =>
    Array.from({ length: draw(fc.nat, 2) }, () => {
      const kind = draw(fc.nat, 2);
      if (kind === 0 && owner < 2) return call(++line, `f${owner + 1}`, { wait: wait() });
      if (kind !== 1 || depth > 1) return prompt(++line, { wait: wait() });
      const leaving = draw(fc.constantFrom, [], [], [exit('return')], [exit('throw')]);
      return when(`c${++line}`, [...block(owner, depth + 1), ...leaving], block(owner, depth + 1));
    });
  return { f0: [...block(0, 0), ...block(0, 1)], f1: block(1, 0), f2: block(2, 1) };
});

test('the summary agrees with following every path', () => {
  const verdicts = new Set();
  const agrees = (functions) => {
    const paths = [...walk(functions.f0, functions, { wait: 'blocks', seen: [], tests: [], asked: false })];
    const seen = paths.flatMap((path) => path.seen);
    const { verdict, effects } = summarise(functions.f0, functions);
    const always = paths.every(({ asked, left }) => asked || left === 'throw');
    expect(verdict).toBe(seen.some(({ wait }) => wait === 'blocks') ? (always ? 'waits' : 'can-wait') : 'never-waits');
    expect(new Set(lines(effects.map(({ location }) => location)))).toEqual(new Set(lines(seen)));
    for (const { location, wait, conditions, afterPrompt } of effects) {
      const here = seen.filter(({ line }) => line === location.line);
      expect(wait).toBe(here.map((one) => one.wait).reduce(strongerWait));
      const strongest = here.filter((one) => one.wait === wait);
      const shared = conditions.filter(({ depth, always }) => always || depth === undefined);
      for (const { tests } of strongest) expect(tests).toEqual(expect.arrayContaining(worded(shared)));
      expect(strongest.some(({ tests }) => worded(conditions).every((test) => tests.includes(test)))).toBe(true);
      expect(afterPrompt).toBe(strongest.every(({ asked }) => asked));
    }
    verdicts.add(verdict);
  };
  fc.assert(fc.property(program, agrees), { seed: 4, numRuns: 500 });
  expect(verdicts).toEqual(new Set(['waits', 'can-wait', 'never-waits']));
});
