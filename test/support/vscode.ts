import { describe } from 'vitest';
import { findCodeServer, type Programs } from '../../src/replay/vscode/programs.ts';
import { browserPath } from './browser.ts';

const codeServer = findCodeServer();

/** The limit of a test or a hook that starts VS Code. It is there to end a hang, not to measure. */
export const WITH_VSCODE = 900_000;

/** A suite that needs a real VS Code. Without one it is skipped by name; `.ci/run` always has one. */
export function describeWithVsCode(name: string, suite: (programs: Programs) => void): void {
  if (codeServer && browserPath) {
    describe(name, { timeout: WITH_VSCODE }, () => suite({ codeServer, browser: browserPath }));
  } else {
    process.stderr.write(`Skipped, as no ${codeServer ? 'Chromium' : 'code-server'} was found: ${name}\n`);
    describe.skip(name, () => suite({ codeServer: '', browser: '' }));
  }
}
