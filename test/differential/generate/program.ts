import fc from 'fast-check';
import { CALLS, SELECTIONS } from './dispatch.ts';
import { AWAITED, DROPPED } from './joins.ts';
import { PROMPTS } from './prompts.ts';
import { CARRIERS, FIXED, VARYING, WRITES } from './values.ts';

/** A boolean. Every `idiom` is a key of the table for its kind. */
export type Value =
  | { kind: 'fixed' | 'varying'; idiom: string }
  | { kind: 'carried'; idiom: string; value: Value }
  | { kind: 'not'; value: Value }
  | { kind: 'logic'; idiom: '&&' | '||'; value: Value; other: Value };

/** A promise. */
export type Work =
  | { kind: 'prompt'; idiom: string }
  | { kind: 'call'; idiom: string; value: Value; body: Step[] }
  | { kind: 'select'; idiom: string; value: Value; body: Step[]; otherwise: Step[] }
  | { kind: 'combine'; idiom: 'all' | 'allSettled' | 'race' | 'any'; work: Work; other: Work };

export type Step =
  | { kind: 'await' | 'drop'; idiom: string; work: Work }
  | { kind: 'test-result'; idiom: string; work: Work; body: Step[]; otherwise: Step[] }
  | { kind: 'if'; value: Value; body: Step[]; otherwise: Step[] }
  | { kind: 'try'; idiom: 'catch' | 'finally'; body: Step[]; otherwise: Step[] }
  | { kind: 'loop'; idiom: string; body: Step[] }
  | { kind: 'leave'; idiom: 'true' | 'false' | 'throw'; value: Value }
  | { kind: 'write'; idiom: string };

export const LOOPS: Record<string, (body: string) => string> = {
  never: (body) => `for (const item of [] as string[]) ${body}`,
  twice: (body) => `for (const item of ['a', 'b']) ${body}`,
  counted: (body) => `for (let index = 0; index < 2; index++) ${body}`,
  doWhile: (body) => `do ${body} while (false);`,
  overInput: (body) => `for (const item of job.input.items ?? []) ${body}`,
};

const keyOf = (table: object) => fc.constantFrom(...Object.keys(table));
const node = (kind: string, fields: object) =>
  fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true });
const weighted = (...options: [number, fc.Arbitrary<unknown>][]) =>
  fc.oneof(...options.map(([weight, arbitrary]) => ({ weight, arbitrary })));

/** `varying` is the weight of what differs between runs. */
function blocks(depth: number, varying: number) {
  const leaf = weighted(
    [3, node('fixed', { idiom: keyOf(FIXED) })],
    [varying * 2, node('varying', { idiom: keyOf(VARYING) })],
  );
  const around = (value) =>
    weighted(
      [4, leaf],
      [4, node('carried', { idiom: keyOf(CARRIERS), value })],
      [1, node('not', { value })],
      [1, node('logic', { idiom: fc.constantFrom('&&', '||'), value, other: leaf })],
    );
  const value = around(around(leaf));
  const prompt = node('prompt', { idiom: keyOf(PROMPTS) });
  const awaited = weighted([1, fc.constant('plain')], [1, keyOf(AWAITED)]);
  const simpleSteps = (work): [number, fc.Arbitrary<unknown>][] => [
    [10, node('await', { idiom: awaited, work })],
    [3, node('drop', { idiom: keyOf(DROPPED), work })],
    [2, node('leave', { idiom: fc.constantFrom('true', 'false', 'throw'), value })],
    [varying * 2, node('write', { idiom: keyOf(WRITES) })],
  ];

  let body = fc.array(weighted(...simpleSteps(prompt)), { minLength: 1, maxLength: 2 });
  for (let level = 0; level < depth; level++) {
    const otherwise = weighted([1, fc.constant([])], [1, body]);
    const single = weighted(
      [3, prompt],
      [6, node('call', { idiom: keyOf(CALLS), value, body })],
      [2, node('select', { idiom: keyOf(SELECTIONS), value, body, otherwise })],
    );
    const idiom = fc.constantFrom('all', 'allSettled', 'race', 'any');
    const work = weighted([10, single], [1, node('combine', { idiom, work: single, other: single })]);
    const step = weighted(
      ...simpleSteps(work),
      [2, node('test-result', { idiom: awaited, work, body, otherwise })],
      [5, node('if', { value, body, otherwise })],
      [2, node('try', { idiom: fc.constantFrom('catch', 'finally'), body, otherwise: body })],
      [1, node('loop', { idiom: keyOf(LOOPS), body })],
    );
    body = fc.array(step, { minLength: 1, maxLength: 2 });
  }
  return body as fc.Arbitrary<Step[]>;
}

/** The nodes in a part of a program, at any depth. */
export const nodesOf = (part: unknown): (Step | Work | Value)[] =>
  typeof part === 'object' && part
    ? [...('kind' in part ? [part as Step] : []), ...Object.values(part).flatMap(nodesOf)]
    : [];

export interface Program {
  /** The body of the sample tool. Its twin runs the same functions, with the opposite argument. */
  main: Step[];
  /** The body of a third tool, which has functions of its own and goes through the same helpers. */
  neighbour: Step[];
}

/** Each prompt triples the number of runs. */
const withPrompts = (most: number) => (steps: Step[]) => {
  const prompts = nodesOf(steps).filter(({ kind }) => kind === 'prompt').length;
  return prompts > 0 && prompts <= most;
};

const mains = fc.oneof(blocks(2, 0), blocks(3, 0), blocks(2, 1), blocks(3, 1)).filter(withPrompts(6));
const neighbours = fc.oneof(blocks(1, 0), blocks(1, 1)).filter(withPrompts(2));

/** Gives some steps the idioms that the model uses, since an idiom drawn at random would seldom share a helper. */
function imitating(steps: Step[], model: Step[]) {
  const copy = structuredClone(steps);
  for (const kind of ['prompt', 'call', 'await']) {
    const [own, lent] = [copy, model].map((part) => nodesOf(part).filter((node) => node.kind === kind));
    if (lent.length > 0) for (const [index, node] of own.entries()) node.idiom = lent[index % lent.length].idiom;
  }
  return copy;
}

/** One seed always gives the same program. */
export function programFor(seed: number): Program {
  const [main, other] = [mains, neighbours].map((kind) => fc.sample(kind, { seed, numRuns: 1, unbiased: true })[0]);
  return { main, neighbour: imitating(other, main) };
}
