import { describe, expect, test } from 'vitest';
import { describeTrigger, originsOf } from '../../src/diagram/reasons.ts';
import { describeCondition } from '../../src/diagram/wording.ts';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { INPUT_TYPE, TOOL, traceSamples } from '../support/sample.ts';
import { at } from './flows.ts';

/** The prompts of a tool. `ask` shows one, and `read` gives any data. */
async function promptsOf(body, module = '') {
  const source = `
    import * as fs from 'fs';
    import * as vscode from 'vscode';
    ${INPUT_TYPE}
    const read = (name: string) => JSON.parse(fs.readFileSync(name, 'utf8'));
    const ask = (prompt: string) => vscode.window.showInputBox({ prompt });
    ${module}
    export function activate() {
      vscode.lm.registerTool<Input>('${TOOL}', {
        async invoke({ input }, token) {
          const { files, entry, seen, size } = read('state');
          ${body}
          return new vscode.LanguageModelToolResult([]);
        },
      });
    }`;
  const { tools } = await traceSamples([{ name: 'sample', tools: [TOOL], files: { 'src/extension.ts': source } }]);
  return tools[0].routes[0].effects.filter(isBlockingPrompt);
}

const words = ({ conditions }) => conditions.map((condition) => describeCondition(condition));

test.each([
  ['entry', '`entry`', '`!entry`'],
  ['!(entry as any).open', '`!(entry as any).open`', '`(entry as any).open`'],
  ['files.length === 0', '`files.length === 0`', '`files.length > 0`'],
  ['files.length > 1', '`files.length > 1`', '`files.length <= 1`'],
  ['files.length > 0', '`files.length > 0`', '`files.length === 0`'],
  ['size > 1', '`size > 1`', '`!(size > 1)`'],
  ["entry.kind !== 'file'", "`entry.kind !== 'file'`", "`entry.kind === 'file'`"],
  ['entry.isOpen && !(size || seen)', '`entry.isOpen && !size && !seen`', '`!entry.isOpen || size || seen`'],
  ['entry ?? size', '`(entry ?? size)`', '`!(entry ?? size)`'],
  ['files.some((x) => x.ok)', '`files.some((x) => x.ok)`', '`!files.some((x) => x.ok)`'],
  ['input.name', 'the input `name` is set', 'the input `name` is not set'],
  ['input.name && seen', '`input.name && seen`', '`!input.name || !seen`'],
  ['vscode.workspace.isTrusted', 'the workspace is trusted', 'the workspace is not trusted'],
  ['entry.isTrusted', '`entry.isTrusted`', '`!entry.isTrusted`'],
  ['token.isCancellationRequested', 'the call is cancelled', undefined],
])('the test %s is wholly in words or wholly code, and so is its opposite', async (code, passes, fails) => {
  const prompts = await promptsOf(`if (${code}) await ask('Yes');\nelse await ask('No');`);
  expect(prompts.map((prompt) => words(prompt)[0])).toEqual([passes, fails]);
});

test('the cases of a switch are comparisons', async () => {
  const body = `switch (size) {
    case 1: case 2: await ask('Few'); break;
    default: await ask('Many');
  }`;
  expect((await promptsOf(body)).map(words)).toEqual([['`size === 1 || size === 2`'], ['`size !== 1 && size !== 2`']]);
});

test('a condition from a map without trees is shown as written', () => {
  const worded = (text) => [true, false].map((holds) => describeCondition({ text, holds, about: 'other', at: at(1) }));
  expect(['!done', 'a && b'].map(worded)).toEqual([
    ['`!done`', '`done`'],
    ['`a && b`', '`!(a && b)`'],
  ]);
});

