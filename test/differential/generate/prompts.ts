import type { Writer } from './writer.ts';

const SUBMIT_FORM = `(title: string) {
  const panel = vscode.window.createWebviewPanel('form', title, vscode.ViewColumn.One);
  return new Promise<boolean>((resolve) => {
    panel.webview.onDidReceiveMessage((message) => { if (message.type === 'submit') resolve(true); });
    panel.onDidDispose(() => resolve(false));
  });
}`;

/** Each is one line, and gives a promise that is truthy if the prompt was accepted. */
export const PROMPTS: Record<string, (label: string, w: Writer) => string> = {
  quickPick: (label) => `vscode.window.showQuickPick(['a', 'b'], { title: ${label} })`,
  inputBox: (label) => `vscode.window.showInputBox({ title: ${label} })`,
  openDialog: (label) => `vscode.window.showOpenDialog({ title: ${label} })`,
  saveDialog: (label) => `vscode.window.showSaveDialog({ title: ${label} })`,
  folderPick: (label) => `vscode.window.showWorkspaceFolderPick({ placeHolder: ${label} })`,
  notification: (label) => `vscode.window.showErrorMessage(${label}, 'Retry')`,
  modal: (label) => `vscode.window.showWarningMessage(${label}, { modal: true }, 'Yes')`,
  signIn: (label, w) => w.varying(`vscode.authentication.getSession('acme', [${label}], { createIfNone: true })`),
  wrapper: (label) => `confirmWith(${label})`,
  pickerAndDeferred: (label) => `pickWithDeferred(${label})`,
  boxAndExecutor: (label) => `typeWithExecutor(${label})`,
  webview: (label, w) => {
    const name = `submitForm${w.next()}`;
    return w.declare(`function ${name}${SUBMIT_FORM}`, `${name}(${label})`);
  },
  otherExtensionApi: (label) => `otherApi().then((api) => api.choose(${label}))`,
  otherExtensionCommand: (label) => `vscode.commands.executeCommand('other.choose', ${label})`,
};
