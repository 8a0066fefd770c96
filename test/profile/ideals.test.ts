import { describe, expect, test } from 'vitest';
import { idealFlows } from '../../src/profile/ideals.ts';
import { loadProfile } from '../../src/profile/load.ts';
import { mistakesIn, writeProfile } from './support.ts';

/** The steps stand on line 2, and the parts on line 3. */
const profileWith = (steps: string, { parts = '', flow = '', used = 'later, now' } = {}) => `\
ideals: { make: { ${flow} told: T, happened: H, steps: [${steps}] } }
parts: { ${parts} }
extensions: { front: { id: acme.front }, back: { id: acme.back } }
arrangements:
  later: { phase: target, states: [default], cast: { worker: back }, owners: { intent: agent, creation: back } }
  now: { phase: transition, states: [default], cast: { worker: front }, owners: { intent: agent, creation: front } }
  again: { phase: target, states: [default], owners: {} }
scenarios:
  s: { title: S, story: S, tool: t, ideal: { make: [${used}] } }`;

const faults = (...args: Parameters<typeof profileWith>) =>
  mistakesIn(profileWith(...args)).map((line) => line.replace(/^p\.yaml:(\d+):\d+:/, '$1'));

const PROMPT = '{ prompt: front -> user, text: Which? }';
const WAITS = '`make` is not interactive, so it must not wait on UI. Remove this step, or set `interactive: true`.';

describe('a flow that is not interactive', () => {
  test.each([
    ['a prompt', PROMPT],
    ['a prompt inside a choice', `{ choice: [{ when: unsure, steps: [${PROMPT}] }] }`],
    ['a question that is written as a request', '{ request: worker -> user, text: Which? }'],
  ])('may not have %s', (_name, steps) => {
    expect(faults(steps)).toEqual([`2 ${WAITS}`]);
  });

  test('may not have a prompt in a part that it uses', () => {
    expect(faults('{ use: ask }', { parts: `ask: [${PROMPT}]` })).toEqual([`3 ${WAITS}`]);
  });

  test('may not pass a prompt off as an approval', () => {
    expect(faults('{ approval: front -> user, text: Sure? }')).toEqual([
      '2 Only `host` asks for approval. UI of an extension is a `prompt`.',
    ]);
  });

  test("may have the host's approval, and a question in the chat", () => {
    expect(faults('{ approval: host -> user, text: Sure? }, { request: agent -> user, text: Which? }')).toEqual([]);
  });
});

test('an interactive flow may have a prompt', () => {
  expect(faults(PROMPT, { flow: 'interactive: true,' })).toEqual([]);
});

describe('a stage', () => {
  test('has an owner in each arrangement', () => {
    expect(faults('{ action: front, text: Check, stage: validation }')).toEqual([
      '2 The stage `validation` has no owner in the arrangement `later`. Add it to its `owners`.',
      '2 The stage `validation` has no owner in the arrangement `now`. Add it to its `owners`.',
    ]);
  });

  test('is carried out by its owner', () => {
    expect(faults('{ action: front, text: Make, stage: creation }')).toEqual([
      '2 In the arrangement `later`, `creation` belongs to `back`, who takes no part in this step.',
    ]);
  });
});

const ACTION = '{ action: front, text: Work }';

test.each([
  ['an unknown role', '{ action: nobody, text: Work }', {}, /^2 There is no role `nobody`/],
  ['a step of two kinds', '{ action: front, reply: front -> agent, text: Work }', {}, /^2 A step has exactly one of/],
  ['a step without text', '{ action: front }', {}, /^2 This step needs a `text`/],
  ['an unknown part', '{ use: gone }', {}, /^2 There is no part `gone`/],
  [
    'a part that uses itself',
    '{ use: a }',
    { parts: 'a: [{ use: b }], b: [{ use: a }]' },
    /^3 The part `a` uses itself/,
  ],
  ['more than fits on a screen', Array(41).fill(ACTION).join(), {}, /^2 A flow has at most 40 messages/],
  ['an unknown arrangement', ACTION, { used: 'soon' }, /^10 There is no arrangement `soon`/],
  [
    'two flows for one phase and state',
    ACTION,
    { used: 'later, again' },
    /^10 This scenario already has an ideal flow/,
  ],
])('%s is refused', (_name, steps, options, message) => {
  expect(faults(steps, options)).toEqual([expect.stringMatching(message)]);
});

test('one flow is cast once for each arrangement, the transition first, with no handover to oneself', () => {
  const steps = '{ request: front -> worker, text: Hand over }, { use: work }';
  const parts = 'work: [{ action: worker -> process, text: Make, stage: creation }]';
  const { content } = loadProfile(writeProfile(profileWith(steps, { parts })));
  const common = { states: ['default'], interactive: false, told: 'T', happened: 'H' };
  const make = { kind: 'action', to: 'process', text: 'Make', stage: 'creation' };
  expect(idealFlows(content, content.scenarios.s)).toEqual([
    {
      ...common,
      phase: 'transition',
      owners: { intent: 'agent', creation: 'acme.front' },
      steps: [{ ...make, from: 'acme.front' }],
    },
    {
      ...common,
      phase: 'target',
      owners: { intent: 'agent', creation: 'acme.back' },
      steps: [
        { kind: 'request', from: 'acme.front', to: 'acme.back', text: 'Hand over' },
        { ...make, from: 'acme.back' },
      ],
    },
  ]);
});
