import { expect, test } from 'vitest';
import { toolEntry } from '../../support/extension.ts';
import { TOOL } from '../../support/sample.ts';
import { traceFixture } from '../support/routes.ts';

test.each([
  ['options', true],
  ['{ input: {}, toolInvocationToken: options.toolInvocationToken }', true],
  ['{ input: {}, toolInvocationToken: undefined }', false],
])('a nested call with %s and no cancellation token: Stop closes its prompt is %s', async (given, closes) => {
  const { route } = await traceFixture({
    tools: ['inner'],
    activate: `lm.registerTool('inner', { invoke: (_, stop) => window.showInputBox({}, stop) as any });`,
    invoke: `await lm.invokeTool('inner', ${given});`,
  });
  expect(route.effects.filter(({ kind }) => kind === 'ui').map(({ closesOnCancel }) => closesOnCancel)).toEqual([
    closes,
  ]);
});

test.each([
  [{}, 'never-waits'],
  [{ format: 'uri' }, 'can-wait'],
  [{ markdownDescription: 'A name.' }, 'can-wait'],
])('a required choice with %j is taken as checked only if Ajv compiles the schema: %s', async (more, verdict) => {
  const inputSchema = {
    type: 'object',
    required: ['name'],
    properties: { name: { type: 'string', enum: ['a'], ...more } },
  };
  const { route } = await traceFixture({
    manifest: { contributes: { languageModelTools: [toolEntry(TOOL, { inputSchema })] } },
    invoke: `if (options.input.name !== 'a') await window.showInputBox();`,
  });
  expect(route.verdict).toBe(verdict);
});

const REFUSED = "Extension 'acme.sample' CANNOT use API proposal: chatParticipantPrivate.";

test.each([
  [`pastTenseMessage: 'Did it'`, [], [REFUSED]],
  [`presentation: 'hidden'`, [], [REFUSED]],
  [`presentation: 'hidden'`, ['chatParticipantPrivate@3'], []],
  [`invocationMessage: 'Doing it', presentation: undefined`, [], []],
])('a call prepared with %s, under the proposals %j', async (fields, enabledApiProposals, errors) => {
  const { route } = await traceFixture({
    manifest: { enabledApiProposals },
    prepare: `return { ${fields} };`,
    invoke: '',
  });
  expect(route.outcomes.filter(({ kind }) => kind === 'error').map(({ text }) => text)).toEqual(errors);
});
