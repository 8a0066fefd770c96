import { type Command, InvalidArgumentError } from 'commander';
import type { RenderOptions } from '../pipeline/render-map.ts';

type Formats = NonNullable<RenderOptions['images']>;
const FORMATS: Formats = ['svg', 'png', 'pdf'];

/** The options that `map` and `render` share. */
export const withOutputOptions = (command: Command): Command =>
  command
    .option('--templates <dir>', 'a folder of Handlebars templates that replace the bundled ones of the same name')
    .option('--replay <dir>', 'mark what "toolflow replay" saw in a real VS Code, given its --out folder', parseFolder)
    .option('--images <formats>', `also write each diagram as a picture: any of ${FORMATS.join(',')}`, parseFormats)
    .option('--browser <path>', 'the Chrome, Chromium or Edge that draws the pictures');

/** An unset shell variable must not turn into the current folder. */
export function parseFolder(path: string): string {
  if (path === '') throw new InvalidArgumentError('It is empty. Give a folder.');
  return path;
}

export function parseInput(text: string): Record<string, unknown> {
  const advice = `Give a JSON object, in quotes for the shell: '{"name": "value"}'.`;
  let input: unknown;
  try {
    input = JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`It is not JSON. ${advice}`);
  }
  if (typeof input !== 'object' || input === null || Array.isArray(input)) throw new InvalidArgumentError(advice);
  return input as Record<string, unknown>;
}

function parseFormats(list: string): Formats {
  const asked = list
    .toLowerCase()
    .split(',')
    .map((format) => format.trim());
  if (asked.every((format) => FORMATS.some((known) => known === format)))
    return FORMATS.filter((known) => asked.includes(known));
  throw new InvalidArgumentError(`Give one or more of ${FORMATS.join(', ')}, with commas between them.`);
}
