import { expect, test } from 'vitest';
import { align } from '../../src/diagram/align.ts';
import { allSequences, buildDiagrams } from '../../src/diagram/build.ts';
import { toMermaid } from '../../src/diagram/mermaid.ts';
import { triggerOf } from '../../src/diagram/reasons.ts';
import { messagesOf } from '../../src/diagram/sequence.ts';
import { toText } from '../../src/diagram/text.ts';
import { describeCondition } from '../../src/diagram/wording.ts';
import { exampleMap } from '../support/example.ts';
import { flowBuilder } from './flows.ts';

const overviewOf = (map) => allSequences(buildDiagrams(map))[0];

/** The lines between "Run the tool" and the host's reply. */
const linesOf = (sequence) => toText(sequence).split('\nThe agent is told')[0].split('\n').slice(2, -1);

const deepIn = (b, levels, steps) =>
  Array.from({ length: levels }).reduce((inner, _, level) => [b.branch(`ready${level}`, inner)], steps);

test('an overview has the decisions of the tool, and a call to other code is its waits, then its work', () => {
  const b = flowBuilder();
  const make = b.elsewhere('make', [
    b.branch('old', [b.prompt('Replace?')]),
    b.prompt('Name'),
    ...deepIn(b, 12, [b.run('make')]),
  ]);
  const steps = [
    b.branch('!trusted', [b.reply('Not trusted'), b.leave()]),
    b.branch('quick', [make], [b.elsewhere('copy', [b.run('cp')])]),
  ];
  expect(linesOf(overviewOf(b.mapOf(steps)))).toEqual([
    'if `!trusted`:',
    '  3. Sample to Chat host: Success “Not trusted”',
    'if `quick`:',
    '  4. Sample to User: [WAITS ON EXTENSION UI] Input box “Name” (up to 2 prompts)',
    '  5. Sample to Processes: Run make (in `make`)',
    'otherwise:',
    '  6. Sample to Processes: Run cp (in `copy`)',
    '7. Sample to Chat host: Success “Done”',
  ]);
});

test('what a call leaves changed is named, however many processes it runs', () => {
  const b = flowBuilder();
  const runs = [1, 2, 3, 4, 5, 6, 7].map((number) => b.run(`step${number}`));
  const store = { ...b.run('store'), effect: 'setting', target: 'chosen' };
  const map = b.mapOf([b.elsewhere('select', [...runs, store]), b.elsewhere('log', [b.run('log')])]);
  const labels = [...runs, store].map(({ at, label }) => ({ points: 'call', at, symbol: label, text: `Do ${label}` }));
  const sequence = overviewOf({ ...map, narrative: { labels, roles: {}, scenarios: [] } });
  expect(messagesOf(sequence.items)[2].text).toBe('Possible steps: Do step1; Do store; and 4 more');
});

test('a tool that hands all its work to one function shows the decisions of that function', () => {
  const b = flowBuilder();
  const steps = [b.elsewhere('work', [b.branch('force', [b.run('rm')], [b.prompt('Sure?')])])];
  expect(linesOf(overviewOf(b.mapOf(steps)))).toEqual([
    'if `force`:',
    '  3. Sample to Processes: Run rm',
    'otherwise:',
    '  4. Sample to User: [WAITS ON EXTENSION UI] Input box “Sure?”',
    '5. Sample to Chat host: Success “Done”',
  ]);
});

test('a reply that a helper builds is drawn where the tool returns it', () => {
  const b = flowBuilder();
  const steps = [
    b.elsewhere('refuse', [b.branch('isNotebook', [b.reply('No notebooks'), b.leave()])]),
    b.branch('refusal', [b.leave()]),
    b.run('make'),
  ];
  expect(linesOf(overviewOf(b.mapOf(steps)))).toEqual([
    'if `refusal`:',
    '  3. Sample to Chat host: Success “No notebooks”',
    '4. Sample to Processes: Run make',
    '5. Sample to Chat host: Success “Done”',
  ]);
});

test("an error that the tool's own catch can take is not drawn as its reply", () => {
  const b = flowBuilder();
  const steps = [
    b.attempt(
      [b.branch('!installer', [b.reply('No installer', 'error'), b.leave('throw')]), b.run('pip')],
      [b.reply('It failed'), b.leave()],
    ),
  ];
  expect(linesOf(overviewOf(b.mapOf(steps)))).toEqual([
    'if `!installer`:',
    '  3. Sample: To the catch below: Error “No installer”',
    'otherwise:',
    '  4. Sample to Processes: Run pip',
    'if an error is caught:',
    '  5. Sample to Chat host: Success “It failed”',
    '6. Sample to Chat host: Success “Done”',
  ]);
});

