import { join } from 'node:path';
import { serializeMap } from '../../src/model/serialize.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { manifestWith, tempFolder, toolEntry, writeFiles } from '../support/extension.ts';

const STATES = `formatVersion: 1
states:
  guided: { title: Guided, settings: { shop.guided: true } }
  plain: { title: Plain, settings: { shop.guided: false } }
`;

/** `order` runs a wizard of two prompts when guided. `stock` only reads. */
const FILES = {
  'package.json': JSON.stringify(
    manifestWith({
      name: 'shop',
      contributes: {
        languageModelTools: [toolEntry('order', { toolReferenceName: 'buy' }), toolEntry('stock')],
      },
    }),
    null,
    2,
  ),
  'src/extension.ts': `import * as vscode from 'vscode';
import { OrderTool, StockTool } from './tools';

export function activate() {
  vscode.commands.registerCommand('shop.refresh', () => {});
  vscode.lm.registerTool('order', new OrderTool());
  vscode.lm.registerTool('stock', new StockTool());
}
`,
  'src/tools.ts': `import * as vscode from 'vscode';
import { askForOrder } from './wizard';

const reply = (text: string) => new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
const isGuided = () => vscode.workspace.getConfiguration('shop').get('guided');

export class OrderTool {
  async invoke() {
    if (isGuided()) await askForOrder();
    return reply('Ordered.');
  }
}

export class StockTool {
  async invoke() {
    return reply('Plenty.');
  }
}
`,
  'src/wizard.ts': `import { window } from 'vscode';

export async function askForOrder() {
  const size = await window.showQuickPick(['small', 'large'], { placeHolder: 'Which size?' });
  if (!size) return;
  await window.showInputBox({ prompt: 'Which address?' });
}
`,
  'toolflow.yaml': STATES,
};

export type Edit = [file: keyof typeof FILES, from: string | RegExp, to: string];

export const inStock = (code: string): Edit => ['src/tools.ts', "return reply('Plenty.')", `${code}\n    $&`];
export const NEW_PROMPT = inStock("await vscode.window.showInputBox({ prompt: 'Which shelf?' });");
export const NO_WIZARD: Edit = ['src/tools.ts', 'if (isGuided()) await askForOrder();', ''];
export const FIRST_STEP: Edit = [
  'src/wizard.ts',
  'const size',
  "if (!(await window.showOpenDialog({ title: 'Which list?' }))) return;\n  $&",
];
export const TWIN_PROMPT: Edit = ['src/wizard.ts', 'await window.showInputBox', "$&({ prompt: 'Which name?' });\n  $&"];
export const MOVED_LINES: Edit[] = [
  ['package.json', /\n/g, '\n\n'],
  ['src/wizard.ts', /\n/g, '\n// moved\n'],
  ['src/tools.ts', /(export class OrderTool.*)(export class StockTool.*)/s, '$2\n$1'],
];

/** The shop's source after some edits, in a folder of the given name. */
export function writeShop(edits: Edit[] = [], name = 'shop') {
  const files = { ...FILES };
  for (const [file, from, to] of edits) {
    const edited = files[file].replace(from, to);
    if (edited === files[file]) throw new Error(`${from} is not in ${file}`);
    files[file] = edited;
  }
  return writeFiles(join(tempFolder(), name), files);
}

export function shopMap(edits: Edit[] = [], name?: string) {
  const folder = writeShop(edits, name);
  return buildMap([folder], { profile: join(folder, 'toolflow.yaml') });
}

/** The folder of the shop's saved map. */
export const savedShop = async (edits: Edit[] = [], name?: string) =>
  writeFiles(tempFolder(), { 'map.json': serializeMap(await shopMap(edits, name)) });
