import { buildDiagrams } from '../diagram/build.ts';
import { MAP_FILE } from '../model/load.ts';
import type { ToolMap } from '../model/map.ts';
import { loadRecording } from '../model/replay.ts';
import { encodeMap } from '../model/serialize.ts';
import { evaluationKit } from '../report/evaluation-kit.ts';
import { renderPages } from '../report/render-pages.ts';
import { screenshotFiles, sightingsOf } from '../report/sightings.ts';
import { asShown } from '../rules/as-shown.ts';
import { reviewPage } from '../site/review-page.ts';
import type { EncodedMap } from './analyse-in-thread.ts';
import { keepWholeMap } from './keep-whole-map.ts';
import { type Log, stage } from './progress.ts';
import { type Output, REVIEW_FILE, writeOutput } from './write-output.ts';

export interface RenderOptions {
  /** A folder of Handlebars templates that replace the bundled ones of the same name. */
  templates?: string;
  /** Also writes each diagram as a picture, in these formats. */
  images?: ('svg' | 'png' | 'pdf')[];
  /** The Chrome, Chromium or Edge that draws the pictures. */
  browser?: string;
  /** A replay.json, or its folder. The scenarios and gaps that it saw are marked. */
  replay?: string;
  log?: Log;
}

/** Writes a map, its pages and its review page to a folder. Bad input throws `InputError`. */
export async function renderMap(map: ToolMap, folder: string, options: RenderOptions = {}): Promise<void> {
  await renderEncoded({ map, bytes: encodeMap(map) }, folder, options);
}

export async function renderEncoded(encoded: EncodedMap, folder: string, options: RenderOptions): Promise<void> {
  await writeOutput(await composeOutput(encoded, folder, options), folder, options.log);
}

function withReplay(plain: ToolMap, replay: string): EncodedMap {
  const map = { ...plain, sightings: sightingsOf(plain, loadRecording(replay)) };
  return { map, bytes: encodeMap(map) };
}

/** The files for a folder, which is only read, for the pictures that it already holds. */
export async function composeOutput(encoded: EncodedMap, folder: string, options: RenderOptions): Promise<Output> {
  const { map: saved, bytes } = options.replay === undefined ? encoded : withReplay(encoded.map, options.replay);
  const { templates, images: formats = [], browser, log } = options;
  if (saved.partial !== undefined) keepWholeMap(folder);
  const map = asShown(saved);
  const diagrams = await stage('diagrams', () => buildDiagrams(map));
  const pictures =
    formats.length > 0
      ? await (await import('../images/draw-pictures.ts')).drawPictures(diagrams, { formats, browser, folder, log })
      : undefined;
  const drawn = pictures?.files ?? new Map();
  const pages = await stage('pages', () => renderPages(map, diagrams, { templates, pictures: [...drawn.keys()] }));
  const review = await stage('review page', () => reviewPage(map, diagrams));
  const files: Output['files'] = new Map([
    ...pages,
    ...drawn,
    ...screenshotFiles(map),
    ...evaluationKit(map),
    [MAP_FILE, bytes],
    [REVIEW_FILE, review],
  ]);
  return { files, failure: pictures?.failure?.message };
}