test('what a tool does while it prepares stands before it is run, though no approval is asked', () => {
  const b = flowBuilder();
  const map = b.mapOf([b.run('make')], [b.call('Sample.prepareInvocation', [b.run('probe')])]);
  expect(
    messagesOf(overviewOf(map).items)
      .map(({ text }) => text)
      .slice(1, 4),
  ).toEqual(['Run probe', 'Run the tool, without asking', 'Run make']);
});

test('a step stands for every prompt that a wrapper can show at its line', () => {
  const b = flowBuilder();
  const [short, long] = ['Short', 'Long'].map((label) => ({ ...b.prompt(label), forwards: true }));
  const map = b.mapOf([
    b.elsewhere('ask', [b.call('wrapper', [b.branch('isShort', [short], [long])])]),
    b.elsewhere('make', [b.run('make')]),
  ]);
  const prompts = map.tools[0].routes[0].effects.filter(({ kind }) => kind === 'ui');
  expect(prompts).toHaveLength(2);
  expect(messagesOf(overviewOf(map).items).flatMap(({ waits, effects }) => (waits ? [effects] : []))).toEqual([
    prompts.map(({ id }) => id),
  ]);
});

test('a prompt under many steps is drawn once, after the checks that stand before it', () => {
  const b = flowBuilder();
  const { flow } = b.elsewhere('find', [b.branch('!found', [b.prompt('Install?')])]);
  const lookUps = ['first', 'second', 'third'].map((name) => b.elsewhere(name, [b.callTo(flow)]));
  const steps = [b.branch('!trusted', [b.reply('Not trusted'), b.leave()]), ...lookUps];
  expect(linesOf(overviewOf(b.mapOf(steps))).slice(2, -1)).toEqual([
    '4. Sample: Run code in `first`',
    'when `!found`:',
    '  5. Sample to User: [WAITS ON EXTENSION UI] Input box “Install?” (other steps lead there too)',
  ]);
});

test('a step that stands for more opens, hides no reply, and has the source of its own words', () => {
  const b = flowBuilder();
  const runs = ['a', 'b', 'c', 'd'].map(b.run);
  const steps = [b.elsewhere('build', [...runs, b.reply('Built')]), b.elsewhere('clean', [b.run('clean')])];
  const [, , work, reply] = messagesOf(overviewOf(b.mapOf(steps)).items);
  expect([work.text, work.at, reply.text]).toEqual([
    'Possible steps: Run a; and 3 more (in `build`)',
    runs[0].at,
    'Success “Built”',
  ]);
  expect(messagesOf(work.folded.items).map(({ text }) => text)).toEqual(['Run a', 'Run b', 'Run c', 'Run d']);
});

test('a folded step opens the diagram that most of its prompts have, and lists those that read otherwise here', () => {
  const b = flowBuilder();
  const asks = ['B', 'C', 'D', 'E', 'F'].map((name) => b.branch(`wants${name}`, [b.prompt(name)]));
  const first = b.prompt('A');
  const inner = b.elsewhere('wizard', [first, ...asks]);
  const reworded = b.elsewhere('wizard', [{ ...first, label: 'Other A' }, ...asks]);
  const outer = b.elsewhere('outer', [b.prompt('Outer'), reworded]);
  const [, one, other] = allSequences(buildDiagrams(b.mapOf([b.branch('direct', [inner], [outer])])));
  expect(messagesOf(other.items).map(({ text, folded }) => [text, folded])).toEqual([
    ['Input box “Outer”', undefined],
    ['Input box “Other A”', undefined],
    ['Input box “A” (a wizard of up to 6 prompts)', one],
  ]);
  expect(toMermaid(one).match(/WAITS|rect/g)).toEqual(['rect', 'WAITS']);
});

test('states are compared by the code behind their steps, inside folds too', () => {
  const b = flowBuilder();
  const [name, place, size, check] = [
    b.prompt('Name'),
    b.prompt('Place'),
    b.prompt('Size'),
    b.elsewhere('check', [b.run('check')]),
  ];
  const [left, right] = [
    [b.elsewhere('ask', [name, place]), b.elsewhere('old', [b.run('make')]), check],
    [b.elsewhere('ask', [size, name, place]), b.elsewhere('new', [b.run('make')]), check],
  ].map((steps) => overviewOf(b.mapOf(steps)));
  const { differenceOf } = align(left, right);
  const [asks, ...others] = messagesOf(right.items).slice(2, 5);
  expect([asks, ...others].map((step) => differenceOf.right([step]))).toEqual(['inside', 'only', undefined]);
  expect(messagesOf(asks.folded.items).map((step) => differenceOf.right([asks, step]))).toEqual([
    'only',
    undefined,
    undefined,
  ]);
  expect(differenceOf.left([messagesOf(left.items)[2]])).toBe('inside');
});

