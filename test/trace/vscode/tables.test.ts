import { expect, test } from 'vitest';
import { declarations } from '../../../src/trace/vscode/declarations.ts';
import { BUILT_IN_COMMANDS } from '../../../src/trace/vscode/tables/commands.ts';
import { EVENTS } from '../../../src/trace/vscode/tables/events.ts';
import { NOT_WAITED_FOR, PROVIDERS } from '../../../src/trace/vscode/tables/providers.ts';
import { PROPOSED_SURFACE, SURFACE } from '../../../src/trace/vscode/tables/surface.ts';
import { traceFixture } from '../support/routes.ts';

const declared = [...declarations()].map(([member, facts]) => ({ member, owner: member.split('.')[0], ...facts }));
const membersOfWindow = () => declared.filter(({ owner }) => owner === 'window');

/** Types that an extension implements, and that another part of the tracer calls or that has two declarations. */
const IMPLEMENTED = ['LanguageModelTool', 'CustomReadonlyEditorProvider', 'CustomTextEditorProvider'];
const supplied = new Set([...Object.keys(PROVIDERS), ...NOT_WAITED_FOR, ...IMPLEMENTED]);

test('every asynchronous member in @types/vscode has a row, or belongs to a type that extensions implement', () => {
  const open = declared.filter(({ member, owner, isAsync }) => isAsync && !(member in SURFACE) && !supplied.has(owner));
  expect(open.map(({ member }) => member)).toEqual([]);
  expect(declared.filter(({ isAsync }) => isAsync).length).toBeGreaterThan(150);
});

test('every event in @types/vscode has a cause, unless it is of a picker or a token, or extensions fire it', () => {
  const modelled = ['QuickInput', 'QuickPick', 'InputBox', 'CancellationToken', 'EventEmitter'];
  const fired = ['Pseudoterminal', 'DebugAdapter', ...supplied].filter((owner) => owner !== 'NotebookController');
  const events = declared.filter(
    ({ owner, kind, member }) => kind === 'event' && (member in EVENTS || ![...modelled, ...fired].includes(owner)),
  );
  expect(Object.keys(EVENTS).sort()).toEqual(events.map(({ member }) => member).sort());
});

test('the tables name only what is declared, and proposals only what is not', () => {
  const calls = Object.values({ ...SURFACE, ...BUILT_IN_COMMANDS }).flatMap((row) => row.calls ?? []);
  const editors = ['CustomReadonlyEditorProvider', 'CustomTextEditorProvider'];
  const methods = calls.flatMap(({ provider, methods }) =>
    methods.map((name) =>
      (provider === 'CustomEditorProvider' ? editors : [provider]).map((type) => `${type}.${name}`),
    ),
  );
  const named = [...Object.keys(SURFACE), ...Object.values(PROVIDERS).map(({ registers }) => registers)];
  const isDeclared = (member) => declarations().has(member);
  expect([...named.map((one) => [one]), ...methods].filter((members) => !members.some(isDeclared))).toEqual([]);
  expect(NOT_WAITED_FOR.filter((type) => !declared.some(({ owner }) => owner === type))).toEqual([]);
  expect(Object.keys(PROPOSED_SURFACE).filter(isDeclared)).toEqual([]);
  expect(new Set(calls.map(({ provider }) => provider))).toEqual(new Set(Object.keys(PROVIDERS)));
});

const PROMPTS = {
  showQuickPick: "['a']",
  showInputBox: '',
  showOpenDialog: '',
  showSaveDialog: '',
  showWorkspaceFolderPick: '',
  showInformationMessage: "'Done.'",
  showWarningMessage: "'Replace?', { modal: true }, 'Replace'",
  showErrorMessage: "'Failed.', 'Retry'",
};

test.each(Object.entries(PROMPTS))('window.%s waits if it is awaited, and only then', async (name, args) => {
  const { route } = await traceFixture({ invoke: `await window.${name}(${args});\nwindow.${name}(${args});` });
  expect([route.verdict, ...route.effects.map(({ kind, target, wait }) => [kind, target, wait])]).toEqual([
    'waits',
    ['ui', `window.${name}`, 'blocks'],
    ['ui', `window.${name}`, 'detached'],
  ]);
});

test('no other member of window waits on a person, or is unresolved', async () => {
  const others = membersOfWindow().filter(({ member }) => !(member.slice('window.'.length) in PROMPTS));
  const uses = others.map(({ member, kind }) => `await ${member}${kind === 'data' ? '' : '(() => {}, () => {})'};`);
  const { route } = await traceFixture({ invoke: uses.join('\n') });
  expect([route.verdict, route.unresolved]).toEqual(['never-waits', []]);
});
