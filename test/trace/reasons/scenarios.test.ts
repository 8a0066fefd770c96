import { scenarios } from '../support/scenarios.ts';

const FIND = {
  top: `
    async function findProject() {
      return (await workspace.findFiles('project.json'))[0];
    }`,
  invoke: "if (!(await findProject())) throw new Error('No project.');",
};
const FALLBACK = (mark = '') => ({
  top: `
    async function create() {
      if (!(await window.showInputBox())) throw new vscode.CancellationError(); //> blocks
      if (!workspace.workspaceFolders) throw new Error('No folder.');
    }`,
  invoke: `
    try {
      await create();
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) throw error;
      await window.showQuickPick(['a']); ${mark}
    }`,
});
const INSTALL = {
  top: "import { spawn } from 'node:child_process';\nfunction install() {\nconst child = spawn('make'); //> process\nreturn new Promise((resolve) => child.on('close', resolve));\n}",
  invoke: "if ((await install()) !== 0) throw new Error('Failed.');",
};

scenarios('the input of a scenario', {
  'a property that is given': {
    verdict: 'never-waits',
    input: { name: 'a', items: ['x'] },
    ends: ['result done'],
    invoke: `if (options.input.name !== 'a' || options.input.items?.length !== 1) await window.showInputBox();`,
  },
  'a property that is left out is absent': {
    verdict: 'waits',
    ends: ['result done'],
    invoke: `if (options.input.name === undefined) await window.showInputBox(); //> blocks`,
  },
  'it shows in the result': {
    verdict: 'never-waits',
    input: { name: 'main' },
    ends: ['result Created main.'],
    invoke: `return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(\`Created \${options.input.name}.\`)]);`,
  },
});

scenarios('suppositions', {
  'a function gives nothing': {
    verdict: 'never-waits',
    ...FIND,
    supposes: { findProject: { kind: 'value', value: null } },
    ends: ['error'],
  },
  'a call gives something': {
    verdict: 'never-waits',
    ...FIND,
    supposes: { 'findProject()': { kind: 'truthy' } },
    ends: ['result done'],
  },
  'a property has a value': {
    verdict: 'waits',
    supposes: { 'workspace.isTrusted': { kind: 'value', value: false } },
    ends: ['result done'],
    invoke: `if (!workspace.isTrusted) await window.showInputBox(); //> blocks`,
  },
  'a person gives an answer': {
    verdict: 'waits',
    supposes: { "window.showQuickPick(['a', 'b'])": { kind: 'value', value: 'a' } },
    ends: ['result done'],
    invoke: `
      const kind = await window.showQuickPick(['a', 'b']); //> blocks
      if (kind !== 'a') await window.showInputBox();`,
  },
  'a function succeeds, and keeps its prompt': {
    verdict: 'waits',
    ...FALLBACK(),
    supposes: { create: { kind: 'succeeds' } },
    ends: ['result done'],
  },
  'a function fails': {
    verdict: 'waits',
    ...FALLBACK(),
    supposes: { create: { kind: 'throws', error: 'failure' } },
    ends: ['error'],
  },
  'a function throws a cancellation': {
    verdict: 'waits',
    ...FALLBACK('//> blocks'),
    supposes: { create: { kind: 'throws', error: 'cancellation' } },
    ends: ['result done'],
  },
  'a process succeeds': {
    verdict: 'never-waits',
    ...INSTALL,
    supposes: { install: { kind: 'exits', code: 0 } },
    ends: ['result done'],
  },
  'a process fails': {
    verdict: 'never-waits',
    ...INSTALL,
    supposes: { install: { kind: 'exits', code: 1 } },
    ends: ['error'],
  },
  'the call is cancelled during some work': {
    verdict: 'never-waits',
    supposes: { work: { kind: 'cancelled' } },
    ends: ['cancellation'],
    top: `async function work() { await sleep(10); }`,
    invoke: `
      if (token.isCancellationRequested) throw new Error('Too early.');
      await work();
      if (token.isCancellationRequested) throw new vscode.CancellationError();
      await window.showInputBox();`,
  },
  'one implementation is the active one': {
    verdict: 'never-waits',
    supposes: { 'backend.create()': { kind: 'served-by', implementation: 'Quick' } },
    ends: ['result done'],
    top: `
      class Guided { async create() { await window.showInputBox(); } }
      class Quick { async create() {} }`,
    invoke: `
      const backend = workspace.isTrusted ? new Quick() : new Guided();
      await backend.create();`,
  },
});

scenarios('what is supposed of a function that gives no promise', {
  'holds where a package makes its result, which could be one': {
    verdict: 'waits',
    top: `
      import { look } from 'finder';
      function findProject(): string | undefined { return look('project'); }`,
    supposes: { findProject: { kind: 'falsy' } },
    ends: ['result done'],
    invoke: 'if (!findProject()) await window.showInputBox(); //> blocks',
  },
});
