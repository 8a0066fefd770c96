import { toString as textOf } from 'mdast-util-to-string';
import { ts } from 'ts-morph';
import { baselineOf } from '../../src/compare/check/baseline.ts';
import { toSarif } from '../../src/compare/check/sarif.ts';
import { explainWaits } from '../../src/compare/why/explain-waits.ts';
import { allSequences, buildDiagrams } from '../../src/diagram/build.ts';
import { describeTrigger } from '../../src/diagram/reasons.ts';
import { describeCondition } from '../../src/diagram/wording.ts';
import { symbolAt } from '../../src/index/names.ts';
import { allSteps } from '../../src/model/flow.ts';
import { type Location, locationKey } from '../../src/model/location.ts';
import type { ToolMap } from '../../src/model/map.ts';
import { type Effect, isBlockingPrompt, type Route } from '../../src/model/route.ts';
import { markdown } from '../../src/report/markdown.ts';
import { pageIndexOf } from '../../src/report/page-index.ts';
import { renderPages } from '../../src/report/render-pages.ts';
import { collect } from '../../src/site/data/collect.ts';

// What must be true of every witness. Each function gives what is not, in words.

export type ReadSource = (at: Location) => string;

const named = ({ location }: Effect) => `${location.file}:${location.line}`;
const promptsOf = (route: Route) => route.effects.filter(isBlockingPrompt);

const parsed = new Map<string, Map<number, ts.Node[]>>();

/** The nodes that start on a line, by the compiler's own parse of the file. */
function nodesAt(read: ReadSource, at: Location): ts.Node[] {
  const text = read(at);
  if (!parsed.has(text)) {
    const file = ts.createSourceFile(at.file, text, ts.ScriptTarget.Latest, true);
    const lines = new Map<number, ts.Node[]>();
    const add = (node: ts.Node) => {
      const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      lines.set(line, [...(lines.get(line) ?? []), node]);
      node.forEachChild(add);
    };
    file.forEachChild(add);
    parsed.set(text, lines);
  }
  return parsed.get(text).get(at.line) ?? [];
}

/** The flows that hold a whole path, one calling the next at the places given. Undefined where an edge is missing. */
function flowsAlong({ flows }: Pick<ToolMap, 'flows'>, id: string, path: Location[]) {
  const [at, ...rest] = path;
  for (const step of allSteps(flows[id].steps)) {
    if (!('wait' in step) || step.wait !== 'blocks' || locationKey(step.at) !== locationKey(at)) continue;
    const below =
      rest.length === 0 ? step.kind === 'effect' && [] : step.flow && flowsAlong({ flows }, step.flow, rest);
    if (below) return [flows[id], ...below];
  }
}

function pathFaults(map: Pick<ToolMap, 'flows'>, route: Route, prompt: Effect, read: ReadSource): string[] {
  const { path, pathSymbols, location } = prompt;
  const flows = flowsAlong(map, route.flow, path);
  if (!flows) return ['its path is no chain of awaited steps'];
  const isCalling = (node: ts.Node) =>
    ts.isCallLikeExpression(node.parent) ||
    ts.isAwaitExpression(node.parent) ||
    ts.isReturnStatement(node) ||
    ts.isPropertyAccessExpression(node.parent) ||
    ts.isFunctionLike(node);
  // A tool's own flow stands at its declaration, which is no call.
  const strays = path.filter(
    (at, depth) =>
      !flows[depth].tool && !nodesAt(read, at).some((node) => isCalling(node) && symbolAt(node) === pathSymbols[depth]),
  );
  return [
    ...(path.some((at) => locationKey(at) === locationKey(location)) ? [] : ['its path lacks its own line']),
    ...strays.map((at) => `${at.file}:${at.line} is no call of the function that its path names`),
  ];
}

function conditionFaults({ conditions }: Effect, read: ReadSource): string[] {
  const words = conditions.map((condition) => describeCondition(condition));
  return conditions.flatMap((condition, index) => {
    const opposite = describeCondition({ ...condition, holds: !condition.holds });
    return [
      (words.indexOf(words[index]) < index || conditions.findIndex(({ text }) => text === condition.text) < index) &&
        `it says ${words[index]} twice`,
      words.includes(opposite) && `it says ${words[index]} and its opposite`,
      nodesAt(read, condition.at).length === 0 && `${words[index]} stands at no code`,
    ].filter(Boolean);
  });
}

/** Each witness has its cited line and only edges that are in the source, and says nothing twice or both ways. */
export const witnessFaults = (map: Pick<ToolMap, 'flows' | 'tools'>, read: ReadSource): string[] =>
  map.tools.flatMap(({ name, routes }) =>
    routes.flatMap((route) =>
      promptsOf(route).flatMap((prompt) =>
        [...pathFaults(map, route, prompt, read), ...conditionFaults(prompt, read)].map(
          (fault) => `${name} (${route.state}), ${named(prompt)}: ${fault}`,
        ),
      ),
    ),
  );

