import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { isBlockingPrompt, type Route } from '../../src/model/route.ts';
import { openVsCode, type VsCode } from '../../src/replay/vscode/session.ts';
import { readSources } from '../../src/source/read-sources.ts';
import { traceTools } from '../../src/trace/trace-tools.ts';
import { BUILT_IN_COMMANDS } from '../../src/trace/vscode/tables/commands.ts';
import { PROPOSED_SURFACE, SURFACE } from '../../src/trace/vscode/tables/surface.ts';
import { DEFAULT_STATE } from '../support/sample.ts';
import { describeWithVsCode, WITH_VSCODE } from '../support/vscode.ts';
import { API_PROBES } from './api-probes.ts';
import { COMMAND_PROBES, UNREACHABLE_COMMANDS } from './command-probes.ts';
import { type Probe, toolName, writeProbes } from './probe.ts';
import { PROVIDER_PROBES, PROVIDING } from './provider-probes.ts';
import { type ProbeRun, runProbe } from './run-probe.ts';
import { WORKSPACE, writeStage } from './stage.ts';

const PLAIN = {
  contributes: {
    views: { explorer: [{ id: 'plain.items', name: 'Plain' }] },
    notebookRenderer: [
      { id: 'plain', displayName: 'Plain', entrypoint: './none.js', mimeTypes: ['a/b'], requiresMessaging: 'optional' },
    ],
  },
};

/** In milliseconds. */
const STALL = 90_000;

const EXTENSIONS = [
  { name: 'plain', probes: [...API_PROBES, ...COMMAND_PROBES], parts: PLAIN },
  { name: 'providing', probes: PROVIDER_PROBES, parts: PROVIDING },
];

const UNREACHABLE = {
  ...UNREACHABLE_COMMANDS,
  'workspace.requestWorkspaceTrust': 'the driver turns workspace trust off',
  'workspace.requestResourceTrust': 'the driver turns workspace trust off',
  'Clipboard.readText': "the driver's browser denies access to the clipboard, and then VS Code does ask",
  'DataTransferFile.data': 'only a file that is dragged into the window has it',
  'LanguageModelToolTokenizationOptions.countTokens': "only a chat's own call has it",
};

test('every row of the tables has a probe, or a reason why it cannot', () => {
  const probed = new Set(EXTENSIONS.flatMap(({ probes }) => probes.map(({ row }) => row)));
  const rows = Object.keys({ ...SURFACE, ...PROPOSED_SURFACE, ...BUILT_IN_COMMANDS });
  expect(rows.filter((row) => !probed.has(row)).sort()).toEqual(Object.keys(UNREACHABLE).sort());
});

async function routesOf(folder: string): Promise<[string, Route][]> {
  const { extensions } = await readSources([folder]);
  const { tools } = traceTools(extensions, { states: [DEFAULT_STATE], variants: [], scenarios: [], watched: [] });
  return tools.map(({ name, routes }) => [name, routes[0]]);
}

describeWithVsCode('the map of a probe agrees with a real VS Code', (programs) => {
  let vscode: VsCode;
  let folders: string[];
  let routes: Map<string, Route>;

  async function open(): Promise<void> {
    vscode = await openVsCode({ ...programs, extensions: [writeStage(), ...folders], files: WORKSPACE });
    for (const name of ['stage', 'plain', 'providing']) expect(await vscode.activate(`acme.${name}`)).toBeUndefined();
  }

  beforeAll(async () => {
    folders = EXTENSIONS.map(({ name, probes, parts }) => writeProbes(name, probes, parts));
    routes = new Map((await Promise.all(folders.map(routesOf))).flat());
    await open();
  }, WITH_VSCODE);
  afterAll(() => vscode?.close(), WITH_VSCODE);

  /** A window that stands still says nothing of the probe, so a new one tries again. An answer is never retried. */
  async function run(tool: string, probe: Probe, attempts = 3): Promise<ProbeRun> {
    const seen = await Promise.race([runProbe(vscode, tool, probe), sleep(STALL, undefined, { ref: false })]);
    if (seen && (seen.isHeld || seen.ending.kind !== 'timeout')) return seen;
    await vscode.close();
    await open();
    if (attempts === 1) throw new Error(`${tool} neither ended nor was held, in any of three windows.`);
    return run(tool, probe, attempts - 1);
  }

  for (const { name, probes } of EXTENSIONS) {
    for (const [index, probe] of probes.entries()) {
      const tool = toolName(name, index);
      test(`${probe.row} (${tool}): ${probe.expect}`, async () => {
        const { verdict, effects, unresolved } = routes.get(tool) as Route;
        const mapped = effects.filter(isBlockingPrompt);
        const { isHeld, ending, prompts } = await run(tool, probe);
        expect({ isHeld, unresolved }, JSON.stringify({ ending, prompts })).toEqual({
          isHeld: probe.expect === 'held',
          unresolved: [],
        });
        if (probe.expect !== 'held' || probe.act) expect(ending).toEqual({ kind: 'result', text: '' });
        if (probe.expect === 'quiet') expect(verdict).toBe('never-waits');
        else if (probe.expect === 'unmet')
          expect([verdict, mapped.every(({ asksIf }) => asksIf)]).toEqual(['can-wait', true]);
        else expect(mapped).not.toEqual([]);
        if (name !== 'providing') return;
        const waitedFor = prompts.filter(({ held, kind }) => held && kind === 'input-box').map(({ title }) => title);
        expect(waitedFor).not.toEqual([]);
        expect(mapped.map(({ label }) => label)).toEqual(expect.arrayContaining(waitedFor));
      });
    }
  }
});
