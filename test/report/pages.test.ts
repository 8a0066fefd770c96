import { visit } from 'unist-util-visit';
import { describe, expect, test } from 'vitest';
import { allSequences, buildDiagrams } from '../../src/diagram/build.ts';
import { messagesOf } from '../../src/diagram/sequence.ts';
import { toText } from '../../src/diagram/text.ts';
import { serializeMap } from '../../src/model/serialize.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { brokenLinks } from '../../src/report/check-links.ts';
import { markdown } from '../../src/report/markdown.ts';
import { renderPages } from '../../src/report/render-pages.ts';
import { exampleMap } from '../support/example.ts';
import { toolEntry, writeExtension } from '../support/extension.ts';
import { parseMermaid } from '../support/mermaid.ts';
import { pagesOf, tableAfter } from './read-pages.ts';

function nodesOf(pages: Map<string, string>, type: string) {
  const found = [];
  for (const page of pages.values()) visit(markdown.parse(page), type, (node) => void found.push(node));
  return found;
}

const diagramsIn = (pages) =>
  nodesOf(pages, 'code')
    .filter(({ lang }) => lang === 'mermaid')
    .map(({ value }) => value);

const mapOfTool = (body: string, entry = {}) =>
  buildMap([
    writeExtension({
      manifest: { contributes: { languageModelTools: [toolEntry('sample', entry)] } },
      files: {
        'src/extension.ts': `import * as vscode from 'vscode';
          const reply = (text: string) => new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
          export function activate() { vscode.lm.registerTool('sample', { async invoke() { ${body} } }); }`,
      },
    }),
  ]);