/** Whether a text has these parts, in this order. */
function hasInOrder(text: string, parts: string[]): boolean {
  let from = 0;
  return parts.every((part) => {
    from = text.indexOf(part, from);
    return from >= 0;
  });
}

const unmarked = (text: string) => text.replaceAll('`', '');
const linesOf = (path: Location[]) => path.map(({ file, line }) => `${file.split('/').at(-1)}:${line}`);

const labelsIn = (items) =>
  items.flatMap((item) =>
    (item.arms ?? []).flatMap((arm) => [{ label: arm.label, items: arm.items }, ...labelsIn(arm.items)]),
  );

/** The pages, the diagrams, the review page, `why` and SARIF show the map's witness, and none of their own. */
export function viewFaults(map: ToolMap): string[] {
  const labels = map.narrative?.labels;
  const diagrams = buildDiagrams(map);
  const pages = renderPages(map, diagrams);
  const pageIndex = pageIndexOf(map, diagrams, []);
  const review = collect(map, diagrams);
  const shown = (text: string) => unmarked(textOf(markdown.parse(text)));
  const entries = pages.get('prompts.md')?.split('\n## ') ?? [];
  const { results } = JSON.parse(toSarif(map, baselineOf(map), [])).runs[0];
  const faults: string[] = [];
  const check = (view: string, prompt: Effect, holds: boolean) => holds || faults.push(`${view}: ${named(prompt)}`);

  for (const tool of map.tools) {
    const page = shown(pages.get(pageIndex.tools.get(tool.name)));
    for (const route of tool.routes) {
      const why = explainWaits(map, tool.name, { state: route.state, all: true }).split(/\n {2}\d+\. /);
      const { facts } = review.tools
        .find(({ name }) => name === tool.name)
        .routes.find(({ state }) => state === route.state);
      for (const [index, prompt] of promptsOf(route).entries()) {
        const trigger = describeTrigger(prompt, labels);
        const conditions = prompt.conditions.map((condition) => describeCondition(condition, labels));
        const fact = facts.find(({ id }) => id === prompt.id);
        const said = [...fact.trigger.clauses, ...fact.conditions].map(({ words }) => words);
        check('why', prompt, hasInOrder(why[index + 1], [trigger, 'Path:', ...linesOf(prompt.path)]));
        check(
          'why',
          prompt,
          conditions.every((words) => why[index + 1].includes(words)),
        );
        check(
          'review page',
          prompt,
          `${linesOf(fact.path)} ${said.sort()}` === `${linesOf(prompt.path)} ${conditions.sort()}`,
        );
        check('tool page', prompt, prompt.afterPrompt || page.includes(unmarked(describeTrigger(prompt, labels, 1))));
      }
    }
  }
  for (const { witness, code } of pageIndex.prompts.values()) {
    const entry = shown(entries.find((text) => text.includes(`"${code.toLowerCase()}"`)));
    const path = linesOf(witness.after ? witness.path.slice(-1) : witness.path);
    check('prompts.md', witness, hasInOrder(entry, [unmarked(describeTrigger(witness, labels, 1)), ...path]));
  }
  const prompts = map.tools.flatMap(({ routes }) => routes.flatMap(promptsOf));
  for (const finding of map.findings.filter(({ rule }) => rule === 'blocks-on-ui')) {
    const own = prompts.filter(({ id }) => finding.prompts.includes(id));
    const { codeFlows } = results.find(({ partialFingerprints: ids }) => ids['toolflow/v1'] === finding.id);
    const steps = codeFlows[0].threadFlows[0].locations.map(
      ({ location }) => location.physicalLocation.region.startLine,
    );
    check(
      'gap',
      own[0],
      own.some(({ path }) => `${linesOf(path)}` === `${linesOf(finding.path)}`),
    );
    check('SARIF', own[0], `${steps}` === `${finding.path.map(({ line }) => line)}`);
  }
  for (const { label, items } of allSequences({ ...diagrams, scenarios: {} }).flatMap((each) => labelsIn(each.items))) {
    const witnesses = prompts.filter(({ id }) => items.length === 1 && items[0].effects?.includes(id));
    if (!label.startsWith('when ') || witnesses.length === 0) continue;
    const says = ({ conditions }: Effect) =>
      conditions.some((condition) =>
        `when ${describeCondition(condition, labels)}`.startsWith(label.replace(/…`?$/, '')),
      );
    check(`diagram (${label})`, witnesses[0], witnesses.some(says));
  }
  return faults;
}
