// Times the first view of a review page, and each kind of switch in it, up to the painted frame.
import { statSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { pathToFileURL } from 'node:url';
import { program } from 'commander';
import { chromium } from 'playwright-core';
import { findBrowser } from '../dist/images/find-browser.js';
import { median, runsOption } from './measure.mjs';

const TARGETS = { firstView: 1000, switch: 300 };

program.name('npm run bench:review --').argument('<file>', 'a review.html').addOption(runsOption).parse();
process.chdir(process.env.INIT_CWD ?? '.');
const [file] = program.args;
const stats = statSync(file, { throwIfNoEntry: false });
if (!stats?.isFile()) program.error(`There is no file at ${file}. Give the review.html that "toolflow map" wrote.`);
const executablePath = findBrowser() ?? program.error('Install Chromium, or set PUPPETEER_EXECUTABLE_PATH.');

/** Runs in the page. A task queued from an animation frame runs after that frame is painted. */
async function timeSwitches() {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const times = [];
  async function time(kind, act) {
    const [start, before] = [performance.now(), location.hash];
    act();
    await painted();
    if (location.hash !== before) times.push([kind, performance.now() - start]);
  }
  const all = (selector) => [...document.querySelectorAll(selector)];
  const click = (kind, selector) => time(kind, () => all(selector).at(-1)?.click());
  const follow = (kind, href) => time(kind, () => location.assign(href));

  const cells = [];
  for (const { href } of all('.top nav a').reverse()) {
    await follow('view', href);
    cells.push(...all('a.cell').map((cell) => cell.href));
  }
  for (const href of cells) {
    await follow('open a flow', href);
    await click('open a folded step', 'a.fold');
    await click('select a step', '.step .pick');
    await click('auto-approval', '.switch');
    await click('compare', '[aria-label="Compare with"] a:nth-child(2)');
    await click('state', '[aria-label="State"] a:not([aria-current])');
  }
  for (const query of ['e', 'se', 'sel', 'select']) await follow('search', `#view=search&q=${query}`);
  return times;
}

const firstViews = [];
const switches = new Map();
let version;
for (let run = 0; run < program.opts().runs; run++) {
  const browser = await chromium.launch({ executablePath });
  version = browser.version();
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(pathToFileURL(file).href);
  await page.locator('main h1').waitFor();
  firstViews.push(
    await page.evaluate(async () => {
      await document.fonts.ready;
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      return performance.now();
    }),
  );
  for (const [kind, time] of await page.evaluate(timeSwitches))
    switches.set(kind, [...(switches.get(kind) ?? []), time]);
  await browser.close();
}

const row = (name, ...cells) => console.log(name.padEnd(20) + cells.map((cell) => `${cell}`.padStart(10)).join(''));
function report(name, times, target) {
  const [middle, slowest] = [median(times, (time) => time), Math.max(...times)];
  row(name, times.length, ...[middle, slowest, target].map((time) => `${Math.round(time)} ms`));
}
console.log(`Chromium ${version}, ${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`);
console.log(`${file}: ${(stats.size / 1e6).toFixed(2)} MB, in ${program.opts().runs} fresh browsers at 1920x1080\n`);
row('', 'count', 'median', 'slowest', 'target');
report('first view', firstViews, TARGETS.firstView);
for (const [kind, times] of switches) report(kind, times, TARGETS.switch);
