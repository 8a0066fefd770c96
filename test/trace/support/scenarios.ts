import { ts } from 'ts-morph';
import { describe, expect, test } from 'vitest';
import type { Supposition } from '../../../src/trace/request.ts';
import { DEFAULT_STATE, TOOL, traceSamples } from '../../support/sample.ts';
import { extensionsOf } from './fixture.ts';
import { compareMarks, effectMarks } from './marks.ts';
import type { RouteCase } from './routes.ts';

/** The innermost node of the entry that is written as `text`, or else the function of that name. */
export function nodeFor(file: ts.SourceFile, text: string) {
  const search = (node: ts.Node): ts.Node | undefined => {
    if (ts.isFunctionDeclaration(node) && node.name?.text === text) return node;
    return ts.forEachChild(node, search) ?? (node.getText(file) === text ? node : undefined);
  };
  const found = search(file);
  if (!found) throw new Error(`The fixture has no "${text}".`);
  return found;
}

interface ScenarioCase extends RouteCase {
  input?: Record<string, unknown>;
  supposes?: Record<string, Supposition>;
  /** The kind of each outcome, with the text of a result. */
  ends: string[];
}

export function scenarios(title: string, cases: Record<string, ScenarioCase>) {
  describe(title, () => {
    test.each(Object.entries(cases))('%s', async (_name, { input = {}, supposes = {}, ...fixture }) => {
      const extensions = extensionsOf(fixture);
      const state = { ...DEFAULT_STATE, ...fixture.state };
      const result = await traceSamples(extensions, ([{ entry }]) => {
        const assumptions = Object.entries(supposes).map(([text, one]) => ({
          node: nodeFor(entry, text),
          supposes: one,
        }));
        return { scenarios: [{ tool: TOOL, state, input, assumptions }] };
      });
      const [route] = result.scenarios;
      const { expected, found } = compareMarks(extensions, effectMarks(route));
      const ends = route.outcomes.map(({ kind, text }) => (kind === 'result' ? `result ${text}` : kind)).sort();
      expect([route.verdict, ends, ...found]).toEqual([fixture.verdict, fixture.ends, ...expected]);
    });
  });
}
