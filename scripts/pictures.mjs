// Redraws docs/images from the bundled example.
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './install.mjs';
import './ready.mjs';

const SHOTS = {
  'review-page.png': '',
  'review-scenario.png': 'view=scenario&scenario=create&state=containers&beside=ideal&auto=on',
};
const DIAGRAM = 'create-current-containers.png';

const { main } = await import('../dist/cli/main.js');
const { findBrowser } = await import('../dist/images/find-browser.js');
const { chromium } = await import('playwright-core');

const [out, images] = [mkdtempSync(join(tmpdir(), 'toolflow-pictures-')), join(root, 'docs/images')];
process.on('exit', () => rmSync(out, { recursive: true, force: true }));
await main(['map', '--out', out, '--images', 'png']);
if (process.exitCode) process.exit();

mkdirSync(images, { recursive: true });
const diagram = readdirSync(out, { recursive: true }).find((path) => path.endsWith(DIAGRAM));
copyFileSync(join(out, diagram), join(images, 'diagram.png'));

const browser = await chromium.launch({ executablePath: findBrowser() });
for (const [name, fragment] of Object.entries(SHOTS)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 });
  await page.goto(`${pathToFileURL(join(out, 'review.html'))}#${fragment}`);
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: join(images, name) });
}
await browser.close();
