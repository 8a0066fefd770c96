import { describe, test } from 'vitest';
import { findBrowser } from '../../src/images/find-browser.ts';

/** Chrome, Chromium or Edge, found as the product finds it. */
export const browserPath = findBrowser();

/** A suite that needs a browser. Without one it is skipped by name, except under CI=true, where it fails. */
export function describeWithBrowser(name: string, suite: (executablePath: string) => void): void {
  if (browserPath) {
    describe(name, () => suite(browserPath));
  } else if (process.env.CI === 'true') {
    test(name, () => {
      throw new Error('These tests need Chromium. Install it, or set PUPPETEER_EXECUTABLE_PATH.');
    });
  } else {
    process.stderr.write(`Skipped, as no Chromium was found: ${name}\n`);
    describe.skip(name, () => suite(''));
  }
}
