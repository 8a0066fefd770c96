import { describe, expect, test } from 'vitest';
import { traceFixture } from '../support/routes.ts';

const confirmation = (title: string) => `{ confirmationMessages: { title: ${title}, message: 'Go on?' } }`;

describe("the Chat host's approval", () => {
  test.each([
    ['no prepareInvocation', undefined, 'never', []],
    ['only a progress message', "return { invocationMessage: 'Working' };", 'never', []],
    ['nothing returned', 'return undefined;', 'never', []],
    ['an empty title', `return ${confirmation("''")};`, 'never', []],
    ['a title', `return ${confirmation("'Create'")};`, 'always', ['Create']],
    ['a localised title', `return ${confirmation("vscode.l10n.t('Create')")};`, 'always', ['Create']],
    ['a title on some inputs', `if (options.input.flag) return ${confirmation("'Create'")};`, 'sometimes', ['Create']],
    ['a title behind a constant', `const ASK = false; return ASK ? ${confirmation("'Create'")} : {};`, 'never', []],
    [
      'one of two titles',
      `return ${confirmation("options.input.flag ? 'Create' : 'Replace'")};`,
      'always',
      ['Create', 'Replace'],
    ],
    [
      'a title that is assigned later',
      `const prepared: any = {};
      if (options.input.flag) prepared.confirmationMessages = { title: 'Create', message: 'Go on?' };
      return prepared;`,
      'sometimes',
      ['Create'],
    ],
    [
      'a title that is spread in',
      `return { invocationMessage: 'Working', ...(options.input.flag && ${confirmation("'Create'")}) };`,
      'sometimes',
      ['Create'],
    ],
  ])('%s', async (_name, prepare, asks, titles) => {
    const { tool, route } = await traceFixture({ prepare, invoke: '' });
    expect([tool.approval, route.verdict, route.effects]).toEqual([asks, 'never-waits', []]);
    expect(route.approvals).toEqual(asks === 'never' ? [] : [{ tool: 'sample', asks, titles, at: expect.anything() }]);
  });

  test("a nested tool's approval is on the route, and is not the outer tool's own", async () => {
    const { tool, route } = await traceFixture({
      tools: ['inner'],
      activate: `lm.registerTool('inner', {
        prepareInvocation: () => (${confirmation("'Install'")}),
        invoke: () => new vscode.LanguageModelToolResult([]),
      });`,
      invoke: "await lm.invokeTool('inner', options, token);",
    });
    expect([tool.approval, route.verdict]).toEqual(['never', 'never-waits']);
    expect(route.approvals).toEqual([{ tool: 'inner', asks: 'always', titles: ['Install'], at: expect.anything() }]);
  });
});

describe('the cancellation token', () => {
  test.each([
    ['ignored', 'await sleep(10);'],
    ['ignored', 'const work = async (_token: unknown) => sleep(10); await work(token);'],
    ['observed', 'if (token.isCancellationRequested) return undefined;'],
    ['observed', "await workspace.findFiles('*', null, 1, token);"],
    ['ends-wait', "await raceCancellation(workspace.fs.delete(vscode.Uri.file('a')), token);"],
  ])('is %s in: %s', async (cancellation, invoke) => {
    expect((await traceFixture({ invoke })).route.cancellation).toBe(cancellation);
  });
});

test('inputs that the code reads, and its defaults for them', async () => {
  const { tool, route } = await traceFixture({
    top: "const nameOf = (input: Input) => input.name ?? 'main';",
    invoke: 'const { flag = true } = options.input; nameOf(options.input);',
  });
  expect(route.inputsRead.map(({ name }) => name)).toEqual(['flag', 'name']);
  expect(tool.codeDefaults.map(({ input, value }) => [input, value])).toEqual([
    ['flag', 'true'],
    ['name', "'main'"],
  ]);
});

test('packages that are taken not to prompt are listed, and only those that a route calls', async () => {
  const { result } = await traceFixture({
    top: "import { parse } from 'config-parser/sync'; import { start } from 'telemetry-kit'; import { join } from 'node:path';",
    activate: 'start();',
    invoke: "parse(join('a', 'b'));",
  });
  expect(result.opaquePackages).toEqual(['config-parser']);
});
