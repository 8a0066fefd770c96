// Bundles the review page's script and styles. An installed package has no bundler, so it reads these from dist/.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { root } from './install.mjs';

function licenceOf(name) {
  const read = (file) => readFileSync(join(root, 'node_modules', name, file), 'utf8');
  const file = readdirSync(join(root, 'node_modules', name)).find((each) => /^licen[cs]e/i.test(each));
  return `${name}\n\n${file ? read(file).trim() : JSON.parse(read('package.json')).license}\n`;
}

/** Every review page holds a copy of the bundled packages, so it holds their licences too. */
function licences({ inputs }) {
  const names = Object.keys(inputs).flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
  return [...new Set(names)].sort().map(licenceOf).join('\n');
}

export async function bundleSite() {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [
      { in: 'src/site/browser/main.tsx', out: 'page' },
      { in: 'src/site/browser/styles/page.css', out: 'page' },
    ],
    outdir: 'dist/site',
    bundle: true,
    minify: true,
    target: ['chrome123', 'firefox128', 'safari18'],
    jsx: 'automatic',
    jsxImportSource: 'preact',
    loader: { '.woff2': 'dataurl' },
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  return [
    ...outputFiles.map(({ path, text }) => [relative(root, path).replaceAll(sep, '/'), text]),
    ['dist/site/page-licences.txt', licences(metafile)],
  ];
}
