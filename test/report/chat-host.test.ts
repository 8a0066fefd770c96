import { expect, test } from 'vitest';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { autoApproval, visibilityWords } from '../../src/report/facts.ts';
import { toolEntry, writeExtension } from '../support/extension.ts';

const mapOf = (manifest: object, activate = '') =>
  buildMap([
    writeExtension({
      manifest,
      files: { 'src/extension.ts': `import * as vscode from 'vscode'; export function activate() { ${activate} }` },
    }),
  ]);

const REFERENCED = { canBeReferencedInPrompt: true, toolReferenceName: 'make' };
const RENAMED = { ...REFERENCED, legacyToolReferenceFullNames: ['old'] };
const DROPPED = 'No: VS Code drops the entry, as';
const NOT_OFFERED = 'Not in agent mode, which offers only tools that have canBeReferencedInPrompt or are in a tool set';

test.each([
  [REFERENCED, [], 'Yes'],
  [{}, [], NOT_OFFERED],
  [{ toolReferenceName: 'member' }, [], NOT_OFFERED],
  [{ toolReferenceName: 'member' }, ['contribLanguageModelToolSets'], 'Yes'],
  [{ when: 'false' }, [], 'No, but any extension can call it'],
  [{ displayName: '', modelDescription: '' }, [], `${DROPPED} it has no displayName and no modelDescription`],
  [{ name: 'two words' }, [], `${DROPPED} its name has more than letters, digits, underscores and hyphens`],
  [{ canBeReferencedInPrompt: true }, [], `${DROPPED} it has canBeReferencedInPrompt and no toolReferenceName`],
  [
    { name: 'vscode_make' },
    [],
    `${DROPPED} a name that starts with vscode_ needs the API proposal chatParticipantPrivate`,
  ],
  [RENAMED, [], `${DROPPED} legacyToolReferenceFullNames needs the API proposal chatParticipantPrivate`],
  [RENAMED, ['chatParticipantPrivate@9'], 'Yes'],
])('whether the model sees a tool with %j, given the proposals %j', async (fields, enabledApiProposals, words) => {
  const contributes = {
    languageModelTools: [toolEntry('make', fields)],
    languageModelToolSets: [{ name: 'all', tools: ['member'] }],
  };
  expect((await mapOf({ contributes, enabledApiProposals })).tools.map(visibilityWords)).toEqual([words]);
});

const MODAL =
  'Skips 1 approval. Allow all and Autopilot do not skip the approval of inner: a call with no toolInvocationToken asks in a modal dialog. Nothing else asks.';

test.each([
  ['options', 'Skips the 2 approvals. Nothing else asks.'],
  ['{ ...options, input: {} }', 'Skips the 2 approvals. Nothing else asks.'],
  ['{ input: {} }', MODAL],
  ['{ input: {}, toolInvocationToken: undefined }', MODAL],
])('what auto-approval does to a nested call with %s', async (options, words) => {
  const asks = "prepareInvocation: () => ({ confirmationMessages: { title: 'Go on?', message: '' } })";
  const { tools } = await mapOf(
    { contributes: { languageModelTools: [toolEntry('outer'), toolEntry('inner')] } },
    `vscode.lm.registerTool('outer', { ${asks}, invoke: (options) => vscode.lm.invokeTool('inner', ${options}) });
     vscode.lm.registerTool('inner', { ${asks}, invoke: () => new vscode.LanguageModelToolResult([]) });`,
  );
  expect(tools.map(({ routes }) => autoApproval(routes[0]))).toEqual([words, 'Skips the approval. Nothing else asks.']);
});
