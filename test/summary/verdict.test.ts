import { expect, test } from 'vitest';
import { attempt, call, effect, exit, loop, prompt, summarise, unresolved, when } from './flows.ts';

const functions = { ask: [prompt(50)], fail: [exit('throw')] };

test.each([
  ['nothing happens', [], 'never-waits'],
  ['a prompt is awaited', [prompt(2)], 'waits'],
  ['a helper that prompts is awaited', [call(2, 'ask')], 'waits'],
  ['that helper is not awaited', [call(2, 'ask', { wait: 'detached' })], 'never-waits'],
  ['a timer ends the wait', [call(2, 'ask', { wait: 'bounded' })], 'never-waits'],
  ['one arm prompts', [when('a', [prompt(2)])], 'can-wait'],
  ['both arms prompt', [when('a', [prompt(2)], [call(3, 'ask')])], 'waits'],
  ['a return comes first', [when('a', [exit('return')]), prompt(2)], 'can-wait'],
  ['a throw comes first', [when('a', [exit('throw')]), prompt(2)], 'waits'],
  ['the prompt is in a loop', [loop([prompt(2)])], 'can-wait'],
  ['a handler takes over before the prompt', [attempt([effect(2, 'process', 'spawn'), prompt(3)], [])], 'can-wait'],
  ['a handler takes over after the prompt', [attempt([prompt(2), effect(3, 'process', 'spawn')], [])], 'waits'],
  ['only a handler prompts', [attempt([effect(2, 'process', 'spawn')], [prompt(3)])], 'can-wait'],
  ['every path throws, and one prompts first', [when('a', [prompt(2)]), exit('throw')], 'can-wait'],
  ['a prompt stands in a finally', [exit('return'), prompt(2)], 'can-wait'],
  ['an unresolved call is awaited', [unresolved(2)], 'not-known'],
  ['an unresolved call is dropped', [unresolved(2, { wait: 'detached' })], 'never-waits'],
  ['the trace was cut, even in the background', [unresolved(2, { wait: 'detached', reason: 'cut' })], 'not-known'],
  ['a prompt stands beside an unresolved call', [unresolved(2), when('a', [prompt(3)])], 'can-wait'],
])('where %s', (_, steps, verdict) => {
  expect(summarise(steps, functions).verdict).toBe(verdict);
});
