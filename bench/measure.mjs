import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Option } from 'commander';

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export const runsOption = new Option('--runs <count>', 'how often to run each')
  .default(3)
  .argParser((text) => Math.max(1, Number.parseInt(text, 10) || 1));

export const scratch = mkdtempSync(join(tmpdir(), 'toolflow-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Runs a script in a new process, and gives its seconds, its peak memory and its stages. */
export function measure(script, args) {
  const start = performance.now();
  const { status, stderr, output } = spawnSync(
    process.execPath,
    ['--import', new URL('./report-usage.mjs', import.meta.url).href, script, ...args],
    { stdio: ['ignore', 'ignore', 'pipe', 'pipe'], encoding: 'utf8' },
  );
  if (status === 0) return { seconds: (performance.now() - start) / 1000, ...JSON.parse(output[3]) };
  console.error(stderr.trim());
  process.exit(2);
}

/** The whole command, from start-up to the last page, into an empty folder. */
export const measureMap = (checkouts) =>
  measure(pathOf('../dist/cli/bin.js'), ['map', '--out', mkdtempSync(join(scratch, 'map-')), '--', ...checkouts]);

export function median(runs, read) {
  const sorted = runs.map(read).sort((a, b) => a - b);
  return (sorted[Math.floor((runs.length - 1) / 2)] + sorted[Math.floor(runs.length / 2)]) / 2;
}

const summarise = (runs) => ({
  seconds: median(runs, ({ seconds }) => seconds),
  cpuSeconds: median(runs, ({ cpuSeconds }) => cpuSeconds),
  megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
});

const row = (name, ...cells) => console.log(name.padEnd(14) + cells.map((cell) => cell.padStart(13)).join(''));

/** Prints two measurements, and the first as a multiple of the second. */
export function compare(runsByName) {
  const [runs] = Object.values(runsByName);
  console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`);
  console.log(`Times are medians of ${runs.length} runs, and memory is the highest peak.\n`);
  row('', 'wall', 'CPU', 'peak memory');
  for (const [name, each] of Object.entries(runsByName)) {
    const { seconds, cpuSeconds, megabytes } = summarise(each);
    row(name, `${seconds.toFixed(2)} s`, `${cpuSeconds.toFixed(2)} s`, `${Math.round(megabytes)} MB`);
  }
  const [first, second] = Object.values(runsByName).map(summarise);
  row('ratio', ...Object.keys(first).map((key) => `${(first[key] / second[key]).toFixed(2)}x`));
}

/** Prints the time of each stage, with a column for each series of runs. */
export function printStages(runsByName) {
  const series = Object.values(runsByName);
  console.log();
  row('stage', ...Object.keys(runsByName));
  for (const name of Object.keys(series[0][0].stages)) {
    row(name, ...series.map((runs) => `${(median(runs, ({ stages }) => stages[name]) / 1000).toFixed(2)} s`));
  }
}