describe('the example', () => {
  test('every diagram is on a page, parses and fits', async () => {
    const map = await exampleMap();
    const sequences = allSequences(buildDiagrams(map));
    const sources = diagramsIn(pagesOf(map));
    expect(sources).toHaveLength(sequences.length + 1); // and the legend
    for (const source of sources) expect((await parseMermaid(source)).arrows).not.toEqual([]);
    expect(Math.max(...sequences.map(({ items }) => messagesOf(items).length))).toBeLessThanOrEqual(25);
  });

  test('no link is broken, and every page is linked', async () => {
    const pages = pagesOf(await exampleMap());
    expect(brokenLinks(pages)).toEqual([]);
    const isLinked = (path: string) => brokenLinks(new Map([...pages].filter(([other]) => other !== path))).length > 0;
    expect([...pages.keys()].filter((path) => !isLinked(path))).toEqual([]);
  });

  test('every diagram of a scenario ends with what the agent is told, and what happened', async () => {
    const pages = [...pagesOf(await exampleMap())].filter(([path]) => path.startsWith('scenarios/'));
    const endings = diagramsIn(new Map(pages)).map((source) => source.match(/THE AGENT IS TOLD|WHAT REALLY HAPPENED/g));
    expect(new Set(endings.map(String))).toEqual(new Set(['THE AGENT IS TOLD,WHAT REALLY HAPPENED']));
  });

  test("a tool's page leads with where to fix, and a prompt that two tools share has one entry", async () => {
    const pages = pagesOf(await exampleMap());
    const page = pages.get('tools/create_database.md');
    expect(page.match(/^## .*/m)?.[0]).toBe('## Where to fix');
    expect(tableAfter(page, 'Where to fix')).toEqual([
      ['State', 'The call', 'Closes', 'Still open'],
      ['With containers', 'containers.createDatabase at src/tools/create.ts:24', '2 of 2', 'None'],
      ['With files', 'createSqliteFile at src/tools/create.ts:29', '1 of 1', 'None'],
    ]);
    expect(pages.get('prompts.md').match(/^## .*Which port/gm)).toHaveLength(1);
  });

  test('the link to a gap stays when other gaps go', async () => {
    const map = await exampleMap();
    const links = (findings) =>
      pagesOf({ ...map, findings })
        .get('gaps.md')
        .match(/<a name=".*?"><\/a>\S+/g);
    expect(links(map.findings.slice(2))).toEqual(links(map.findings).slice(2));
  });

  test('a saved map gives the same bytes', async () => {
    const map = await exampleMap();
    expect(pagesOf(JSON.parse(serializeMap(map)))).toEqual(pagesOf(map));
  });

  test('the first page says which tool can wait in which state, and what a variant comes to', async () => {
    const index = pagesOf(await exampleMap()).get('README.md');
    expect(tableAfter(index, 'The database tools')).toEqual([
      ['Tool', 'With containers', 'With files', 'Chat approval'],
      ['prepare_database', 'Can wait (3)', 'Can wait (2)', 'Nested tools'],
      ['create_database (hidden)', 'Can wait (2)', 'Can wait (1)', 'Always'],
      ['run_migration', 'Never waits', 'Never waits', 'Always'],
      ['describe_database', 'Never waits', 'Never waits', 'Never'],
    ]);
    expect(tableAfter(index, 'What differs between the states').map((row) => [row[0], row[2]])).toEqual([
      ['Set-up', 'The tools'],
      ['With containers', '–'],
      ['With files', 'Differs from “With containers” in 3 tools'],
      ['Setting on, Containers not installed', 'The same as “With files”'],
    ]);
  });

  test('facts link to the analysed commit, and a tree with changes says so', async () => {
    const map = await exampleMap();
    const commit = 'c0ffee'.padEnd(40, '0');
    map.checkouts = map.checkouts.map((checkout) => ({ ...checkout, github: 'acme/data', commit, dirty: true }));
    const pages = pagesOf(map);
    const { file, line } = map.tools.find(({ name }) => name === 'run_migration').implementation;
    expect(pages.get('tools/run_migration.md')).toContain(
      `(https://github.com/acme/data/blob/${commit}/${file}#L${line})`,
    );
    expect(pages.get('README.md')).toContain('**with uncommitted changes**');
  });

  test('only text whose evidence is gone is marked as stale', async () => {
    const map = JSON.parse(serializeMap(await exampleMap()), (key, value) => (key === 'stale' ? [] : value));
    const marked = () => [...pagesOf(map)].filter(([, page]) => page.includes('**⚠ Stale')).map(([path]) => path);
    expect(marked()).toEqual([]);
    map.narrative.questions[0].answer.stale = ['seed'];
    map.narrative.behaviours[0].why.stale = ['startContainer'];
    expect(marked()).toEqual(['questions.md', 'ownership.md']);
  });
});

describe('without a profile', () => {
  test('there are no empty pages, and no marks to explain', async () => {
    const pages = pagesOf(await mapOfTool("return reply('Done');"));
    expect([...pages.keys()]).toEqual(['README.md', 'tools/sample.md', 'scenarios/sample-success.md']);
    expect([...pages.values()].join()).not.toContain('✎');
    expect(brokenLinks(pages)).toEqual([]);
  });

  test('an extension with no tools gets one page that says so', async () => {
    const pages = pagesOf(
      await buildMap([writeExtension({ files: { 'src/extension.ts': 'export function activate() {}' } })]),
    );
    expect([...pages.keys()]).toEqual(['README.md']);
    expect(pages.get('README.md')).toContain('No agent tool is contributed');
  });

  test('a call that was not resolved is shown, and no page says that the tool never waits', async () => {
    const page = pagesOf(
      await mapOfTool("await vscode.commands.executeCommand('other.ask'); return reply('Done');"),
    ).get('tools/sample.md');
    expect(page).toContain('## What was not resolved\n\n- `other.ask`');
    expect(page).toContain('NOT RESOLVED');
    expect(page).not.toMatch(/never waits/i);
  });

  test('an error that the tool catches is not drawn as a reply', async () => {
    const map = await mapOfTool(
      "try { if (Math.random() > 0.5) throw new Error('Inner'); } catch {} return reply('Done');",
    );
    const [{ items }] = allSequences(buildDiagrams(map));
    expect(messagesOf(items).map(({ text }) => text)).toEqual([
      'Call sample',
      'Run the tool, without asking',
      'Success “Done”',
      'Success',
    ]);
  });

  test('text from the extension adds no markup, and no step to a diagram', async () => {
    const shapeWith = async (text: string) => {
      const literal = JSON.stringify(text);
      const inputSchema = {
        type: 'object',
        properties: { name: { type: 'string', description: text, default: text } },
      };
      const map = await mapOfTool(
        `await vscode.window.showInputBox({ prompt: ${literal} }); return reply(${literal});`,
        {
          displayName: text,
          modelDescription: text,
          userDescription: text,
          tags: [text],
          inputSchema,
        },
      );
      const pages = pagesOf(map);
      const arrows = [];
      for (const source of diagramsIn(pages)) arrows.push((await parseMermaid(source)).arrows.length);
      const types = ['html', 'link', 'image', 'heading', 'tableCell', 'code', 'emphasis', 'strong'];
      return { arrows, nodes: types.map((type) => nodesOf(pages, type).length), broken: brokenLinks(pages) };
    };
    expect(await shapeWith('x</script>|*a* ![b](c)\n\n# d\n```\nend;p0->>p1: e {{f}}')).toEqual(
      await shapeWith('Plain'),
    );
  });
});

test('a mark that reorders text reaches no page, not even in a block of code', async () => {
  const text = 'safe\u202egnp.exe';
  const inputSchema = {
    type: 'object',
    properties: { [text]: { description: text, minLength: 1, default: `\\|${text}` } },
  };
  const entry = { displayName: text, modelDescription: text, inputSchema };
  const pages = pagesOf(
    await mapOfTool(`await vscode.window.showInputBox({ prompt: '${text}' }); return reply('${text}');`, entry),
  );
  expect([...pages].filter(([, page]) => /\p{Bidi_Control}/u.test(page)).map(([path]) => path)).toEqual([]);
  const schemas = nodesOf(pages, 'code').filter(({ lang }) => lang === 'json');
  expect(schemas.map(({ value }) => JSON.parse(value))).toEqual([inputSchema]);
});

test('a diagram that is too long for Mermaid is given as text', async () => {
  const map = await mapOfTool("return reply('Done');");
  const diagrams = buildDiagrams(map);
  const [{ sequence }] = diagrams.overviews.sample;
  // Each of these takes four characters in Mermaid.
  messagesOf(sequence.items)[0].text = ';'.repeat(12_500);
  const page = renderPages(map, diagrams).get('tools/sample.md');
  expect(page).toContain('This diagram is too long for Mermaid, so it is given as text.');
  expect(nodesOf(new Map([['', page]]), 'code').map(({ lang, value }) => [lang, value])).toEqual([
    ['text', toText(sequence)],
  ]);
});

test('an ideal flow that differs only in its owner links to the one that is drawn, and names the owner', async () => {
  const map = await exampleMap();
  const diagrams = buildDiagrams(map);
  const { current, ideal } = diagrams.scenarios.create;
  const drawn = { ...ideal[0], states: current[0].states };
  const participants = drawn.sequence.participants.map((each) =>
    each.role === 'host' ? { ...each, title: 'Another' } : each,
  );
  const recast = { ...drawn, states: current[1].states, sequence: { ...drawn.sequence, participants } };
  diagrams.scenarios.create.ideal = [recast, drawn];
  const pages = renderPages(map, diagrams);
  expect(pages.get('scenarios/create.md').match(/^The same as.*|<a name="ideal-\d">/gm)).toEqual([
    '<a name="ideal-2">',
    'The same as in [With containers](#ideal-2), with Another in place of Chat host.',
  ]);
  expect(brokenLinks(pages)).toEqual([]);
});

test('the reason that texts are stale is given once, and they link to it', async () => {
  const map = JSON.parse(serializeMap(await exampleMap()));
  map.problems = [{ kind: 'stale', message: 'profile.yaml:3:1: `seed` is gone.' }];
  map.narrative.questions[0].answer.stale = ['`seed` is gone'];
  const pages = pagesOf(map);
  expect(pages.get('questions.md')).toContain('**⚠ Stale:** [note 1](README.md#note-1)');
  expect([...pages.values()].join().match(/`seed` is gone/g)).toHaveLength(1);
  expect(brokenLinks(pages)).toEqual([]);
});
