import { describe, expect, test } from 'vitest';
import { traceFixture } from '../support/routes.ts';

const RESULT = `const reply = (text: string) => new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);`;

/** Each case lists all that the caller can get. A cancellation has no text worth pinning. */
function outcomes(title, cases) {
  describe(title, () => {
    test.each(Object.entries(cases))('%s', async (_name, { top = '', ends, ...fixture }) => {
      const { route } = await traceFixture({ ...fixture, top: `${RESULT}\n${top}` });
      const found = route.outcomes.map(({ kind, text }) =>
        kind === 'result' || kind === 'error' ? `${kind}: ${text}` : kind,
      );
      expect(found.sort()).toEqual(ends);
    });
  });
}

outcomes('what a tool can return or throw', {
  'results, with their unknown parts': {
    ends: ['result: Created {options.input.name}.', 'result: done'],
    invoke: `if (options.input.flag) return reply(\`Created \${options.input.name}.\`);`,
  },
  'an error, a cancellation and nothing': {
    ends: ['cancellation', 'error: No name.', 'nothing', 'result: done'],
    invoke: `
      if (!options.input.name) throw new Error('No name.');
      if (options.input.flag) throw new vscode.CancellationError();
      if (options.input.items) return undefined;`,
  },
  'not a result that is built and dropped': {
    ends: ['result: done'],
    invoke: `reply('Unused.');`,
  },
  "an error class of the extension's own": {
    ends: ['error: Disk is full.'],
    top: `
      class DiskError extends Error {
        constructor(state: string) { super(\`Disk is \${state}.\`); }
      }`,
    invoke: `throw new DiskError('full');`,
  },
  'a rejection': {
    ends: ['error: Refused.'],
    invoke: `await new Promise((_, reject) => reject(new Error('Refused.')));`,
  },
  'not the error of a dropped promise': {
    ends: ['result: done'],
    top: `const fail = async () => { throw new Error('Lost.'); };`,
    invoke: `void fail();`,
  },
  'a cancellation by the token': {
    ends: ['cancellation', 'result: done'],
    invoke: `await raceCancellation(sleep(10), token);`,
  },
  "the error of a command's handler": {
    ends: ['error: No folder.'],
    activate: `commands.registerCommand('sample.create', () => { throw new Error('No folder.'); });`,
    invoke: `await commands.executeCommand('sample.create');`,
  },
});

outcomes('through catch and finally', {
  swallowed: {
    ends: ['result: done'],
    invoke: `
      try {
        if (options.input.flag) throw new Error('Failed.');
      } catch {}`,
  },
  'turned into a result': {
    ends: ['result: Failed.', 'result: done'],
    invoke: `
      try {
        if (options.input.flag) throw new Error('Failed.');
      } catch (error) {
        return reply((error as Error).message);
      }`,
  },
  'turned into a cancellation': {
    ends: ['cancellation', 'result: done'],
    top: `const create = async (flag?: boolean) => { if (flag) throw new Error('Failed.'); };`,
    invoke: `await create(options.input.flag).catch(() => { throw new vscode.CancellationError(); });`,
  },
  'thrown again only if it is a cancellation': {
    ends: ['cancellation', 'result: done'],
    invoke: `
      try {
        if (options.input.flag) throw new Error('Failed.');
        if (options.input.name) throw new vscode.CancellationError();
      } catch (error) {
        if (error instanceof vscode.CancellationError) throw error;
      }`,
  },
  'kept by a finally': {
    ends: ['error: Failed.', 'result: Early.'],
    invoke: `
      try {
        if (options.input.flag) throw new Error('Failed.');
        return reply('Early.');
      } finally {
        await sleep(10);
      }`,
  },
  'replaced by a finally that returns': {
    ends: ['result: Last.'],
    invoke: `
      try {
        if (options.input.flag) throw new Error('Failed.');
        return reply('Early.');
      } finally {
        return reply('Last.');
      }`,
  },
  'carried as data, and thrown later': {
    ends: ['error: Failed.', 'result: done'],
    top: `const create = async (flag?: boolean) => (flag ? { error: new Error('Failed.') } : {});`,
    invoke: `
      const { error } = await create(options.input.flag);
      if (error) throw error;`,
  },
});
