import { describe, expect, test } from 'vitest';
import { summariseRoute } from '../../src/summary/summarise-route.ts';
import {
  at,
  attempt,
  call,
  dispatch,
  effect,
  exit,
  flow,
  lines,
  prompt,
  summarise,
  toolFlows,
  when,
  worded,
} from './flows.ts';

describe('an effect', () => {
  test('is described in full', () => {
    const pick = effect(20, 'ui', 'window.showQuickPick', {
      label: 'Which?',
      widget: 'quick pick',
      closesOnCancel: true,
    });
    const command = effect(3, 'command', 'sample.choose', { flow: 'choose', provider: 'mapped' });
    const { effects } = summarise([when('input.ask', [command], [], 'input')], { choose: [pick] });
    expect(effects.map(({ target }) => target)).toEqual(['sample.choose', 'window.showQuickPick']);
    expect(effects[1]).toEqual({
      id: 'acme.sample/src/extension.ts#choose/ui:window.showQuickPick',
      kind: 'ui',
      target: 'window.showQuickPick',
      label: 'Which?',
      widget: 'quick pick',
      wait: 'blocks',
      location: at(20),
      symbol: 'choose',
      extension: 'acme.sample',
      path: [at(1), at(3), at(20)],
      pathSymbols: ['Sample', 'Sample.invoke', 'choose'],
      conditions: [{ text: 'input.ask', holds: true, about: 'input', at: at(1), depth: 1, trigger: 1, always: true }],
      stage: 'invoke',
      through: ['sample.choose'],
      certain: true,
      afterPrompt: false,
      closesOnCancel: true,
    });
  });

  test('takes its strongest wait, and the most direct path with that wait', () => {
    const steps = [call(2, 'ask', { wait: 'detached' }), when('a', [call(3, 'far')], [call(4, 'near')])];
    const { effects } = summarise(steps, { far: [call(10, 'near')], near: [call(20, 'ask')], ask: [prompt(30)] });
    expect(effects.map(({ wait, path }) => [wait, lines(path)])).toEqual([['blocks', [1, 4, 20, 30]]]);
  });

  test('stands at each caller of a wrapper', () => {
    const wrappers = { outer: [call(10, 'inner', { forwards: true })], inner: [prompt(20, { forwards: true })] };
    const { effects } = summarise([call(2, 'outer'), call(3, 'inner', { wait: 'detached' })], wrappers);
    expect(effects.map(({ location, wait, path }) => [location.line, wait, lines(path)])).toEqual([
      [2, 'blocks', [1, 2, 10, 20]],
      [3, 'detached', [1, 3, 20]],
    ]);
  });

  test("stays in invoke when the tool's input supplies what is shown", () => {
    expect(summarise([prompt(2, { forwards: true })]).effects.map(({ location }) => location.line)).toEqual([2]);
  });

  test('of prepareInvocation says so', () => {
    const flows = {
      root: flow('Sample', [call(1, 'prepare'), call(5, 'invoke')], { tool: 'sample' }),
      prepare: flow('Sample.prepareInvocation', [prompt(2)]),
      invoke: flow('Sample.invoke', [prompt(6)]),
    };
    expect(summariseRoute(flows, 'root').effects.map(({ stage }) => stage)).toEqual(['prepare', 'invoke']);
  });

  test('is certain unless only some implementations reach it', () => {
    const steps = [dispatch({ Local: [call(2, 'shared'), prompt(10)], Remote: [call(2, 'shared')] })];
    const { effects } = summarise(steps, { shared: [prompt(20)] });
    expect(effects.map(({ location, certain }) => [location.line, certain])).toEqual([
      [20, true],
      [10, false],
    ]);
  });

  test('comes after a prompt only if every path passes one', () => {
    const steps = [when('a', [prompt(2)]), prompt(3, { wait: 'detached' }), call(4, 'ask'), call(5, 'later')];
    const { effects } = summarise(steps, { ask: [prompt(10)], later: [prompt(20)] });
    expect(effects.filter(({ afterPrompt }) => afterPrompt).map(({ location }) => location.line)).toEqual([20]);
  });
});

describe('ids', () => {
  const ids = (summary) => summary.effects.map(({ id }) => id.replace(/.*#/, ''));

  test('do not change when lines move', () => {
    const expected = ['Sample.invoke/ui:window.showInputBox', 'Sample.invoke/ui:window.showInputBox~2'];
    expect(ids(summarise([prompt(8), prompt(9)]))).toEqual(expected);
    expect(ids(summarise([prompt(9), prompt(100)]))).toEqual(expected);
  });

  test('are the same in a route that reaches only the later of two equals', () => {
    const flows = {
      ...toolFlows([prompt(2), prompt(3)]),
      other: flow('Sample', [call(1, 'second')], { tool: 'sample' }),
      second: flow('Sample.invoke', [prompt(3)]),
    };
    expect(ids(summariseRoute(flows, 'other'))).toEqual(ids(summariseRoute(flows, 'root')).slice(1));
  });
});

describe('the conditions of an effect that is no wait', () => {
  const prompt = (line) => effect(line, 'ui', 'window.showInputBox', { wait: 'detached' });
  const conditionsOf = (...parts) => worded(summarise(...parts).effects.at(-1).conditions);

  test('include an early return, in the caller as well', () => {
    const steps = [when('cached', [exit('return')]), call(2, 'ask')];
    expect(conditionsOf(steps, { ask: [when('empty', [prompt(10)])] })).toEqual(['not cached', 'empty']);
  });

  test('leave out a return that only some paths of an arm take', () => {
    expect(conditionsOf([when('a', [when('b', [exit('return')])]), prompt(2)])).toEqual([]);
  });

  test('are those that all paths share', () => {
    const steps = [when('a', [when('b', [call(2, 'ask')]), when('c', [call(3, 'ask')])])];
    expect(conditionsOf(steps, { ask: [prompt(10)] })).toEqual(['a']);
  });

  test('name a handler', () => {
    expect(conditionsOf([attempt([], [prompt(2)])])).toEqual(['catch']);
  });

  test('do not say that the call was not cancelled', () => {
    expect(
      conditionsOf([when('token.isCancellationRequested', [exit('throw')], [], 'cancellation'), prompt(2)]),
    ).toEqual([]);
  });

  test('leave out routine checks where there are better ones', () => {
    const steps = [
      when('!folder', [exit('throw')]),
      when('cached', [exit('return')]),
      when('provider', [when('a.b', [when('empty', [prompt(2)])])]),
    ];
    expect(conditionsOf(steps)).toEqual(['not cached', 'a.b', 'empty']);
  });

  test('are at most five: the inputs, the settings and the nearest', () => {
    const checks = ['a', 'b', 'c', 'd', 'e'].map((text) => when(text, [exit('return')]));
    const steps = [
      when('input.path', [exit('return')], [], 'input'),
      when('fast', checks.concat(prompt(2)), [], 'setting'),
    ];
    expect(conditionsOf(steps)).toEqual(['not input.path', 'fast', 'not c', 'not d', 'not e']);
  });
});
