import { execFile } from 'node:child_process';
import { packagePath } from '../../src/model/package-root.ts';

/** Runs the built binary as a user would. */
export const toolflow = (args: string[], { cwd, env }: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) =>
  new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [packagePath('dist/cli/bin.js'), ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
    );
  });
