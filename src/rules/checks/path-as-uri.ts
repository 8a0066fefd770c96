import type { NoteStep } from '../../model/flow.ts';
import { alternativesOf, inputPaths } from '../../model/input-schema.ts';
import { locationKey } from '../../model/location.ts';
import { guardsAt } from '../../summary/all-paths.ts';
import { affirms } from '../../summary/guards.ts';
import type { Rule, TracedRoute } from '../rule.ts';
import { notesIn, type Reached, whereabouts } from '../support/awaited.ts';

export const pathAsUri: Rule = {
  name: 'path-as-uri',
  summary: 'An input that is described as a path reaches Uri.parse untested, which breaks on Windows.',
  advice: 'Use Uri.file for a path, and Uri.parse only for text that starts with a scheme and "://".',
  inRoute: (traced) =>
    notesIn(traced.visits, 'parses-input')
      .filter((parse) => isDescribedAsPath(traced, parse.step.name) && !isTested(traced, parse))
      .map(({ step: { name, at }, visit }) => ({
        severity: 'high',
        title: (place) => `${place} parses a path as a URI`,
        experience:
          `The model is told that ${name} is a path. On Windows it sends one such as C:\\src\\a.txt, and Uri.parse takes ` +
          'the drive letter for a scheme, so the file is not found. Anywhere, a # or a ? cuts the path short.',
        ...whereabouts(visit, at),
        locations: [at],
      })),
};

const SPEAKS_OF_A_PATH =
  /(?<!\b(?:UR[LI]|not an?|not a file|JSON|API) )\b(?:file ?|fs)?path(?:name)?s?\b|\babsolute (?:file|folder|directory)/i;

/** The word in an example such as `file:///path/to/a.txt` describes nothing. */
const URIS = /\w:\/\/\S*/g;

/** A list of paths is described on the list, or on its items. */
function isDescribedAsPath({ tool }: TracedRoute, input: string): boolean {
  const { schema } = inputPaths(tool.inputSchema).find(({ path }) => path === input) ?? {};
  return alternativesOf(schema)
    .flatMap((one) => [one, ...alternativesOf(one.items)])
    .some((one) =>
      SPEAKS_OF_A_PATH.test(`${one.description ?? one.markdownDescription ?? one.title}`.replace(URIS, '')),
    );
}

/** A `try` is no test, since `Uri.parse` accepts a Windows path. Nor is finding that the path is absolute. */
function isTested({ visits }: TracedRoute, { step, flow, guards, visit }: Reached<NoteStep>): boolean {
  const conditions = [...guardsAt(visits, visit).values(), ...guards.values()].map(({ condition }) => condition);
  return notesIn(visits, 'tests-input').some((test) => {
    if (test.step.name !== step.name) return false;
    if (test.step.value === 'parsed' || test.step.value === 'file')
      return test.flow === flow && test.handling.length === 0;
    if (test.step.value === 'scheme') return true;
    return conditions.some((one) => locationKey(one.at) === locationKey(test.step.at) && !affirms(one));
  });
}
