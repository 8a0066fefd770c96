import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { promisify } from 'node:util';

/** Set inside a git hook, these would point every command at the repository that runs the hook. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|PREFIX)$/;

/** Runs outside any checkout, as Windows looks for a program in the working folder first. */
export async function runGit(args: string[], variables: Record<string, string> = {}): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', ...variables };
  const { stdout } = await promisify(execFile)('git', args, { cwd: tmpdir(), env, maxBuffer: 2 ** 28 });
  return stdout;
}
