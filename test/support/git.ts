import { execFileSync } from 'node:child_process';

/** Runs git with a fixed identity and date, so that the same files give the same commit. */
export function git(folder: string, ...args: string[]) {
  const date = '2025-01-01T00:00:00Z';
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgSign=false', 'core.autocrlf=false'];
  return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    cwd: folder,
    env: { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

/** Commits all that a folder holds, making it a repository first if need be. Returns the commit. */
export function commitAll(folder: string) {
  git(folder, 'init', '--initial-branch=main');
  git(folder, 'add', '--all');
  git(folder, 'commit', '--allow-empty', '--message=Change');
  return git(folder, 'rev-parse', 'HEAD');
}
