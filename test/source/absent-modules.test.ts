import { expect, test } from 'vitest';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { toolEntry, writeExtension } from '../support/extension.ts';

const BODIES = {
  named: ['await service.ask()', 'not-known'],
  namespace: ['await gone.ask()', 'not-known'],
  alias: ['await generated.ask()', 'not-known'],
  instance: ['await new Service().ask()', 'not-known'],
  required: ["await require('./gone').ask()", 'not-known'],
  imported: ["await (await import('../gone')).ask()", 'not-known'],
  package: ["await left.ask(); await require('left').ask()", 'never-waits'],
  asset: ["page.replace('a', 'b')", 'never-waits'],
};

test("a method of the checkout's own code that is not there is unknown, unlike a package's", async () => {
  const tools = Object.entries(BODIES);
  const folder = writeExtension({
    manifest: { contributes: { languageModelTools: tools.map(([name]) => toolEntry(name)) } },
    files: {
      'tsconfig.json': { compilerOptions: { paths: { 'generated/*': ['./generated/*'] } } },
      'src/extension.ts': `
        import { lm } from 'vscode';
        import { left } from 'left';
        import { Service, service } from './gone';
        import * as gone from './gone';
        import generated from 'generated/client';
        import page from './page.html';
        export function activate() {
          ${tools.map(([name, [body]]) => `lm.registerTool('${name}', { async invoke() { ${body}; return 1; } });`).join('\n')}
        }`,
    },
  });
  const verdicts = (await buildMap([folder])).tools.map(({ name, routes }) => [name, routes[0]?.verdict]);
  expect(verdicts).toEqual(tools.map(([name, [, verdict]]) => [name, verdict]));
});
