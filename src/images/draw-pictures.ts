import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { allSequences } from '../diagram/build.ts';
import { picturePath } from '../diagram/file-names.ts';
import { toMermaid } from '../diagram/mermaid.ts';
import type { Diagrams } from '../diagram/sequence.ts';
import { count } from '../diagram/words.ts';
import { InputError } from '../model/input-error.ts';
import { type ImageFormat, openRenderer } from './mermaid-renderer.ts';

export type { ImageFormat };

export interface PictureOptions {
  formats: ImageFormat[];
  /** The output folder, which may hold pictures from an earlier run. It is only read. */
  folder: string;
  browser?: string;
  log?: (message: string) => void;
}

export interface Pictures {
  /** By path in the output folder: each diagram's source, and every picture that is up to date. */
  files: Map<string, string | Uint8Array>;
  /** Why some pictures are missing. It is returned, so that the pages can be written before it is thrown. */
  failure?: InputError;
}

interface Job {
  path: string;
  source: string;
  format: ImageFormat;
}

export async function drawPictures(
  diagrams: Diagrams,
  { formats, folder, browser, log }: PictureOptions,
): Promise<Pictures> {
  const files: Pictures['files'] = new Map();
  const earlier = (path: string): Buffer | undefined =>
    existsSync(join(folder, path)) ? readFileSync(join(folder, path)) : undefined;
  const sequences = allSequences(diagrams);
  const jobs: Job[] = [];
  for (const sequence of sequences) {
    const source = toMermaid(sequence, { title: true });
    const isUnchanged = earlier(picturePath(sequence, 'mmd'))?.toString() === source;
    files.set(picturePath(sequence, 'mmd'), source);
    for (const format of formats) {
      const path = picturePath(sequence, format);
      const picture = isUnchanged && earlier(path);
      if (picture) files.set(path, picture);
      else jobs.push({ path, source, format });
    }
  }
  log?.(`Drawing ${count(jobs.length, 'picture')}; ${sequences.length * formats.length - jobs.length} unchanged`);
  try {
    if (jobs.length > 0) await drawAll(jobs, files, { browser, log });
    return { files };
  } catch (error) {
    if (error instanceof InputError) return { files, failure: error };
    throw error;
  }
}

async function drawAll(
  jobs: Job[],
  files: Pictures['files'],
  { browser, log }: Pick<PictureOptions, 'browser' | 'log'>,
): Promise<void> {
  const renderer = await openRenderer(browser);
  try {
    // One at a time, as Chromium can put off the screenshot of a page that is behind another for minutes.
    for (const [index, { path, source, format }] of jobs.entries()) {
      const picture = await renderer.draw(source, format).catch((error: Error) => {
        throw new InputError(
          `The browser could not draw ${path} (${error.message}). Run again, or name another with --browser.`,
        );
      });
      files.set(path, picture);
      log?.(`  ${index + 1}/${jobs.length} ${path}`);
    }
  } finally {
    await renderer.close();
  }
}