describe('a witness', () => {
  test('joins what several tests say of one count', async () => {
    const body = `
      if (files === undefined || files.length === 0) throw new Error('None');
      if (files.length !== 1) await ask('Which');`;
    expect((await promptsOf(body)).map(words)).toEqual([['`files.length > 1`']]);
  });

  test('says a thing once, however many functions test it', async () => {
    const inner = `async function inner() { if (vscode.workspace.isTrusted) await ask('Name'); }`;
    const prompts = await promptsOf('if (vscode.workspace.isTrusted) await inner();', inner);
    expect(prompts.map(words)).toEqual([['the workspace is trusted']]);
  });

  test('takes a longer path over one that contradicts itself', async () => {
    const module = `
      async function inner() { if (vscode.workspace.isTrusted) await ask('Name'); }
      async function far(kind: unknown) { if (kind === 1) await inner(); }`;
    const body = 'if (!vscode.workspace.isTrusted) await inner();\nif (seen) await far(size);';
    expect((await promptsOf(body, module)).map(words)).toEqual([
      ['`seen`', '`kind === 1`', 'the workspace is trusted'],
    ]);
  });

  test('leads to the code that asks, and not to other code that waits for it', async () => {
    const module = `
      let started: Promise<void> | undefined;
      async function find() { if (read('found').length === 0) await ask('Install one?'); }
      async function start() {
        if (started) return started;
        let done: () => void;
        started = new Promise((resolve) => { done = resolve; });
        await find();
        done();
      }`;
    expect((await promptsOf('await start();', module)).map((prompt) => describeTrigger(prompt, [], 1))).toEqual([
      "`read('found').length === 0`",
    ]);
  });

  test.each([
    ["await fs.promises.readFile('a');", '`readFile` fails'],
    ["await fs.promises.readFile('a'); await connect();", 'an error is caught in `invoke`'],
  ])('names what fails in %s though the flow has no step for a read', async (tried, expected) => {
    const module = `async function connect() { await vscode.workspace.fs.delete(vscode.Uri.file('lock')); }`;
    const prompts = await promptsOf(`try { ${tried} } catch { await ask('Retry?'); }`, module);
    expect(prompts.map(words)).toEqual([[expected]]);
  });

  test('names what fails, where a handler asks', async () => {
    const module = `async function connect() { await vscode.workspace.fs.delete(vscode.Uri.file('lock')); }`;
    const prompts = await promptsOf(`try { await connect(); } catch { await ask('Retry?'); }`, module);
    expect(prompts.map(words)).toEqual([['`connect` fails']]);
  });
});

describe('the trigger', () => {
  test('is the case that the code was written for, and not the nearest check', async () => {
    const module = `async function offer() { if (read('dontAsk')) return; await ask('Install one?'); }`;
    const body = `
      if (!vscode.workspace.isTrusted) throw new Error('Not trusted');
      if (files.length === 0) await offer();`;
    const [prompt] = await promptsOf(body, module);
    expect(describeTrigger(prompt)).toBe("`files.length === 0`, and `!read('dontAsk')`");
  });

  test('of a later prompt is the answer to the one before', async () => {
    const body = `
      if (files.length > 1) {
        const picked = await vscode.window.showQuickPick([{ label: 'Browse' }, { label: 'Skip' }]);
        if (picked && picked.label === 'Browse') await ask('Path');
      }`;
    const [first, second] = await promptsOf(body);
    expect([describeTrigger(first), first.after]).toEqual(['`files.length > 1`', undefined]);
    expect([describeTrigger(second), second.after]).toEqual(['the answer is “Browse”', first.id]);
  });

  test("of a wizard's step is why the step before returned it", async () => {
    const module = `
      type Step = () => Promise<Step | undefined>;
      async function kind(): Promise<Step> {
        await ask('Kind');
        return read('draft').isNamed ? name : folder;
      }
      async function name(): Promise<undefined> { await ask('Name'); }
      async function folder(): Promise<undefined> { await ask('Folder'); }`;
    const prompts = await promptsOf('let step: Step | undefined = kind;\nwhile (step) step = await step();', module);
    const labelOf = (id) => prompts.find((prompt) => prompt.id === id)?.label;
    expect(prompts.map((prompt) => [prompt.label, labelOf(prompt.after), describeTrigger(prompt)])).toEqual([
      ['Kind', undefined, ''],
      ['Name', 'Kind', "`read('draft').isNamed`"],
      ['Folder', 'Kind', "`!read('draft').isNamed`"],
    ]);
  });
});

