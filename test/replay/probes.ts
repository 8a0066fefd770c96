import { toolEntry, writeExtension } from '../support/extension.ts';

/** A built extension, `acme.sample`, with one tool for each body. A body's value is the tool's reply. */
export function probeExtension(bodies: Record<string, string>, approvals: Record<string, string> = {}, manifest = {}) {
  const tools = Object.entries(bodies).map(
    ([name, body]) => `
  lm.registerTool('${name}', {
    prepareInvocation: () => (${approvals[name] ? `{ confirmationMessages: { title: ${approvals[name]}, message: 'Sure?' } }` : '{}'}),
    async invoke(options, token) {
      const value = await (async () => { ${body} })();
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(String(value))]);
    },
  });`,
  );
  return writeExtension({
    manifest: { contributes: { languageModelTools: Object.keys(bodies).map((name) => toolEntry(name)) }, ...manifest },
    files: {
      'out/extension.js': `const vscode = require('vscode');
const { lm, window, workspace } = vscode;
const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
exports.activate = () => {${tools.join('')}
};
`,
    },
  });
}
