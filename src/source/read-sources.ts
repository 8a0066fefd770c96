import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../model/input-error.ts';
import type { Checkout, Problem } from '../model/map.ts';
import { clone, isGitUrl, withoutCredentials } from './checkout/clone.ts';
import { openFolder } from './checkout/open.ts';
import type { ExtensionSource } from './extension-source.ts';
import { type GivenFolder, type Repository, readRepository } from './read-repository.ts';

export interface Sources {
  checkouts: Checkout[];
  extensions: ExtensionSource[];
  problems: Problem[];
  textOf(checkout: string, file: string): string | undefined;
  /** Removes the clones of git URLs. Files are read on demand, so call it only when the analysis is over. */
  close(): void;
}

/** Reads checkouts, each a folder or a git URL. Their order makes no difference. */
export async function readSources(checkouts: string[], log?: (message: string) => void): Promise<Sources> {
  const clones: string[] = [];
  const close = () => {
    for (const folder of clones) rmSync(folder, { recursive: true, force: true });
  };
  const openUrl = async (url: string) => {
    log?.(`Fetching ${withoutCredentials(url)}`);
    const path = mkdtempSync(join(tmpdir(), 'toolflow-clone-'));
    clones.push(path);
    await clone(url, path);
    return openFolder(path);
  };
  try {
    const byRoot = new Map<string, [GivenFolder, ...GivenFolder[]]>();
    const distinct = [...new Set(checkouts)];
    // Opening a folder is mostly waiting for git, so those that are at hand are opened together.
    const local = await Promise.all(
      distinct.map((checkout) => (isGitUrl(checkout) ? undefined : openFolder(checkout))),
    );
    for (const [index, checkout] of distinct.entries()) {
      const given = { ...(local[index] ?? (await openUrl(checkout))), name: withoutCredentials(checkout) };
      byRoot.set(given.root, [given, ...(byRoot.get(given.root) ?? [])]);
    }
    const repositories = [...byRoot.values()].map(readRepository);
    refuseDuplicates(repositories);
    repositories.sort((a, b) => (a.checkout.id < b.checkout.id ? -1 : 1));
    return {
      checkouts: repositories.map(({ checkout }) => checkout),
      extensions: repositories.flatMap(({ extensions }) => extensions),
      problems: repositories.flatMap(({ problems }) => problems),
      textOf: (id, file) => repositories.find(({ checkout }) => checkout.id === id)?.tree.tryRead(file),
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}

function refuseDuplicates(repositories: Repository[]): void {
  const places = new Map<string, string>();
  const claim = (what: string, place: string) => {
    const other = places.get(what);
    if (other)
      throw new InputError(
        `The ${what} is in both ${other} and ${place}. Map one at a time; "toolflow diff" compares two maps.`,
      );
    places.set(what, place);
  };
  for (const { name, checkout, extensions } of repositories) {
    for (const { info } of extensions) claim(`extension ${info.id}`, `${name} (${info.manifest.file})`);
    claim(`project ${checkout.id}`, name);
  }
}
