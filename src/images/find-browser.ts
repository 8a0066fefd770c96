import { join } from 'node:path';
import which from 'which';
import { InputError } from '../model/input-error.ts';

const ON_PATH = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];
const ON_MACOS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const ON_WINDOWS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

function candidates(env: NodeJS.ProcessEnv): string[] {
  const windowsRoots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
  return [
    ...ON_PATH,
    ...ON_MACOS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...windowsRoots.flatMap((root) => (root ? ON_WINDOWS.map((path) => join(root, path)) : [])),
  ];
}

/** The browser that was named, or else an installed one. A name that is wrong is an error, never passed over. */
export function findBrowser(named?: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const locate = (name: string): string | null => which.sync(name, { nothrow: true, path: env.PATH });
  const wanted = named || env.PUPPETEER_EXECUTABLE_PATH;
  if (!wanted) return candidates(env).map(locate).find(Boolean) ?? undefined;
  const found = locate(wanted);
  if (found) return found;
  const source = named ? '--browser' : 'PUPPETEER_EXECUTABLE_PATH';
  throw new InputError(`${source} names ${wanted}, which is not a program. Give the path of Chrome, Chromium or Edge.`);
}
