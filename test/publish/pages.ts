import { toolflow } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';
import { startGitHub } from '../support/mock-github.ts';
import { makeWiki } from '../support/wiki.ts';

export const COMMIT = '0123456789abcdef0123456789abcdef01234567';

export const emptyMap = (commit = COMMIT) => ({
  formatVersion: 1,
  hostModel: '1.100',
  checkouts: [{ id: 'widgets', commit, github: 'acme/widgets', dirty: false }],
  extensions: [],
  states: [{ id: 'default', title: 'Default', settings: {}, extensions: {} }],
  variants: [],
  tools: [],
  dynamicTools: [],
  opaquePackages: [],
  rules: [],
  findings: [],
  problems: [],
  flows: {},
  excerpts: {},
});

/** An output folder with an index and two pages, with some files replaced. */
export const pages = (files: Record<string, unknown> = {}) =>
  writeFiles(tempFolder(), {
    'map.json': emptyMap(),
    'README.md': '# Tools\n\n[Gaps](gaps.md) and [build](tools/build.md#inputs)\n',
    'gaps.md': '# Gaps\n\n[Back](README.md)\n',
    'tools/build.md': '# Build\n\n## Inputs\n\n[Gaps](../gaps.md)\n',
    ...files,
  });

/** As on a fresh runner: no git identity and no token. */
export const runner = (env: NodeJS.ProcessEnv = {}) => ({
  HOME: tempFolder(),
  XDG_CONFIG_HOME: undefined,
  GIT_CONFIG_GLOBAL: undefined,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: undefined,
  GIT_AUTHOR_EMAIL: undefined,
  GIT_COMMITTER_NAME: undefined,
  GIT_COMMITTER_EMAIL: undefined,
  GIT_ASKPASS: undefined,
  EMAIL: undefined,
  GITHUB_TOKEN: undefined,
  no_proxy: '127.0.0.1',
  ...env,
});

/** Starts a GitHub on loopback for the test, and gives it with a `publish` that talks to no other. */
export async function setUp(wikiPages?: Record<string, string> | null) {
  const wiki = makeWiki(wikiPages);
  const github = await startGitHub(wiki.root);
  const publish = (folder: string, args: string[] = [], env: NodeJS.ProcessEnv = {}) =>
    toolflow(['publish', folder, '--wiki', wiki.path, ...args], {
      env: runner({ GITHUB_API_URL: github.url, ...env }),
    });
  return { wiki, github, publish };
}
