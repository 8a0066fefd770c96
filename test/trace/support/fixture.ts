import { HELPERS } from '../../differential/generate/helpers.ts';
import { type SampleExtension, TOOL } from '../../support/sample.ts';

/** The parts of a miniature extension with one tool. */
export interface Fixture {
  /** Top-level code of src/extension.ts. */
  top?: string;
  /** Statements of `activate(context)`. */
  activate?: string;
  /** The body of `prepareInvocation(options, token)`. */
  prepare?: string;
  /** The body of `invoke(options, token)`. The result "done" follows it. */
  invoke: string;
  files?: Record<string, string>;
  /** Further tools that the manifest declares. */
  tools?: string[];
  manifest?: SampleExtension['manifest'];
  /** The entry of a second extension, `acme.other`. */
  other?: string;
}

export const VSCODE_IMPORTS = `import * as vscode from 'vscode';
import { commands, extensions, lm, window, workspace } from 'vscode';`;

const SHARED = ['Input', 'sleep', 'createDeferred', 'withTimeout', 'raceCancellation'];
const SHARED_MODULE = `import * as vscode from 'vscode';
${SHARED.map((name) => `export ${HELPERS[name]}`).join('\n')}`;

export function extensionsOf(fixture: Fixture): SampleExtension[] {
  const { top = '', activate = '', prepare, invoke, files, tools = [], manifest, other } = fixture;
  const entry = `${VSCODE_IMPORTS}
import { ${SHARED.join(', ')} } from './shared';
${top}
export async function activate(context: vscode.ExtensionContext) {
${activate}
lm.registerTool<Input>('${TOOL}', {
${prepare ? `async prepareInvocation(options, token) {\n${prepare}\n},` : ''}
async invoke(options, token) {
${invoke}
return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart('done')]);
},
});
}`;
  const own = { 'src/extension.ts': entry, 'src/shared.ts': SHARED_MODULE, ...files };
  return [
    { name: 'sample', tools: [TOOL, ...tools], manifest, files: own },
    ...(other ? [{ name: 'other', files: { 'src/extension.ts': `${VSCODE_IMPORTS}\n${other}` } }] : []),
  ];
}
