import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkMap } from '../../src/compare/check/check-map.ts';
import type { ToolMap } from '../../src/model/map.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { toolflow } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';
import {
  type Edit,
  FIRST_STEP,
  inStock,
  MOVED_LINES,
  NEW_PROMPT,
  NO_WIZARD,
  savedShop,
  shopMap,
  TWIN_PROMPT,
  writeShop,
} from './shop.ts';

const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

async function accepted(edits: Edit[] = []) {
  const baseline = join(tempFolder(), 'baseline.json');
  checkMap(await shopMap(edits), { baseline, update: true });
  return baseline;
}

function addReasons(file: string) {
  const baseline = readJson(file);
  baseline.findings[0].reason = 'Guided means asking.';
  baseline.prompts[0].reason = 'Only a person knows.';
  writeFileSync(file, JSON.stringify(baseline));
}

/** The first line of each complaint. */
async function complaints(edits: Edit[], before: Edit[] = []) {
  const { passed, text } = checkMap(await shopMap(edits, 'another-folder'), { baseline: await accepted(before) });
  const lines = text.match(/^\S+:\d+: .*/gm) ?? [];
  expect(passed).toBe(lines.length === 0);
  return lines;
}

describe('passes', () => {
  test.each<[string, Edit[]]>([
    ['after lines are moved', MOVED_LINES],
    ['after a prompt is reworded', [['src/wizard.ts', 'Which size?', 'How large?']]],
    ['after a prompt that nobody awaits is added', [inStock('void vscode.window.showInputBox();')]],
    ['after a wizard loses its first step', [['src/wizard.ts', /const size.*return;/s, '']]],
  ])('%s', async (_, edits) => {
    expect(await complaints(edits)).toEqual([]);
  });

  test('after a fix, and says to lock it in', async () => {
    const baseline = await accepted();
    const { passed, text } = checkMap(await shopMap([NO_WIZARD]), { baseline });
    expect(passed).toBe(true);
    expect(text.replace(baseline, 'FILE')).toMatchInlineSnapshot(`
      "Gone (run with --update, or these can come back unseen):
        blocks-on-ui:acme.shop/src/wizard.ts#askForOrder/window.showQuickPick
        acme.shop/src/wizard.ts#askForOrder/ui:window.showInputBox
        acme.shop/src/wizard.ts#askForOrder/ui:window.showQuickPick
      Newly quiet (run with --update to keep them so):
        order (guided)
      Check passed: nothing is new since FILE (1 finding, 2 prompts, 3 quiet routes)."
    `);
  });
});

