// Compiles src/ to dist/, file for file. It does not check types; `npm run typecheck` does.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { bundleSite } from './bundle-site.mjs';
import { root } from './install.mjs';

const stamp = join(root, 'dist/.stamp');

const filesUnder = (folder) =>
  (existsSync(join(root, folder)) ? readdirSync(join(root, folder), { recursive: true }) : [])
    .map((path) => `${folder}/${path.replaceAll(sep, '/')}`)
    .filter((path) => /\.\w+$/.test(path))
    .sort();

function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const path of paths) {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    hash.update(`${path} ${stats?.size} ${stats?.mtimeMs}\n`);
  }
  return hash.digest('hex');
}

/** A file appears whole or not at all, so several builds and runs can go on at once. */
function replace(path, content) {
  if (existsSync(path) && readFileSync(path, 'utf8') === content) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}

/** Each job gives pairs of a path and its content. */
async function compile(path) {
  const { transform } = await import('esbuild');
  const options = { sourcefile: path, loader: 'ts', format: 'esm', target: 'node20', logLevel: 'error' };
  const { code } = await transform(readFileSync(join(root, path), 'utf8'), options);
  const linked = code.replace(/((?:\bfrom |\bimport\(|^import )"\.\.?\/[^"]*)\.ts"/gm, '$1.js"');
  return [[path.replace(/^src(.*)\.ts$/, 'dist$1.js'), linked]];
}

/** Whether everything compiled. A file that does not is reported and left out, so what does not need it still runs. */
export async function ensureBuilt() {
  const sources = filesUnder('src');
  const current = fingerprint([...sources, ...filesUnder('scripts'), 'package-lock.json']);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return true;

  const forNode = sources.filter((path) => /(?<!\.d)\.ts$/.test(path) && !path.startsWith('src/site/browser/'));
  const jobs = await Promise.allSettled([...forNode.map(compile), bundleSite()]);
  const failures = jobs.filter(({ status }) => status === 'rejected');
  for (const { reason } of failures) if (!reason.errors) console.error(reason.message); // esbuild prints its own
  const outputs = new Map(jobs.flatMap(({ value = [] }) => value));
  for (const [path, content] of outputs) replace(join(root, path), content);
  for (const path of filesUnder('dist')) {
    const isStale = /\.(js|d\.ts)$/.test(path) && !outputs.has(path.replace(/\.d\.ts$/, '.js'));
    if (isStale) rmSync(join(root, path), { force: true });
  }
  replace(stamp, failures.length === 0 ? current : '');
  return failures.length === 0;
}
