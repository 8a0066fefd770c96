import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { join } from 'node:path';
import { launch, type Page } from 'puppeteer';
import { InputError } from '../../model/input-error.ts';
import { noteApprovals } from './in-page.ts';
import type { Sandbox } from './sandbox.ts';
import type { Server } from './server.ts';

const VIEWPORT = { width: 1100, height: 620 };

const ARGUMENTS = [
  // No name resolves, and no other address is reached.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
  '--disable-gpu',
  // Chromium's sandbox cannot start as root or in most containers. The extensions run outside it in any case.
  ...(process.platform === 'linux' ? ['--no-sandbox'] : []),
];

export async function openBrowser(sandbox: Sandbox, executablePath: string): Promise<Page> {
  const userDataDir = join(sandbox.root, 'browser');
  // `launch` gives the process only once it is ready, and toolflow may be stopped before that.
  const adopt = (message: unknown): void => {
    const { process: child } = message as { process: ChildProcess };
    child.once('spawn', () => child.spawnargs.includes(`--user-data-dir=${userDataDir}`) && sandbox.adopt(child));
  };
  subscribe('child_process', adopt);
  const browser = await launch({
    executablePath,
    args: ARGUMENTS,
    pipe: true,
    env: sandbox.env,
    userDataDir,
    defaultViewport: VIEWPORT,
    networkEnabled: false,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    timeout: 0,
  })
    .catch((error: Error) => {
      const [cause] = error.message.split('\n');
      throw new InputError(`${executablePath} did not start (${cause}). Name Chrome, Chromium or Edge with --browser.`);
    })
    .finally(() => unsubscribe('child_process', adopt));
  const [blank] = await browser.pages();
  return blank ?? browser.newPage();
}

/** Opens VS Code's window on the sandbox's workspace. */
export async function openWindow(page: Page, { workspace }: Sandbox, { url, secret }: Server): Promise<void> {
  await page.browser().setCookie({ name: 'code-server-session', value: secret, domain: '127.0.0.1', httpOnly: true });
  await page.evaluateOnNewDocument(noteApprovals);
  // A link that opens in a new tab would take the focus, and the window would stop drawing.
  page.on('popup', (popup) => void popup?.close().catch(() => {}));
  await page.goto(`${url}/?folder=${encodeURIComponent(workspace)}`, { waitUntil: 'domcontentloaded', timeout: 0 });
}