describe('fails', () => {
  test('with the file, line and path of a prompt in a read-only tool', async () => {
    const cwd = tempFolder();
    const args = ['--baseline', 'ci/baseline.json'];
    expect(await toolflow(['check', await savedShop(), ...args, '--update'], { cwd })).toMatchObject({ code: 0 });
    const { code, stdout, stderr } = await toolflow(['check', await savedShop([NEW_PROMPT]), ...args], { cwd });
    expect([code, stderr]).toEqual([1, '']);
    expect(stdout).toMatchInlineSnapshot(`
      "src/tools.ts:16: New finding: The call waits on an input box “Which shelf?” [blocks-on-ui, high]
        An input box “Which shelf?” opens, and the call waits until a person answers it. Auto-approval does not skip it, so an unattended agent hangs.
        In: stock (guided, plain)
        Path:
          src/tools.ts:15  StockTool
          src/tools.ts:16  StockTool.invoke

      src/tools.ts:16: No longer quiet: stock waits on a person [no-longer-quiet, high]
        It awaits: Input box “Which shelf?”
        In: stock (guided, plain)
        Path: as above

      Check failed: ci/baseline.json does not accept 2 changes. Fix the code, or accept with --update and give a "reason".
      "
    `);
  });

  test('on a new first step of a known wizard', async () => {
    expect(await complaints([FIRST_STEP])).toMatchInlineSnapshot(`
      [
        "src/wizard.ts:4: New prompt: Open dialog “Which list?” in askForOrder [blocks-on-ui, high]",
      ]
    `);
  });

  test('on the new one of two equal prompts, though it comes first', async () => {
    expect(await complaints([TWIN_PROMPT])).toMatchInlineSnapshot(`
      [
        "src/wizard.ts:6: New prompt: Input box “Which name?” in askForOrder [blocks-on-ui, high]",
      ]
    `);
  });

  test('on a known wizard that a further tool reaches', async () => {
    expect(await complaints([inStock('await askForOrder();')])).toMatchInlineSnapshot(`
      [
        "src/wizard.ts:4: Known finding, reached from more places: The call waits on a quick pick “Which size?” (2 prompts in all) [blocks-on-ui, high]",
        "src/wizard.ts:4: No longer quiet: stock waits on a person [no-longer-quiet, high]",
      ]
    `);
  });

  test('on a known wizard in a further state', async () => {
    expect(await complaints([['src/tools.ts', 'if (isGuided()) ', '']])).toMatchInlineSnapshot(`
      [
        "src/wizard.ts:4: Known finding, reached from more places: The call waits on a quick pick “Which size?” (2 prompts in all) [blocks-on-ui, high]",
        "src/wizard.ts:4: No longer quiet: order waits on a person [no-longer-quiet, high]",
      ]
    `);
  });

  test('on a known prompt that a further tool reaches, in a wizard that it already entered', async () => {
    const skippable: Edit[] = [
      ['src/wizard.ts', 'askForOrder()', 'askForOrder(brief = false)'],
      ['src/wizard.ts', '!size', '!size || brief'],
    ];
    const [before, after] = [true, false].map((brief) => [...skippable, inStock(`await askForOrder(${brief});`)]);
    expect(await complaints(after, before)).toMatchInlineSnapshot(`
      [
        "src/wizard.ts:6: Known prompt, reached from more places: Input box “Which address?” in askForOrder [blocks-on-ui, high]",
      ]
    `);
  });

  test('on a quiet route that now awaits something unknown', async () => {
    expect(await complaints([inStock("await vscode.commands.executeCommand('other.sync');")])).toMatchInlineSnapshot(`
      [
        "src/tools.ts:16: New finding: No mapped extension registers the command other.sync [unknown-command, low]",
        "src/tools.ts:16: No longer quiet: stock may or may not wait: not all that it awaits was resolved [no-longer-quiet, high]",
      ]
    `);
  });

  test('on a map without the states of the baseline', async () => {
    expect(await complaints([NO_WIZARD, ['toolflow.yaml', / {2}plain:.*/, '']])).toMatchInlineSnapshot(`
      [
        "src/tools.ts:7: No longer quiet: order was not traced in a state where it never waited [no-longer-quiet, high]",
        "src/tools.ts:14: No longer quiet: stock was not traced in a state where it never waited [no-longer-quiet, high]",
      ]
    `);
  });
});

