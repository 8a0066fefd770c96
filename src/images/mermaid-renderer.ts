import { InputError } from '../model/input-error.ts';
import { findBrowser } from './find-browser.ts';

export type ImageFormat = 'svg' | 'png' | 'pdf';

/** One browser that draws Mermaid sources. */
export interface MermaidRenderer {
  draw(source: string, format: ImageFormat): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** Wide enough that no diagram is shrunk, at twice the pixels so that it stays sharp on a slide. */
const VIEWPORT = { width: 1600, height: 900, deviceScaleFactor: 2 };

// Chromium's sandbox cannot start as root, in most containers or on Ubuntu's CI runners. The page
// that it would confine holds only Mermaid and escaped text.
const ARGUMENTS = process.platform === 'linux' ? ['--no-sandbox'] : [];

/** Chromium stamps a PDF with the time. Spaces take its place, so that the offsets in the file stay right. */
function withoutDates(pdf: Uint8Array): Uint8Array {
  const text = Buffer.from(pdf).toString('latin1');
  return Buffer.from(
    text.replace(/\/(?:Creation|Mod)Date \(D:[^)]*\)/g, (entry) => ' '.repeat(entry.length)),
    'latin1',
  );
}

export async function openRenderer(named?: string): Promise<MermaidRenderer> {
  const executablePath = findBrowser(named);
  if (!executablePath) {
    throw new InputError(
      'Pictures need a browser, and none was found. Install Chrome, Chromium or Edge (on Debian: apt install chromium), or name one with --browser or PUPPETEER_EXECUTABLE_PATH.',
    );
  }
  const [{ launch }, { renderMermaid }] = await Promise.all([import('puppeteer'), import('@mermaid-js/mermaid-cli')]);
  const browser = await launch({ executablePath, args: ARGUMENTS, pipe: true }).catch((error: Error) => {
    const [cause] = error.message.split('\n');
    throw new InputError(`${executablePath} did not start (${cause}). Name Chrome, Chromium or Edge with --browser.`);
  });
  return {
    async draw(source, format) {
      const { data } = await renderMermaid(browser, source, format, {
        viewport: VIEWPORT,
        pdfFit: true,
        mermaidConfig: { maxTextSize: source.length },
      });
      return format === 'pdf' ? withoutDates(data) : data;
    },
    close: () => browser.close(),
  };
}
