import { expect, test } from 'vitest';
import { codeDefaults } from '../../src/summary/code-defaults.ts';
import { summariseRoute } from '../../src/summary/summarise-route.ts';
import { at, call, effect, exit, flow, note, prompt, summarise, toolFlows, when, worded } from './flows.ts';

const withNestedTool = () => ({
  ...toolFlows([
    note(2, 'reads-input', 'name'),
    note(2, 'defaults-input', 'name', "'dev'"),
    effect(3, 'tool', 'inner', { flow: 'inner' }),
  ]),
  inner: flow(
    'Inner',
    [{ kind: 'approval', at: at(10), tool: 'inner', asks: 'always', titles: ['Go on?'] }, call(11, 'work')],
    { tool: 'inner' },
  ),
  work: flow('Inner.invoke', [note(12, 'reads-input', 'size'), note(12, 'defaults-input', 'size', '1'), prompt(13)], {
    extension: 'acme.other',
  }),
});

test("a nested tool's approval and effects are on the route, and its inputs are not", () => {
  const { approvals, extensions, inputsRead } = summariseRoute(withNestedTool(), 'root');
  expect({ approvals, extensions, inputsRead }).toEqual({
    approvals: [{ tool: 'inner', asks: 'always', titles: ['Go on?'], at: at(10), modal: true }],
    extensions: ['acme.sample', 'acme.other'],
    inputsRead: [{ name: 'name', at: at(2) }],
  });
});

test("defaults are the tool's own, each once", () => {
  expect(codeDefaults(withNestedTool(), ['root', 'root'])).toEqual([{ input: 'name', value: "'dev'", at: at(2) }]);
});

test('outcomes that one helper builds keep their own conditions', () => {
  const [found, missing] = ['Found', 'Missing'].map((text) => ({ kind: 'result', text, at: at(10) }));
  const unseen = { kind: 'error', text: 'Caught on the way', at: at(20) };
  const make = (outcome) => [{ kind: 'outcome', outcome }];
  const steps = [...make(unseen), when('exists', [call(2, 'found'), exit('return')]), call(3, 'missing')];
  const { outcomes } = summarise(steps, { found: make(found), missing: make(missing) }, [found, missing]);
  expect(outcomes.map(({ text, conditions }) => [text, worded(conditions)])).toEqual([
    ['Found', ['exists']],
    ['Missing', ['not exists']],
  ]);
});

test('an assumption is listed once', () => {
  const assumes = [note(10, 'assumes', 'An id is not empty.')];
  expect(summarise([call(2, 'a'), call(3, 'b')], { a: assumes, b: assumes }).assumptions).toEqual([
    { text: 'An id is not empty.', at: at(10) },
  ]);
});

const raced = { abandonedOnCancel: true, passesToken: true };

test.each([
  ['is handed to a function that does nothing with it', [call(2, 'ask', { passesToken: true })], 'ignored'],
  ['is tested', [when('token.isCancellationRequested', [exit('throw')], [], 'cancellation')], 'observed'],
  ['is given to an API', [note(2, 'uses-token', 'workspace.findFiles')], 'observed'],
  ['closes the prompt', [call(2, 'closable', raced)], 'observed'],
  ['is raced against a prompt that stays open', [call(2, 'deep', raced)], 'ends-wait'],
])('a token that %s', (_, steps, cancellation) => {
  const functions = { ask: [prompt(10)], deep: [call(20, 'ask')], closable: [prompt(30, { closesOnCancel: true })] };
  expect(summarise(steps, functions).cancellation).toBe(cancellation);
});