describe('the baseline', () => {
  test('is sorted, and the same after lines are moved', async () => {
    const [first, moved] = [await accepted(), await accepted(MOVED_LINES)].map((file) => readFileSync(file, 'utf8'));
    expect(moved).toBe(first);
    expect(first).toMatchInlineSnapshot(`
      "{
        "formatVersion": 1,
        "rules": [
          "approval-outside-chat",
          "blocks-on-ui",
          "cancellation-not-forwarded",
          "dropped-outcome",
          "endless-wait",
          "failure-as-cancellation",
          "failure-as-result",
          "ignored-exit-code",
          "invalid-schema",
          "path-as-uri",
          "promise-as-condition",
          "swallowed-error",
          "unapproved-change",
          "unchecked-timeout",
          "uncontributed-tool",
          "undeclared-input",
          "unknown-command",
          "unknown-tool",
          "unregistered-tool",
          "unused-input"
        ],
        "findings": [
          {
            "id": "blocks-on-ui:acme.shop/src/wizard.ts#askForOrder/window.showQuickPick",
            "label": "The call waits on a quick pick “Which size?”",
            "reach": {"order": ["guided"]}
          }
        ],
        "prompts": [
          {
            "id": "acme.shop/src/wizard.ts#askForOrder/ui:window.showInputBox",
            "label": "Which address?",
            "finding": "blocks-on-ui:acme.shop/src/wizard.ts#askForOrder/window.showQuickPick",
            "reach": {"order": ["guided"]}
          },
          {
            "id": "acme.shop/src/wizard.ts#askForOrder/ui:window.showQuickPick",
            "label": "Which size?",
            "finding": "blocks-on-ui:acme.shop/src/wizard.ts#askForOrder/window.showQuickPick",
            "reach": {"order": ["guided"]}
          }
        ],
        "quiet": {"order": ["plain"], "stock": ["guided", "plain"]}
      }
      "
    `);
  });

  test('keeps its reasons through an update that renames the wizard and renumbers a prompt', async () => {
    const baseline = await accepted();
    addReasons(baseline);
    const edits = [FIRST_STEP, TWIN_PROMPT, ['src/tools.ts', 'if (isGuided()) ', ''] as Edit];
    const { text } = checkMap(await shopMap(edits), { baseline, update: true });
    expect(text.replace(baseline, 'FILE')).toMatchInlineSnapshot(`
      "Now accepted:
        blocks-on-ui:acme.shop/src/wizard.ts#askForOrder/window.showOpenDialog in order (plain)
        acme.shop/src/wizard.ts#askForOrder/ui:window.showInputBox
        acme.shop/src/wizard.ts#askForOrder/ui:window.showInputBox~2 in order (plain)
        acme.shop/src/wizard.ts#askForOrder/ui:window.showOpenDialog
        acme.shop/src/wizard.ts#askForOrder/ui:window.showQuickPick in order (plain)
      No longer held to be quiet:
        order (plain)
      Wrote FILE: 1 finding, 4 prompts, 2 quiet routes."
    `);
    const { findings, prompts } = readJson(baseline);
    expect(findings.map(({ reason }) => reason)).toEqual(['Guided means asking.']);
    expect(prompts.filter(({ reason }) => reason).map(({ label }) => label)).toEqual(['Which address?']);
  });

  test('opens with a BOM and CRLF', async () => {
    const baseline = await accepted();
    writeFileSync(baseline, `\uFEFF${readFileSync(baseline, 'utf8').replaceAll('\n', '\r\n')}`);
    expect(checkMap(await shopMap(), { baseline }).passed).toBe(true);
  });

  test.each([
    ['newer', '{ "formatVersion": 2 }', 'is in a newer format (version 2)'],
    ['cut off', '{ "formatVersion": 1, "findings": [', 'is cut off'],
    ['in conflict', '<<<<<<< HEAD\n{}', 'is not valid JSON'],
    ['misspelt', '{ "formatVersion": 1, "findings": [{ "id": "a", "reach": {}, "reson": "b" }] }', '"reson"'],
  ])('is refused and left alone when %s', async (_, text, message) => {
    const baseline = join(writeFiles(tempFolder(), { 'baseline.json': text }), 'baseline.json');
    const map = await shopMap();
    expect(() => checkMap(map, { baseline, update: true })).toThrow(message);
    expect(readFileSync(baseline, 'utf8')).toBe(text);
  });

  test('is not made without --update', async () => {
    const result = await toolflow(['check', await savedShop(), '--baseline', 'none.json'], { cwd: tempFolder() });
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('no baseline at none.json') });
  });
});

test('SARIF has a code flow for what is new, and marks what is accepted', async () => {
  const baseline = await accepted();
  addReasons(baseline);
  const sarif = join(tempFolder(), 'results.sarif');
  checkMap(await shopMap([inStock("await vscode.window.showInputBox({ prompt: '[Shelf](1)' });")]), {
    baseline,
    sarif,
  });
  const {
    version,
    runs: [{ tool, results }],
  } = readJson(sarif);
  const place = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;
  expect(version).toBe('2.1.0');
  expect(tool.driver.rules.map(({ id }) => id)).toEqual(expect.arrayContaining(results.map(({ ruleId }) => ruleId)));
  expect(results[0].message.text).toContain('\\[Shelf\\](1)');
  expect(
    results.map(({ ruleId, baselineState, suppressions, locations, codeFlows }) => ({
      result: `${baselineState} ${ruleId} at ${locations.map(place)}`,
      path: codeFlows[0].threadFlows[0].locations.map(({ location }) => `${place(location)} ${location.message.text}`),
      suppressions,
    })),
  ).toMatchInlineSnapshot(`
    [
      {
        "path": [
          "src/tools.ts:15 StockTool",
          "src/tools.ts:16 StockTool.invoke",
        ],
        "result": "new blocks-on-ui at src/tools.ts:16",
        "suppressions": [],
      },
      {
        "path": [
          "src/tools.ts:15 StockTool",
          "src/tools.ts:16 StockTool.invoke",
        ],
        "result": "new no-longer-quiet at src/tools.ts:16",
        "suppressions": [],
      },
      {
        "path": [
          "src/tools.ts:8 OrderTool",
          "src/tools.ts:9 OrderTool.invoke",
          "src/wizard.ts:4 askForOrder",
        ],
        "result": "unchanged blocks-on-ui at src/wizard.ts:4",
        "suppressions": [
          {
            "justification": "Guided means asking.",
            "kind": "external",
          },
        ],
      },
    ]
  `);
});

