import { data, work } from 'toolflow/model';
import * as vscode from 'vscode';

type Action<T = unknown> = (context: Context, ...args: unknown[]) => T;
interface Context {
  telemetry: { properties: object; measurements: object };
  errorHandling: { suppressDisplay?: boolean; rethrow?: boolean; issueProperties: object };
  ui: AzExtUserInput;
  valuesToMask: string[];
}

export class UserCancelledError extends Error {
  constructor() {
    super('Operation cancelled.');
  }
}

export const isUserCancelledError = (error: unknown): boolean => error instanceof UserCancelledError;

function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new UserCancelledError();
  return answer;
}

export class AzExtUserInput {
  async showQuickPick(picks: vscode.QuickPickItem[], options: vscode.QuickPickOptions): Promise<unknown> {
    return answered(await vscode.window.showQuickPick(await picks, options));
  }

  async showInputBox(options: vscode.InputBoxOptions): Promise<string> {
    return answered(await vscode.window.showInputBox(options));
  }

  async showWarningMessage(message: string, ...rest: vscode.MessageItem[]): Promise<unknown> {
    return answered(await vscode.window.showWarningMessage(message, ...rest));
  }

  async showOpenDialog(options: vscode.OpenDialogOptions): Promise<unknown> {
    return answered(await vscode.window.showOpenDialog(options));
  }

  async showWorkspaceFolderPick(options: vscode.WorkspaceFolderPickOptions): Promise<unknown> {
    return answered(await vscode.window.showWorkspaceFolderPick(options));
  }
}

const newContext = (): Context => ({
  telemetry: { properties: {}, measurements: {} },
  errorHandling: { issueProperties: {} },
  ui: new AzExtUserInput(),
  valuesToMask: [],
});

/** An error is shown in a message that nothing waits for. A cancellation is neither shown nor thrown again. */
function report({ errorHandling }: Context, error: unknown): undefined {
  if (isUserCancelledError(error)) return;
  if (!errorHandling.suppressDisplay) void vscode.window.showErrorMessage(data(), 'Report an issue');
  if (errorHandling.rethrow) throw error;
}

export async function callWithTelemetryAndErrorHandling<T>(_id: string, action: Action<T>): Promise<T | undefined> {
  const context = newContext();
  try {
    return await action(context);
  } catch (error) {
    return report(context, error);
  }
}

export function callWithTelemetryAndErrorHandlingSync<T>(_id: string, action: Action<T>): T | undefined {
  const context = newContext();
  try {
    return action(context);
  } catch (error) {
    return report(context, error);
  }
}

export function registerCommand(id: string, action: Action): void {
  vscode.commands.registerCommand(id, (...args) =>
    callWithTelemetryAndErrorHandling(id, (context) => action(context, ...args)),
  );
}

export function registerEvent(id: string, event: vscode.Event<unknown>, action: Action): void {
  event((value) => callWithTelemetryAndErrorHandling(id, (context) => action(context, value)));
}

const textResult = (text: string): vscode.LanguageModelToolResult =>
  new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);

/** Whatever the tool throws goes back to the agent as a result. */
export function registerLMTool(name: string, tool: { invoke: Action; prepareInvocation?: Action }): void {
  vscode.lm.registerTool(name, {
    prepareInvocation: (options, token) =>
      callWithTelemetryAndErrorHandling(
        name,
        (context) => tool.prepareInvocation?.(context, options, token) as undefined,
      ),
    async invoke(options, token) {
      const context = newContext();
      try {
        return (
          ((await tool.invoke(context, options, token)) as vscode.LanguageModelToolResult) ??
          textResult('No result was returned.')
        );
      } catch (error) {
        context.errorHandling.rethrow = false;
        report(context, error);
        return textResult(
          isUserCancelledError(error)
            ? 'The operation was cancelled.'
            : `An error occurred: ${(error as Error).message}`,
        );
      }
    },
  });
}

interface PromptStep {
  configureBeforePrompt?: Action;
  shouldPrompt: Action;
  prompt: Action;
  getSubWizard?: Action<Steps | undefined>;
}
interface ExecuteStep {
  configureBeforeExecute?: Action;
  shouldExecute: Action;
  execute: Action;
  addExecuteSteps?: Action<ExecuteStep[] | undefined>;
}
interface Steps {
  promptSteps?: PromptStep[];
  executeSteps?: ExecuteStep[];
}

export class AzureWizardPromptStep {}

export class AzureWizardExecuteStep {
  options = {};
}

export class AzureWizard {
  readonly #context: Context;
  readonly #promptSteps: PromptStep[];
  readonly #executeSteps: ExecuteStep[];

  constructor(context: Context, { promptSteps, executeSteps }: Steps) {
    this.#context = context;
    this.#promptSteps = promptSteps ?? [];
    this.#executeSteps = [...(executeSteps ?? [])];
  }

  prompt(): Promise<void> {
    return this.#prompt(this.#promptSteps);
  }

  async #prompt(steps: PromptStep[]): Promise<void> {
    for (const step of steps) {
      await step.configureBeforePrompt?.(this.#context);
      if (step.shouldPrompt(this.#context)) await step.prompt(this.#context);
      const further = await step.getSubWizard?.(this.#context);
      if (further?.executeSteps) this.#executeSteps.push(...further.executeSteps);
      if (further?.promptSteps) await this.#prompt(further.promptSteps);
    }
  }

  execute(): Promise<void> {
    return this.#execute(this.#executeSteps);
  }

  /** Steps run by priority, and so in any order. */
  async #execute(steps: ExecuteStep[]): Promise<void> {
    for (const step of [...steps].sort(() => data())) {
      await step.configureBeforeExecute?.(this.#context);
      if (!step.shouldExecute(this.#context)) continue;
      await step.execute(this.#context, { report: (): void => {} });
      const further = await step.addExecuteSteps?.(this.#context);
      if (further) await this.#execute(further);
    }
  }
}

export const nonNullValue = <T>(value: T): T => value;
export const nonNullProp = <T>(source: T, name: keyof T): unknown => source[name];
export const parseError = (error: unknown): object => ({
  ...data<object>(),
  isUserCancelledError: isUserCancelledError(error),
});
export const registerUIExtensionVariables = (): void => {};

const onFiles = (): Promise<unknown> => work();

export const AzExtFsExtra = {
  isDirectory: onFiles,
  isFile: onFiles,
  pathExists: onFiles,
  readDirectory: onFiles,
  readFile: onFiles,
  readJSON: onFiles,
  ensureDir: onFiles,
  ensureFile: onFiles,
  writeFile: onFiles,
  writeJSON: onFiles,
  appendFile: onFiles,
  emptyDir: onFiles,
  copy: onFiles,
  deleteResource: onFiles,
};

export {
  AzureWizardExecuteStep as AzureWizardExecuteStepWithActivityOutput,
  registerCommand as registerCommandWithTreeNodeUnwrapping,
};
