import { realpathSync } from 'node:fs';
import which from 'which';
import { findBrowser } from '../../images/find-browser.ts';
import { InputError } from '../../model/input-error.ts';

/** The two programs that make a real VS Code: its server, and the browser that is its window. */
export interface Programs {
  codeServer: string;
  browser: string;
}

const HOW_TO_GET =
  'Install it with "micromamba create --prefix DIR --channel conda-forge code-server" and give --vscode DIR/bin/code-server, or see https://github.com/coder/code-server.';

/** The code-server that was named, or else the one on the PATH. */
export function findCodeServer(named?: string): string | undefined {
  const found = which.sync(named ?? 'code-server', { nothrow: true });
  return found ? realpathSync(found) : undefined;
}

export function findPrograms(named: { vscode?: string; browser?: string }): Programs {
  if (process.platform === 'win32') throw new InputError('code-server does not run on Windows. Replay under WSL.');
  const codeServer = findCodeServer(named.vscode);
  if (!codeServer) {
    const cause =
      named.vscode === undefined
        ? 'A replay needs code-server, and there is none on the PATH.'
        : `--vscode names ${named.vscode}, which is not a program. A replay needs code-server.`;
    throw new InputError(`${cause} ${HOW_TO_GET}`);
  }
  const browser = findBrowser(named.browser);
  if (!browser) {
    throw new InputError(
      'A replay needs a browser, and none was found. Install Chrome, Chromium or Edge (on Debian: apt install chromium), or name one with --browser.',
    );
  }
  return { codeServer, browser };
}
