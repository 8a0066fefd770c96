import { ts } from 'ts-morph';
import { expect, test } from 'vitest';
import { libraryFile, VSCODE_TYPES } from '../../../src/source/code/library.ts';
import { WINDOW_SURFACE } from '../../../src/trace/vscode/surface.ts';
import { traceFixture } from '../support/routes.ts';

function membersOfWindow() {
  const inside = (parent, name: string) =>
    parent.statements.find((node) => ts.isModuleDeclaration(node) && node.name.text === name).body;
  const { statements } = inside(inside(libraryFile(VSCODE_TYPES), 'vscode'), 'window');
  const declarations = statements.flatMap((node) => node.declarationList?.declarations ?? node);
  return [...new Set(declarations.map(({ name }) => name.text))];
}

test('every member of window in @types/vscode is classified, and nothing else is', () => {
  expect(Object.keys(WINDOW_SURFACE).sort()).toEqual(membersOfWindow().sort());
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
  const others = membersOfWindow().filter((name) => !(name in PROMPTS));
  const use = (name) => (/^(on|show|create|set|with|register)[A-Z]/.test(name) ? `${name}(() => {}, () => {})` : name);
  const { route } = await traceFixture({ invoke: others.map((name) => `await window.${use(name)};`).join('\n') });
  expect([route.verdict, route.unresolved]).toEqual(['never-waits', []]);
});