/** The diagram of a scenario in which a raced call has these steps. */
function stoppedIn(stepsOf) {
  const b = flowBuilder();
  const work = b.call('work', stepsOf(b), { abandonedOnCancel: true });
  const map = b.mapOf([work]);
  const { abandonedOnCancel, ...cutOff } = work;
  const [route] = b.mapOf([b.call('log', [b.run('log')], { wait: 'detached' }), { ...cutOff, wait: 'detached' }])
    .tools[0].routes;
  map.derivedScenarios = [
    {
      id: 'stop',
      title: 'Stop',
      tool: 'sample',
      input: { interactive: false },
      current: [{ route }],
      ideal: [],
      changes: [],
    },
  ];
  return buildDiagrams(map).scenarios.stop.current[0].sequence;
}

test('a prompt before Stop is a wait, and one after it is not', () => {
  const { items, ending } = stoppedIn((b) => [b.prompt('Name'), b.stop(), b.prompt('Port')]);
  const shown = messagesOf(items).filter(({ to }) => to === 'user');
  expect(shown.map(({ text, waits }) => [text, waits])).toEqual([
    ['Input box “Name”', true],
    ['Input box “Port” (not awaited)', false],
  ]);
  expect(ending.happened[0]).toBe('It waits on a person before Stop');
});

test('a scenario that is stopped awaits its steps until then', () => {
  const { items, ending } = stoppedIn((b) => [b.run('create'), b.stop(), b.run('select')]);
  expect(
    messagesOf(items)
      .map(({ text }) => text)
      .slice(0, 6),
  ).toEqual([
    'Call sample with interactive: false',
    'Run the tool, without asking',
    'Run log (not awaited)',
    'Run create',
    'Press Stop',
    'Run select (not awaited)',
  ]);
  expect(ending.happened).toEqual(['No wait in this story', 'Not stopped: Run log; Run create; Run select']);
});

const example = await exampleMap();
const diagrams = buildDiagrams(example);
const overviews = example.tools.flatMap(({ name, routes }) =>
  routes.map((route) => ({
    name,
    route,
    ...diagrams.overviews[name].find(({ states }) => states.includes(route.state)),
  })),
);

test('each overview marks the gaps that reach its tool in its state, and no others', () => {
  for (const { name, route, sequence } of overviews) {
    const reaching = example.findings.filter(({ reach }) =>
      reach.some(({ tool, states }) => tool === name && states.includes(route.state)),
    );
    const messages = messagesOf(sequence.items);
    expect(new Set(messages.flatMap(({ findings }) => findings))).toEqual(new Set(reaching.map(({ id }) => id)));
    expect(/⚑|GAP/.test(toMermaid(sequence))).toBe(reaching.length > 0);
  }
});

test('a scenario draws the gap that it is about, though that lies in the manifest', () => {
  const gap = example.findings.find(
    ({ rule, reach }) => rule === 'unused-input' && reach[0].tool === 'create_database',
  );
  const map = structuredClone(example);
  const scenario = map.narrative.scenarios.find(({ id }) => id === 'create');
  const run = scenario.current.find(({ route }) => route.state === 'files');
  map.findings.find(({ id }) => id === gap.id).reach.push({ tool: scenario.tool, states: ['files'] });
  run.remark.evidence = [{ kind: 'finding', id: gap.id }];
  const { sequence } = buildDiagrams(map).scenarios.create.current.find(({ states }) => states.includes('files'));
  expect(
    messagesOf(sequence.items)
      .filter(({ text }) => text.startsWith('GAP'))
      .map(({ findings }) => findings),
  ).toEqual([[gap.id]]);
});

test("the label under a prompt is its witness's trigger, and no condition of the diagram's own", () => {
  const labelled = (items) =>
    items.flatMap((item) => {
      if (item.kind === 'message') return labelled(item.folded?.items ?? []);
      return item.arms.flatMap(({ label, items }) => [
        ...(label.startsWith('when ') ? [[label, items[0]]] : []),
        ...labelled(items),
      ]);
    });
  const found = overviews.flatMap(({ route, sequence }) =>
    labelled(sequence.items).map(([label, { at }]) => {
      const prompt = route.effects.find(
        ({ kind, location }) => kind === 'ui' && location.file === at.file && location.line === at.line,
      );
      return [label, triggerOf(prompt).map((reason) => `when ${describeCondition(reason, example.narrative.labels)}`)];
    }),
  );
  expect(found.length).toBeGreaterThan(1);
  for (const [drawn, trigger] of found) expect(trigger).toContain(drawn);
});
