import type { SampleExtension } from '../../support/sample.ts';
import { HELPERS } from './helpers.ts';
import { print } from './print.ts';
import type { Step } from './program.ts';

/** Replaces what matches outside string literals. */
function edit(program: Step[], pattern: RegExp, replace: (found: string) => string) {
  const outsideStrings = new RegExp(`('[^']*')|${pattern.source}`, 'g');
  const change = (text: string) => text.replace(outsideStrings, (found, literal) => literal ?? replace(found));
  return print(program).extensions.map((extension) => ({
    ...extension,
    files: Object.fromEntries(Object.entries(extension.files).map(([path, text]) => [path, change(text)])),
  }));
}

const OWN_NAMES = new RegExp(
  `\\b(?:[A-Za-z]+\\d+|main|job|run|work|deferred|picker|${Object.keys(HELPERS).join('|')})\\b`,
);

/** Other spellings of the same program. */
export const REWRITES: Record<string, (program: Step[]) => SampleExtension[]> = {
  renamed: (program) => edit(program, OWN_NAMES, (name) => `_${[...name].reverse().join('')}`),
  reformatted: (program) =>
    edit(program, /[({,\n]|(?<![.?])\.(?!\.)/, (mark) => (mark === '.' ? '\r\n\t.' : `${mark} // await\r\n`)),
  extracted: (program) => print(program, { extract: true }).extensions,
  chained: (program) => print(program, { chain: true }).extensions,
};
