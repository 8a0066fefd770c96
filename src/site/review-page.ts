import { readFileSync } from 'node:fs';
import Handlebars from 'handlebars';
import type { Diagrams } from '../diagram/sequence.ts';
import type { ToolMap } from '../model/map.ts';
import { packagePath } from '../model/package-root.ts';
import { collect } from './data/collect.ts';
import { pack } from './data/pack.ts';

/** With the script, the styles and the typeface, the file stays under 10 MB. */
const DATA_BYTES = 9_500_000;

/** The browser itself refuses every request. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; font-src data:; img-src data:";

const bundled = (name: string): string => readFileSync(packagePath(`dist/site/${name}`), 'utf8').trim();

/** The whole of review.html. */
export function reviewPage(map: ToolMap, diagrams: Diagrams, dataBytes = DATA_BYTES): string {
  const data = collect(map, diagrams);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${Handlebars.escapeExpression(data.title)}</title>
<link rel="icon" href="data:,">
<style>${bundled('page.css')}</style>
</head>
<body>
<noscript>This page needs JavaScript. README.md, beside it, holds the same map.</noscript>
<div id="page"></div>
<script id="data" type="application/json">${pack(data, dataBytes)}</script>
<script>${bundled('page.js')}</script>
<!--
This page includes these packages.

${bundled('page-licences.txt')}
-->
</body>
</html>
`;
}