describe('a later prompt', () => {
  /** Each prompt with the one before it, its trigger, and what is notable on the way. */
  async function chainOf(body, module?) {
    const prompts = await promptsOf(body, module);
    return prompts.map((prompt) => [
      prompt.label,
      prompts.find(({ id }) => id === prompt.after)?.label,
      describeTrigger(prompt),
      ...words({ conditions: prompt.conditions.filter(({ notable }) => notable) }),
    ]);
  }
  const pick = "const picked = await vscode.window.showQuickPick(['New', 'Old'], { title: 'Which' });";

  test('keeps the answer that leads to it, whatever is tested in between and whoever shares it', async () => {
    const module = `
      async function inner() {
        if (read('a') === 1) if (read('b') === 2) if (read('c') === 3) await ask('Deep');
        if (read('d') === 4) await ask('Other');
      }`;
    expect(await chainOf(`${pick}\nif (picked === 'New') await inner();`, module)).toEqual([
      ['Which', undefined, ''],
      ['Deep', 'Which', "`read('c') === 3`, and `read('b') === 2`, and the answer is “New”", "`read('a') === 1`"],
      ['Other', 'Which', "`read('d') === 4`, and the answer is “New”"],
    ]);
  });

  test('has the choices before the earlier prompt on its way, and no routine check as its trigger', async () => {
    const body = `${pick}\nif (picked !== 'New') throw new Error('No');
      const name = await ask('Name');
      if (!name || !entry) throw new Error('No');
      await ask('Port');`;
    expect((await chainOf(body)).at(-1)).toEqual(['Port', 'Name', '', 'the answer is “New”']);
  });

  test('follows the last step of a wizard that asks, past one that does not', async () => {
    const module = `
      type Step = () => Promise<Step | undefined>;
      async function kind(): Promise<Step> {
        await ask('Kind');
        return read('draft').isNamed ? name : prepare;
      }
      async function name(): Promise<undefined> { await ask('Name'); }
      async function prepare(): Promise<Step> { fs.mkdirSync('new'); return folder; }
      async function folder(): Promise<undefined> { await ask('Folder'); }`;
    const chain = await chainOf('let step: Step | undefined = kind;\nwhile (step) step = await step();', module);
    expect(chain.at(-1)).toEqual(['Folder', 'Kind', "`!read('draft').isNamed`"]);
  });

  test('follows a prompt that a wrapper shows for its caller', async () => {
    const module = `
      async function inform(message: string) {
        if ((await vscode.window.showErrorMessage(message, 'Report')) === 'Report') await ask('Details');
      }`;
    expect((await chainOf("await inform('It failed');", module)).map((row) => row.slice(0, 2))).toEqual([
      ['It failed', undefined],
      ['Details', 'It failed'],
    ]);
  });

  test('does not follow a prompt that its path can pass by', async () => {
    const module = `
      async function create() {
        const folder = read('global') ? await ask('Folder') : read('folder');
        if (folder) await ask('Name');
      }`;
    const chain = await chainOf(`${pick}\nif (picked === 'New') await create();`, module);
    expect(chain.at(-1).slice(0, 2)).toEqual(['Name', 'Which']);
  });
});

test('an implementation is part of a trigger only where another would not lead to the prompt', async () => {
  const module = `
    async function folder() { if (read('folders').length > 1) await ask('Folder'); }
    class Local { async create() { await folder(); } }
    class Remote { async create() { await folder(); await vscode.window.showQuickPick([], { title: 'Host' }); } }`;
  const prompts = await promptsOf('await (seen ? new Local() : new Remote()).create();', module);
  expect(prompts.map((prompt) => describeTrigger(prompt))).toEqual([
    "`read('folders').length > 1`",
    '`Remote` is in use',
  ]);
});

test.each([
  ["let key = entry.key; key = read('store');", ["`read('store')`"]],
  ["let key = read('store');", ["`read('store')`"]],
  ["let key = entry.key; if (seen) key = read('store');", []],
  ["let key = entry.key; key += read('store');", []],
  ["let key = entry.key; [key] = read('store');", []],
  ["let key = entry.key; for (const file of files) if (file) key = read('store'); else", []],
])('after %s a variable is known to come from %j', async (before, origins) => {
  const [prompt] = await promptsOf(`${before} if (!key) await ask('Key');`);
  expect(prompt.conditions.flatMap((condition) => (condition.text === '!key' ? originsOf(condition) : []))).toEqual(
    origins,
  );
});

test('a prompt stands at each caller of a wrapper that adds an option, and in a function that adds wording', async () => {
  const module = `
    const decorate = (text: string, level: string) => \`\${level}: \${text}\`;
    function inform(message: string) {
      const text = decorate(message, 'info');
      return vscode.window.showInformationMessage(text, 'Yes');
    }
    const confirm = (name: string) => vscode.window.showWarningMessage(vscode.l10n.t('Delete {0}?', name), 'Yes');`;
  const prompts = await promptsOf("await inform('Go?');\nawait inform('Sure?');\nawait confirm(size);", module);
  expect(prompts.map(({ symbol }) => symbol.split('.').at(-1))).toEqual(['invoke', 'invoke', 'confirm']);
});

test('which function a variable was assigned is no condition, where they all go by its name', async () => {
  const [prompt] = await promptsOf(`
    let load;
    if (seen) load = async () => read('a');
    else load = async () => { if (!entry) await ask('Name'); };
    await load();`);
  expect(words(prompt)).toEqual(['`!entry`']);
});
