import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/model/package-root.ts';
import { ruleSummaries } from '../../src/rules/find-gaps.ts';
import { exampleMap } from '../support/example.ts';
import { findingsOf } from './gaps.ts';

test('every rule has a page, and every page a rule', () => {
  const pages = readdirSync(packagePath('docs/rules')).filter((file) => file !== 'README.md');
  expect(pages.sort()).toEqual(ruleSummaries.map(({ name }) => `${name}.md`).sort());
});

test('ids survive moved lines and new wording, and tell equals apart', async () => {
  const ids = async (before, wording) => {
    const ask = `await vscode.window.showInputBox({ prompt: '${wording}' });`;
    const findings = await findingsOf({ invoke: `${before} if (fs.existsSync('a')) ${ask}\n else ${ask}` });
    return findings.map(({ id }) => id);
  };
  const first = await ids('', 'Which?');
  expect(new Set(first).size).toBe(2);
  expect(await ids('\n\n\n', 'Which one?')).toEqual(first);
});

test("the example's gaps, worst first", async () => {
  const { findings } = await exampleMap();
  const derived = findings.filter(({ origin }) => origin === 'derived');
  expect(derived.map(({ severity, rule, title }) => `${severity} ${rule}: ${title}`)).toMatchInlineSnapshot(`
    [
      "high blocks-on-ui: The call waits on a modal message “Replace the existing database file?”",
      "high blocks-on-ui: The call waits on a quick pick “Which database server?” (2 prompts in all)",
      "high blocks-on-ui: The call waits on a quick pick “Choose a database”",
      "high ignored-exit-code: A process that fails in \`sqlite\` counts as a success",
      "high failure-as-cancellation: create_database reports a cancellation when \`!database\`",
      "high swallowed-error: A failure in \`seed\` never reaches the agent",
      "high unused-input: create_database ignores its input seedFile in the state files",
      "medium cancellation-not-forwarded: Cancelling create_database does not stop the work (containers)",
      "medium cancellation-not-forwarded: Cancelling create_database does not stop the work (files)",
      "low failure-as-result: An error in run_migration comes back as an ordinary result",
      "low cancellation-not-forwarded: run_migration ignores cancellation",
    ]
  `);
});
