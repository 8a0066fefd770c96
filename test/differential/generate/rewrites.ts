import type { SampleExtension } from '../../support/sample.ts';
import { HELPERS } from './helpers.ts';
import { print } from './print.ts';
import type { Program } from './program.ts';

/** Replaces what matches outside string literals. */
function edit(program: Program, pattern: RegExp, replace: (found: string) => string) {
  const outsideStrings = new RegExp(`('[^']*')|${pattern.source}`, 'g');
  const change = (text: string) => text.replace(outsideStrings, (found, literal) => literal ?? replace(found));
  return print(program).extensions.map((extension) => ({
    ...extension,
    files: Object.fromEntries(Object.entries(extension.files).map(([path, text]) => [path, change(text)])),
  }));
}

const OWN_NAMES = new RegExp(
  `\\b(?:[A-Za-z]+\\d+|main|beside|job|run|work|deferred|picker|${Object.keys(HELPERS).join('|')})\\b`,
);

type Rewrite = (program: Program) => SampleExtension[];

/** Other spellings of the same program. Each tool must keep its verdict. */
export const SPELLINGS: Record<string, Rewrite> = {
  renamed: (program) => edit(program, OWN_NAMES, (name) => `_${[...name].reverse().join('')}`),
  reformatted: (program) =>
    edit(program, /[({,\n]|(?<![.?])\.(?!\.)/, (mark) => (mark === '.' ? '\r\n\t.' : `${mark} // await\r\n`)),
  extracted: (program) => print(program, { extract: true }).extensions,
  chained: (program) => print(program, { chain: true }).extensions,
};

/** It is long, for a tracer that counts characters, and looks like code, for one that matches patterns. */
const COMMENT = `/* ${'await vscode.window.showQuickPick(items); token.dispose(); throw new Error(); '.repeat(25)}*/`;

/** The very same code, laid out otherwise. Each tool must keep its verdict and its blocking prompts. */
export const LAYOUTS: Record<string, Rewrite> = {
  reordered: (program) => print(program, { reverse: true }).extensions,
  // A prompt is known by the label on its line, so lines are added only between lines.
  padded: (program) => edit(program, /[{\n]/, (mark) => `${mark}${COMMENT}${mark === '{' ? '' : '\n'}`),
};

export const REWRITES = { ...SPELLINGS, ...LAYOUTS };
