import { describe, expect, test } from 'vitest';
import { traceSamples } from '../../support/sample.ts';
import { extensionsOf } from '../support/fixture.ts';
import { traceFixture } from '../support/routes.ts';
import { nodeFor } from '../support/scenarios.ts';

const state = (id: string, settings = {}, extensions = {}) => ({ id, settings, extensions });
const withDefault = (value: unknown) => ({
  contributes: { configuration: { properties: { 'sample.ui.ask': { type: 'boolean', default: value } } } },
});

async function verdicts(fixture, states) {
  const { tools } = await traceSamples(extensionsOf(fixture), () => ({ states }));
  return tools[0].routes.map(({ available, verdict }) => (available ? verdict : 'unavailable'));
}

describe('a setting', () => {
  const STATES = [state('on', { 'sample.ui.ask': true }), state('off', { 'sample.ui.ask': false }), state('any')];

  test.each([
    "workspace.getConfiguration('sample').get('ui.ask')",
    "workspace.getConfiguration('sample.ui', null).get<boolean>('ask', true)",
    "workspace.getConfiguration().get('sample.ui.ask') === true",
    "workspace.getConfiguration('sample.ui').ask",
    "((section, key) => workspace.getConfiguration(section).get(key))('sample', ['ui', 'ask'].join('.'))",
  ])('is read by %s', async (read) => {
    const invoke = `if (${read}) await window.showInputBox();`;
    expect(await verdicts({ invoke }, STATES)).toEqual(['waits', 'never-waits', 'can-wait']);
  });

  test.each([
    ["the manifest's default", withDefault(true), 'false', 'waits'],
    ["the manifest's default, not the code's", withDefault(false), 'true', 'never-waits'],
    ["the code's default, where the manifest does not declare it", undefined, 'true', 'waits'],
  ])('that is unset has %s', async (_name, manifest, fallback, verdict) => {
    const invoke = `if (workspace.getConfiguration('sample').get('ui.ask', ${fallback})) await window.showInputBox();`;
    expect(await verdicts({ manifest, invoke }, [state('unset', { 'sample.ui.ask': null })])).toEqual([verdict]);
  });

  test('chooses which class is ever constructed', async () => {
    const fixture = {
      top: `import { Container } from 'inversify';
        interface Backend { create(): Promise<unknown> }
        class Guided implements Backend { async create() { return window.showInputBox(); } }
        class Quick implements Backend { async create() {} }`,
      activate: `const container = new Container();
        container.bind('backend').toConstantValue(workspace.getConfiguration('sample').get('ui.ask') ? new Guided() : new Quick());`,
      invoke: "await container.get<Backend>('backend').create();",
    };
    expect(await verdicts(fixture, STATES)).toEqual(['waits', 'never-waits', 'can-wait']);
  });

  const BACKENDS = `import { shelf } from 'shelf';
    interface Backend { create(): Promise<unknown> }
    class Guided implements Backend { async create() { return window.showInputBox(); } }
    class Quick implements Backend { async create() {} }
    const asks = () => workspace.getConfiguration('sample').get('ui.ask');
    let backend: Backend;`;
  const BY_TYPE = "await (shelf.take('backend') as Backend).create();";

  test.each([
    ['in `activate`', '', "shelf.put('backend', asks() ? new Guided() : new Quick());", BY_TYPE],
    ['by a container', '', "if (asks()) shelf.put('backend', Guided); else shelf.put('backend', Quick);", BY_TYPE],
    [
      'in a function that only the other side calls',
      "function guide() { shelf.put('backend', new Guided()); }",
      "if (asks()) guide(); else shelf.put('backend', new Quick());",
      BY_TYPE,
    ],
    [
      'on first use',
      'function get() { if (!backend) { if (asks()) backend = new Guided(); else backend = new Quick(); } return backend; }',
      '',
      'await get().create();',
    ],
  ])('rules out a class that would be constructed %s', async (_name, top, activate, invoke) => {
    expect(await verdicts({ top: BACKENDS + top, activate, invoke }, STATES)).toEqual([
      'waits',
      'never-waits',
      'can-wait',
    ]);
  });

  test('rules out no write whose test also goes by the variable that is written', async () => {
    const fixture = {
      top: `let mode: unknown = 'start';
        function advance() { if (mode === workspace.getConfiguration('sample').get('ui.ask')) mode = 'ask'; }
        function begin() { mode = true; }`,
      activate: "commands.registerCommand('sample.go', () => { begin(); advance(); });",
      invoke: "if (mode === 'ask') await window.showInputBox();",
    };
    expect(await verdicts(fixture, STATES.slice(0, 1))).toEqual(['can-wait']);
  });

  test('decides whether the tool is registered', async () => {
    const activate = "if (!workspace.getConfiguration('sample').get('ui.ask')) return;";
    expect(await verdicts({ activate, invoke: '' }, STATES)).toEqual(['never-waits', 'unavailable', 'never-waits']);
  });
});

describe('another extension', () => {
  const fixture = {
    top: `let cached: boolean | undefined;
      function useOther() {
        if (cached !== undefined) return cached;
        const wanted = workspace.getConfiguration('sample').get<boolean>('delegate', false);
        cached = wanted && !!extensions.getExtension('acme.other');
        return cached;
      }
      function askLocally() { return window.showInputBox(); }`,
    invoke: "await (useOther() ? commands.executeCommand('other.create') : askLocally());",
    other: "export const activate = () => { commands.registerCommand('other.create', () => {}); };",
  };
  const STATES = [
    state('enabled', { 'sample.delegate': true }, { 'acme.other': 'present' }),
    state('disabled', { 'sample.delegate': false }, { 'acme.other': 'present' }),
    state('absent', { 'sample.delegate': true }, { 'acme.other': 'absent' }),
  ];
  const own = (extensions) => extensions.find(({ info }) => info.id === 'acme.sample');

  test('is checked once, and the answer is kept in a module variable', async () => {
    expect(await verdicts(fixture, STATES)).toEqual(['never-waits', 'waits', 'waits']);
  });

  test('that fails to activate takes down an activation that awaits it', async () => {
    const activate = "await extensions.getExtension('acme.other')?.activate();";
    const states = [state('fails', {}, { 'acme.other': 'fails' }), state('absent', {}, { 'acme.other': 'absent' })];
    expect(await verdicts({ ...fixture, activate, invoke: '' }, states)).toEqual(['unavailable', 'never-waits']);
  });

  test('is listed with the settings that routes branch on', async () => {
    const { result } = await traceFixture({
      ...fixture,
      activate: "workspace.getConfiguration('sample').get('theme');",
    });
    expect(result.switches.map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual([
      'extension acme.other',
      'setting sample.delegate',
    ]);
  });

  test('variants are traced as states are', async () => {
    const { tools } = await traceSamples(extensionsOf(fixture), () => ({ states: [STATES[0]], variants: [STATES[1]] }));
    const show = (routes) => routes.map((route) => [route.state, route.verdict]);
    expect([show(tools[0].routes), show(tools[0].variantRoutes)]).toEqual([
      [['enabled', 'never-waits']],
      [['disabled', 'waits']],
    ]);
  });

  test('a watched function is reached only in some states', async () => {
    const { reached } = await traceSamples(extensionsOf(fixture), (extensions) => ({
      states: STATES,
      watched: [nodeFor(own(extensions).entry, 'askLocally')],
    }));
    const [byState] = reached.values();
    expect(STATES.map(({ id }) => byState.get(id) ?? [])).toEqual([[], ['sample'], ['sample']]);
  });
});
