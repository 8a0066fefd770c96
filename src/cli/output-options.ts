import { type Command, InvalidArgumentError } from 'commander';
import type { RenderOptions } from '../pipeline/render-map.ts';

type Formats = NonNullable<RenderOptions['images']>;
const FORMATS: Formats = ['svg', 'png', 'pdf'];

/** The options that `map` and `render` share. */
export const withOutputOptions = (command: Command): Command =>
  command
    .option('--templates <dir>', 'a folder of Handlebars templates that replace the bundled ones of the same name')
    .option('--images <formats>', `also write each diagram as a picture: any of ${FORMATS.join(',')}`, parseFormats)
    .option('--browser <path>', 'the Chrome, Chromium or Edge that draws the pictures');

/** An unset shell variable must not turn into the current folder. */
export function parseFolder(path: string): string {
  if (path === '') throw new InvalidArgumentError('It is empty. Give a folder.');
  return path;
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
