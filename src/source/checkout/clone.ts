import { InputError } from '../../model/input-error.ts';
import { runGit } from './run-git.ts';

export const isGitUrl = (text: string): boolean => /^((git\+)?(https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:)/.test(text);

export const withoutCredentials = (text: string): string => text.replace(/(:\/\/)[^/\s]*@/g, '$1');

/** Fetches `URL#ref` into an empty folder. The ref is a branch, a tag or a commit; without one, the default branch. */
export async function clone(source: string, folder: string): Promise<void> {
  const [address = '', ...fragment] = source.replace(/^git\+/, '').split('#');
  const ref = fragment.join('#') || 'HEAD';
  const git = (...args: string[]) => runGit(['-C', folder, ...args], { GIT_LFS_SKIP_SMUDGE: '1' });
  if (/^[-+]|[:*\s]/.test(ref)) {
    throw new InputError(`"${ref}" is not the name of a branch, a tag or a commit. Correct what follows the #.`);
  }
  try {
    await git('init', '--quiet', '--template=');
    await git('remote', 'add', '--', 'origin', address);
    // A server gives out a single commit only by its full id, so a short one takes the history.
    const isShortId = /^[0-9a-f]{7,39}$/.test(ref);
    await git('fetch', '--quiet', ...(isShortId ? ['--tags', 'origin'] : ['--depth=1', '--no-tags', 'origin', ref]));
    await git('checkout', '--quiet', '--detach', isShortId ? ref : 'FETCH_HEAD');
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    const cause = (stderr || message).trim().split('\n')[0];
    throw new InputError(
      withoutCredentials(
        `Cannot fetch ${source} (${cause}). Check the address and the ref, or clone it and give the folder.`,
      ),
    );
  }
}
