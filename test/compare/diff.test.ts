import { expect, test } from 'vitest';
import { diffMarkdown } from '../../src/compare/diff/markdown.ts';
import { toolflow } from '../support/cli.ts';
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
} from './shop.ts';

const NO_CHANGE = 'No change to tools, inputs, prompts, calls, approvals, results, errors or findings.\n';

/** Without the title. */
async function story(edits: Edit[], before: Edit[] = []) {
  const markdown = diffMarkdown(await shopMap(before), await shopMap(edits));
  return markdown.replace(/^## .*\n\n/, '');
}

const schema = (properties: object, required: string[] = []): Edit => [
  'package.json',
  '"name": "stock",',
  `$& "inputSchema": ${JSON.stringify({ type: 'object', properties, required })},`,
];

test.each<[string, Edit[]]>([
  ['moved lines', MOVED_LINES],
  [
    'a renamed function',
    [
      ['src/wizard.ts', 'askForOrder', 'interview'],
      ['src/tools.ts', /askForOrder/g, 'interview'],
    ],
  ],
])('%s: no change', async (_, edits) => {
  expect(await story(edits)).toBe(NO_CHANGE);
});

test('the command tells of a new prompt in a read-only tool', async () => {
  const { code, stdout, stderr } = await toolflow(['diff', await savedShop(), await savedShop([NEW_PROMPT])]);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatchInlineSnapshot(`
    "## Changes to the agent tools

    **New waits on a person** in \`stock\`. 1 tool changed, 1 finding new.

    ### \`stock\`

    - In states \`guided\` and \`plain\`:
      - **It now waits on a person.** Before: never waits on a person.
      - Prompt gained: Input box “Which shelf?” in \`StockTool.invoke\`, \`src/tools.ts:16\`

    ### New findings

    - The call waits on an input box “Which shelf?” (\`blocks-on-ui\`, high), \`src/tools.ts:16\`
      - An input box “Which shelf?” opens, and the call waits until a person answers it. Auto-approval does not skip it, so an unattended agent hangs.
      - In \`stock\` (guided, plain).
    "
  `);
});

test('a wizard that is gone is fixed, in the state that had it', async () => {
  expect(await story([NO_WIZARD])).toMatchInlineSnapshot(`
    "1 tool changed, 1 finding fixed.

    ### \`order\`

    - In state \`guided\`:
      - **It now never waits on a person.** Before: waits on a person.
      - Prompt lost: Quick pick “Which size?” in \`askForOrder\`, \`src/wizard.ts:4\`
      - Prompt lost: Input box “Which address?” in \`askForOrder\`, \`src/wizard.ts:6\`

    ### Fixed findings

    - The call waits on a quick pick “Which size?” (2 prompts in all) (\`blocks-on-ui\`, high), \`src/wizard.ts:4\`
    "
  `);
});

test('a wizard with further steps is neither fixed nor new', async () => {
  expect(await story([FIRST_STEP, TWIN_PROMPT])).toMatchInlineSnapshot(`
    "**New waits on a person** in \`order\`. 1 tool changed.

    ### \`order\`

    - In state \`guided\`:
      - Prompt gained: Open dialog “Which list?” in \`askForOrder\`, \`src/wizard.ts:4\`
      - Prompt gained: Input box “Which name?” in \`askForOrder\`, \`src/wizard.ts:7\`
    "
  `);
});

test('a wizard that a further tool starts and does not await', async () => {
  expect(await story([inStock('void askForOrder();')], [inStock('await askForOrder();')])).toMatchInlineSnapshot(`
    "1 tool changed, 1 finding reached from fewer places.

    ### \`stock\`

    - In states \`guided\` and \`plain\`:
      - **It now never waits on a person.** Before: waits on a person.
      - Prompt now not awaited (before: awaited): Quick pick “Which size?” in \`askForOrder\`, \`src/wizard.ts:4\`
      - Prompt now not awaited (before: awaited): Input box “Which address?” in \`askForOrder\`, \`src/wizard.ts:6\`

    ### Findings reached from fewer places

    - The call waits on a quick pick “Which size?” (2 prompts in all) (\`blocks-on-ui\`, high), \`src/wizard.ts:4\`
      - No longer in \`stock\` (guided, plain).
    "
  `);
});

test('calls and approvals', async () => {
  const approval: Edit = [
    'src/tools.ts',
    'class StockTool {',
    "$&\n  prepareInvocation() { return { confirmationMessages: { title: 'Count?', message: '' } }; }",
  ];
  const call = inStock("await vscode.commands.executeCommand('shop.refresh');");
  expect(await story([approval], [call])).toMatchInlineSnapshot(`
    "1 tool changed.

    ### \`stock\`

    - In states \`guided\` and \`plain\`:
      - Approval gained: the Chat host always asks.
      - Call lost: command \`shop.refresh\` in \`StockTool.invoke\`, \`src/tools.ts:16\`
    "
  `);
});

test('changes to inputs, with those that break callers marked', async () => {
  const before = schema({ shelf: { type: 'string' }, unit: { enum: ['box', 'kg'] } });
  const after = schema({ unit: { enum: ['kg'] }, fresh: { type: 'boolean' }, item: { type: 'string' } }, ['item']);
  const [old, now] = [await shopMap([before]), await shopMap([after])].map((map) => ({ ...map, findings: [] }));
  expect(diffMarkdown(old, now)).toMatchInlineSnapshot(`
    "## Changes to the agent tools

    **Breaks callers** of \`stock\`. 1 tool changed.

    ### \`stock\`

    - **Breaks callers:** Input \`shelf\` was removed.
    - **Breaks callers:** Input \`unit\`: \`enum\` changed from \`["box","kg"]\` to \`["kg"]\`.
    - Input \`fresh\` was added (optional, \`boolean\`).
    - **Breaks callers:** Input \`item\` was added (required, \`string\`).
    "
  `);
});

test('tools that are added, removed and moved', async () => {
  const after = await shopMap([
    ['package.json', '"name": "shop"', '"name": "market"'],
    ['package.json', '"name": "stock"', '"name": "count"'],
    ['src/extension.ts', "'stock'", "'count'"],
    NO_WIZARD,
  ]);
  expect(diffMarkdown(await shopMap([NO_WIZARD]), after)).toMatchInlineSnapshot(`
    "## Changes to the agent tools

    **Breaks callers** of \`stock\`. 1 tool added, 1 tool removed, 1 tool changed.

    - Extensions only in the old map: \`acme.shop\`
    - Extensions only in the new map: \`acme.market\`

    ### \`order\`

    - Moved from \`acme.shop\` to \`acme.market\`.

    ### \`count\`

    - Added to \`acme.market\`.
    - In states \`guided\` and \`plain\`:
      - It never waits on a person.

    ### \`stock\`

    - **Breaks callers:** Removed from \`acme.shop\`.
    "
  `);
});

test('a state that only one map has is named, and not compared', async () => {
  expect(await story([['toolflow.yaml', 'plain:', 'quick:']])).toMatchInlineSnapshot(`
    "No change to tools, inputs, prompts, calls, approvals, results, errors or findings.

    - States not compared, as only the old map has them: \`plain\`
    - States not compared, as only the new map has them: \`quick\`
    "
  `);
});

test('maps with no state in common do not pass for equal, nor for fixed', async () => {
  expect(await story([['toolflow.yaml', /^ {2}(?=\w)/gm, '  now-']])).toMatchInlineSnapshot(`
    "**The maps share no state,** so no route was compared. Make both with one profile.

    - States not compared, as only the old map has them: \`guided\`, \`plain\`
    - States not compared, as only the new map has them: \`now-guided\`, \`now-plain\`
    "
  `);
});

test('what is lost links to the old commit, and what is gained to the new', async () => {
  const at = async (commit: string, edits: Edit[]) => ({
    ...(await shopMap(edits)),
    checkouts: [{ id: 'acme.shop', github: 'acme/shop', commit, dirty: false }],
    findings: [],
  });
  const unknown = inStock("await vscode.commands.executeCommand('other.sync');");
  const known = inStock("await vscode.commands.executeCommand('shop.refresh');");
  expect(diffMarkdown(await at('aaa', [known]), await at('bbb', [unknown]))).toMatchInlineSnapshot(`
    "## Changes to the agent tools

    **No longer proved quiet:** \`stock\`. 1 tool changed.

    - \`acme.shop\` from [\`aaa\`](https://github.com/acme/shop/commit/aaa) to [\`bbb\`](https://github.com/acme/shop/commit/bbb)

    ### \`stock\`

    - In states \`guided\` and \`plain\`:
      - **It now may or may not wait: not all that it awaits was resolved.** Before: never waits on a person.
      - Call gained: command \`other.sync\` in \`StockTool.invoke\`, [\`tools.ts:16\`](https://github.com/acme/shop/blob/bbb/src/tools.ts#L16)
      - Call lost: command \`shop.refresh\` in \`StockTool.invoke\`, [\`tools.ts:16\`](https://github.com/acme/shop/blob/aaa/src/tools.ts#L16)
      - Now throws an error whose text is not known, [\`tools.ts:14\`](https://github.com/acme/shop/blob/bbb/src/tools.ts#L14)
      - Newly unresolved: A command that no mapped extension registers (\`other.sync\`) in \`StockTool.invoke\`, [\`tools.ts:16\`](https://github.com/acme/shop/blob/bbb/src/tools.ts#L16)
    "
  `);
});

test('an input that avoids a prompt shows in the scenario that passes it', async () => {
  const scenario: Edit = [
    'toolflow.yaml',
    /$/,
    'scenarios:\n  sized: { title: Order with a size, story: The size is known., tool: order, input: { size: small } }\n',
  ];
  const optional: Edit[] = [
    ['package.json', '"name": "order",', '$& "inputSchema": { "type": "object", "properties": { "size": {} } },'],
    ['src/tools.ts', /invoke\(\) \{\n {4}if \(/, 'invoke({ input }) {\n    if (!input.size && '],
  ];
  expect(await story([scenario, ...optional], [scenario])).toMatchInlineSnapshot(`
    "1 tool changed, 1 scenario changed.

    ### \`order\`

    - Input \`size\` was added (optional).
    - In state \`guided\`:
      - **It now can wait on a person.** Before: waits on a person.

    ### Scenarios

    - Order with a size (guided): \`order\` **no longer waits.**
    "
  `);
});

test('a scenario that now throws before its landmark is news, and no pointer that is gone', async () => {
  const scenario: Edit = [
    'toolflow.yaml',
    /$/,
    'scenarios:\n  asked: { title: Asked, story: S, tool: order, states: [guided], via: [{ at: askForOrder }] }\n',
  ];
  const throwing: Edit = ['src/tools.ts', 'await askForOrder();', "throw new Error('Give a size.');"];
  const [, scenarios] = (await story([scenario, throwing], [scenario])).split(/### Scenarios\n\n|\n### Fixed/);
  expect(scenarios?.split('\n')).toEqual([
    '- Asked (guided): `order` **no longer waits, and ends in error, not success.**',
    '  - The new commit does not bear out all that the profile says of it.',
    '',
  ]);
});

test('a prompt that is given the token now closes on a cancellation', async () => {
  const withToken: Edit[] = [
    ['src/tools.ts', /(StockTool \{\s+async invoke\()/, '$1_options, token'],
    inStock("await vscode.window.showInputBox({ prompt: 'Which shelf?' }, token);"),
  ];
  expect(await story(withToken, [NEW_PROMPT])).toMatchInlineSnapshot(`
    "1 tool changed.

    ### \`stock\`

    - In states \`guided\` and \`plain\`:
      - Prompt now closes when the call is cancelled: Input box “Which shelf?” in \`StockTool.invoke\`, \`src/tools.ts:16\`
    "
  `);
});

test('a scenario whose assumption no longer resolves is named, and its verdict is not compared', async () => {
  const scenario: Edit = [
    'toolflow.yaml',
    /$/,
    'scenarios:\n  usual: { title: The usual order, story: As ever., tool: order }\n',
  ];
  const [before, after] = [await shopMap([scenario]), await shopMap([scenario])];
  Object.assign(after.narrative.scenarios[0].current[0], {
    assumptions: [{ text: 'It is not guided.', evidence: [], stale: ['isGuided'] }],
    route: { ...after.narrative.scenarios[0].current[0].route, verdict: 'can-wait' },
  });
  expect(diffMarkdown(before, after).split('\n\n').slice(1)).toEqual([
    'No change to tools, inputs, prompts, calls, approvals, results, errors or findings.',
    '- Scenarios not compared, as their assumptions point at code that one commit lacks: `The usual order`\n',
  ]);
});

test('results and errors that a tool gains and loses', async () => {
  const caught = (handler: string): Edit => [
    'src/tools.ts',
    "return reply('Plenty.');",
    `try { if (Math.random()) throw new Error('No shelf.'); $& } catch (problem) { ${handler} }`,
  ];
  expect(await story([caught('throw problem;')], [caught('')])).toMatchInlineSnapshot(`
    "1 tool changed, 1 finding fixed.

    ### \`stock\`

    - In states \`guided\` and \`plain\`:
      - Now throws an error “No shelf.”, \`src/tools.ts:16\`
      - No longer returns nothing, which the Chat host takes for a cancellation, \`src/tools.ts:14\`

    ### Fixed findings

    - stock reports a cancellation when an error is caught (\`failure-as-cancellation\`, high), \`src/tools.ts:16\`
    "
  `);
  expect(await story([['src/tools.ts', 'Plenty.', 'Enough.']])).toMatchInlineSnapshot(`
    "1 tool changed.

    ### \`stock\`

    - In states \`guided\` and \`plain\`:
      - Now returns a result “Enough.”, \`src/tools.ts:4\`
      - No longer returns a result “Plenty.”, \`src/tools.ts:4\`
    "
  `);
});

test('an error from far below is news where it is new, and not where a route only stops listing it', async () => {
  const helpers = [1, 2, 3, 4, 5, 6, 7].map((level) => `function down${level}() { down${level + 1}(); }`).join('\n');
  const deep = (message: string): Edit[] => [
    inStock('down1();'),
    ['src/tools.ts', /$/, `${helpers}\nfunction down8() { if (Math.random()) throw new Error('${message}'); }`],
  ];
  const [before, after] = [await shopMap(deep('No shelf.')), await shopMap(deep('No shelf.'))];
  for (const route of after.tools[1].routes) route.outcomes = route.outcomes.filter(({ kind }) => kind !== 'error');
  expect(diffMarkdown(before, after)).toContain(NO_CHANGE);
  expect((await story(deep('No aisle.'), deep('No shelf.'))).match(/- No.*/g)).toEqual([
    '- Now throws an error “No aisle.”, `src/tools.ts:27`',
    '- No longer throws an error “No shelf.”, `src/tools.ts:27`',
  ]);
});

test('a renamed variable in a result is no change', async () => {
  const counting = (name: string): Edit => [
    'src/tools.ts',
    "return reply('Plenty.')",
    `const ${name} = process.env.STOCK; return reply(\`We have \${${name}}.\`)`,
  ];
  expect(await story([counting('total')], [counting('sum')])).toBe(NO_CHANGE);
});

test('a lost approval is told with the wait that remains', async () => {
  const approval: Edit = [
    'src/tools.ts',
    'class StockTool {',
    "$& prepareInvocation() { return { confirmationMessages: { title: 'Count?', message: '' } }; }",
  ];
  expect(await story([NEW_PROMPT], [NEW_PROMPT, approval])).toMatchInlineSnapshot(`
    "1 tool changed.

    ### \`stock\`

    - In states \`guided\` and \`plain\`:
      - Approval lost: the Chat host no longer asks. The call still awaits: Input box “Which shelf?” in \`StockTool.invoke\`, \`src/tools.ts:16\`
    "
  `);
});

test('a prompt that only background work still reaches is lost, not merely unawaited', async () => {
  const reminder: Edit[] = [
    ['src/tools.ts', /$/, 'function remind() { setTimeout(() => askForOrder(), 1000); }'],
    inStock('remind();'),
  ];
  expect(await story(reminder, [...reminder, inStock('await askForOrder();')])).toMatchInlineSnapshot(`
    "1 tool changed, 1 finding reached from fewer places.

    ### \`stock\`

    - In states \`guided\` and \`plain\`:
      - **It now never waits on a person.** Before: waits on a person.
      - Prompt lost: Quick pick “Which size?” in \`askForOrder\`, \`src/wizard.ts:4\`. Background work can still show it, through \`remind\`.
      - Prompt lost: Input box “Which address?” in \`askForOrder\`, \`src/wizard.ts:6\`. Background work can still show it, through \`remind\`.

    ### Findings reached from fewer places

    - The call waits on a quick pick “Which size?” (2 prompts in all) (\`blocks-on-ui\`, high), \`src/wizard.ts:4\`
      - No longer in \`stock\` (guided, plain).
    "
  `);
});

test('a finding is not new where its function is renamed and its title gains a place', async () => {
  const [before, after] = [await shopMap(), await shopMap()];
  const timeout = (symbol: string, detail: string) => ({
    ...before.findings[0],
    id: `unchecked-timeout:acme.shop/src/tools.ts#${symbol}`,
    rule: 'unchecked-timeout',
    title: `A timeout in order counts as a success${detail}`,
  });
  before.findings = [timeout('OrderTool.invoke', '')];
  after.findings = [timeout('OrderTool.invokeImpl', ' (tools.ts:9)')];
  expect(diffMarkdown(before, after)).toBe(`## Changes to the agent tools\n\n${NO_CHANGE}`);
});
