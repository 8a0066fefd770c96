import { expect, test } from 'vitest';
import { explainWaits } from '../../src/compare/why/explain-waits.ts';
import { toolflow } from '../support/cli.ts';
import { exampleMap } from '../support/example.ts';
import { inStock, savedShop, shopMap } from './shop.ts';

test('the command prints each prompt with its conditions and its path', async () => {
  const { code, stdout, stderr } = await toolflow(['why', await savedShop(), '#buy']);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatchInlineSnapshot(`
    "In state guided, order waits on a person, at 2 prompts.
      Fix askForOrder at src/tools.ts:9: closes 2 prompts
    In state plain, order never waits on a person.

    In state guided:

      1. Quick pick “Which size?”
        At src/wizard.ts:4
        Opens on no particular condition.
        Cancelling the call leaves it open.
        Path:
          src/tools.ts:8  OrderTool
          src/tools.ts:9  OrderTool.invoke
          src/wizard.ts:4  askForOrder

      2. Input box “Which address?”
        At src/wizard.ts:6
        Opens after 1.
        Cancelling the call leaves it open.
        Conditions:
          src/wizard.ts:5  the user answers
        Path:
          src/tools.ts:8  OrderTool
          src/tools.ts:9  OrderTool.invoke
          src/wizard.ts:6  askForOrder
    "
  `);
});

test('a path through a nested tool and another extension names each checkout', async () => {
  expect(explainWaits(await exampleMap(), 'prepare_database', { state: 'containers' })).toMatchInlineSnapshot(`
    "In state containers, prepare_database can wait on a person, at 3 prompts.
      Fix containers.createDatabase at src/tools/create.ts:24 (example.databases): closes 2 prompts
      Then databases.choose at src/tools/prepare.ts:16 (example.databases): closes 1 prompt

      1. Quick pick “Which database server?”
        At src/wizard.ts:23 (example.containers)
        Opens when \`!quick || hasComposeFile()\`, and \`!current\`.
        Cancelling the call leaves it open.
        Conditions:
          src/databases.ts:21 (example.containers)  \`!quick || hasComposeFile()\`
          src/tools/prepare.ts:11 (example.databases)  \`!current\`
        Path:
          src/tools/prepare.ts:9 (example.databases)  PrepareDatabaseTool
          src/tools/prepare.ts:13  PrepareDatabaseTool.invoke
          src/tools/create.ts:21  CreateDatabaseTool
          src/tools/create.ts:24  CreateDatabaseTool.invoke
          src/databases.ts:21 (example.containers)  createDatabase
          src/wizard.ts:35  askForServer
          src/wizard.ts:23  askForImage
          src/wizard.ts:15  pick
          src/wizard.ts:18  pick

      2. Input box “Which port?”
        At src/wizard.ts:28 (example.containers)
        Opens after 1, when \`draft.image\`.
        Cancelling the call leaves it open.
        Conditions:
          src/wizard.ts:24 (example.containers)  \`draft.image\`
          src/tools/prepare.ts:11 (example.databases)  \`!current\`
          src/databases.ts:21 (example.containers)  \`!quick || hasComposeFile()\`
        Path:
          src/tools/prepare.ts:9 (example.databases)  PrepareDatabaseTool
          src/tools/prepare.ts:13  PrepareDatabaseTool.invoke
          src/tools/create.ts:21  CreateDatabaseTool
          src/tools/create.ts:24  CreateDatabaseTool.invoke
          src/databases.ts:21 (example.containers)  createDatabase
          src/wizard.ts:35  askForServer
          src/wizard.ts:28  askForPort

      3. Quick pick “Choose a database”
        At src/choose.ts:6 (example.databases)
        Opens when \`create_database\` fails.
        Cancelling the call leaves it open.
        Conditions:
          src/tools/prepare.ts:14 (example.databases)  \`create_database\` fails
          src/tools/prepare.ts:11 (example.databases)  \`!current\`
        Path:
          src/tools/prepare.ts:9 (example.databases)  PrepareDatabaseTool
          src/tools/prepare.ts:16  PrepareDatabaseTool.invoke
          src/extension.ts:12  activate
          src/choose.ts:6  chooseDatabase

      The Chat host asks first, unless the call is auto-approved:
        src/tools/create.ts:17 (example.databases)  create_database, always
    "
  `);
});

test('what is unresolved is shown, and never called quiet', async () => {
  const map = await shopMap([
    inStock("void vscode.window.showInputBox();\nawait vscode.commands.executeCommand('other.sync');"),
  ]);
  expect(explainWaits(map, 'stock')).toMatchInlineSnapshot(`
    "In states guided and plain, stock may or may not wait: not all that it awaits was resolved.

      Not resolved: A command that no mapped extension registers (other.sync)
        At src/tools.ts:17
        Path:
          src/tools.ts:15  StockTool
          src/tools.ts:17  StockTool.invoke

      Shown, but not awaited:
        src/tools.ts:16  Input box
    "
  `);
});

test('a mistyped tool or state gets the nearest names', async () => {
  const map = await shopMap();
  expect(() => explainWaits(map, 'stokc')).toThrow('The map has no tool "stokc". Nearest: stock, order.');
  expect(() => explainWaits(map, 'stock', { state: 'plane' })).toThrow(
    'The map has no state "plane". Nearest: plain, guided.',
  );
});

test('parts of a name find it, before names of a like length', async () => {
  const map = await exampleMap();
  expect(() => explainWaits(map, 'prep_data')).toThrow('Nearest: prepare_database, ');
  expect(() => explainWaits(map, 'migration run')).toThrow('Nearest: run_migration, ');
});

test('a long answer keeps to 150 lines, with the places to fix first, unless all is asked for', async () => {
  const questions = Array.from(
    { length: 90 },
    (_, index) => `await vscode.window.showInputBox({ prompt: 'Q${index}' });`,
  );
  const map = await shopMap([inStock(questions.join('\n'))]);
  const lines = explainWaits(map, 'stock').trimEnd().split('\n');
  expect(lines.length).toBeLessThanOrEqual(150);
  expect([...lines.slice(0, 2), ...lines.slice(6, 11), ...lines.slice(-3)]).toMatchInlineSnapshot(`
    [
      "In states guided and plain, stock waits on a person, at 90 prompts.",
      "  Fix window.showInputBox at src/tools.ts:16: closes 1 prompt",
      "  Still open: Input box “Q5”, Input box “Q6”, Input box “Q7” and 82 more",
      "  1. Input box “Q0”  src/tools.ts:16",
      "    Opens on no particular condition.",
      "  2. Input box “Q1”  src/tools.ts:17",
      "    Opens after 1.",
      "  And 21 more.",
      "",
      "Add --all for every path and condition.",
    ]
  `);
  expect(explainWaits(map, 'stock', { all: true }).match(/Path:/g)).toHaveLength(90);
});