describe('after a rename', () => {
  const FUNCTION: Edit[] = [
    ['src/wizard.ts', 'askForOrder', 'interview'],
    ['src/tools.ts', /askForOrder/g, 'interview'],
  ];
  const UNWORDED: Edit = ['src/wizard.ts', /(, )?\{ (placeHolder|prompt).*?\}/g, ''];

  async function withRenamedFile(edits: Edit[]) {
    const folder = writeShop([...edits, ['src/tools.ts', './wizard', './questions']]);
    renameSync(join(folder, 'src/wizard.ts'), join(folder, 'src/questions.ts'));
    return buildMap([folder], { profile: join(folder, 'toolflow.yaml') });
  }

  test.each<[string, Edit[], () => Promise<ToolMap>]>([
    ['a function', [], () => shopMap(FUNCTION)],
    ['a file', [], () => withRenamedFile([])],
    ['both', [], () => withRenamedFile(FUNCTION)],
    ['a function whose prompts have no wording', [UNWORDED], () => shopMap([UNWORDED, ...FUNCTION])],
    ['a file whose prompts have no wording', [UNWORDED], () => withRenamedFile([UNWORDED])],
  ])('of %s, it passes and keeps its reasons', async (_, before, renamed) => {
    const [baseline, map] = [await accepted(before), await renamed()];
    addReasons(baseline);
    expect(checkMap(map, { baseline })).toEqual({
      passed: true,
      text: `Check passed: nothing is new since ${baseline} (1 finding, 2 prompts, 3 quiet routes).`,
    });
    checkMap(map, { baseline, update: true });
    const { findings, prompts } = readJson(baseline);
    expect([...findings, ...prompts].map(({ reason }) => reason)).toEqual([
      'Guided means asking.',
      'Only a person knows.',
      undefined,
    ]);
  });

  test('a prompt with other wording is still new', async () => {
    expect(await complaints([...FUNCTION, ['src/wizard.ts', 'Which address?', 'Which card?']])).toEqual([
      'src/wizard.ts:6: New prompt: Input box “Which card?” in interview [blocks-on-ui, high]',
    ]);
  });
});

test('what is left of a wizard is not gone from a tool that never reached it', async () => {
  const brief: Edit[] = [
    ['src/wizard.ts', 'askForOrder()', 'askForOrder(brief = false)'],
    ['src/wizard.ts', '!size', '!size || brief'],
  ];
  const baseline = await accepted([...brief, inStock('await askForOrder(true);')]);
  const { text } = checkMap(await shopMap([['src/wizard.ts', /const size.*return;/s, '']]), { baseline });
  expect(text.replace(baseline, 'FILE')).toMatchInlineSnapshot(`
    "Gone (run with --update, or these can come back unseen):
      blocks-on-ui:acme.shop/src/wizard.ts#askForOrder/window.showQuickPick
      acme.shop/src/wizard.ts#askForOrder/ui:window.showQuickPick
    Newly quiet (run with --update to keep them so):
      stock (guided, plain)
    Check passed: nothing is new since FILE (2 findings, 2 prompts, 1 quiet route)."
  `);
});

test('SARIF gives each result the fingerprint that GitHub reads, and moved lines keep it', async () => {
  const [baseline, sarif] = [await accepted(), join(tempFolder(), 'results.sarif')];
  async function fingerprints(edits: Edit[]) {
    checkMap(await shopMap(edits), { baseline, sarif });
    return readJson(sarif).runs[0].results.map(({ partialFingerprints }) => partialFingerprints);
  }
  const first = await fingerprints([NEW_PROMPT]);
  expect(await fingerprints([NEW_PROMPT, ...MOVED_LINES])).toEqual(first);
  expect(first).toMatchInlineSnapshot(`
    [
      {
        "primaryLocationLineHash": "90e65bf389248b99:1",
        "toolflow/v1": "blocks-on-ui:acme.shop/src/tools.ts#StockTool.invoke/window.showInputBox",
      },
      {
        "primaryLocationLineHash": "d9a83adb810fba85:1",
        "toolflow/v1": "no-longer-quiet:stock:guided",
      },
      {
        "primaryLocationLineHash": "7d72d7efa506b10e:1",
        "toolflow/v1": "blocks-on-ui:acme.shop/src/wizard.ts#askForOrder/window.showQuickPick",
      },
    ]
  `);
});
