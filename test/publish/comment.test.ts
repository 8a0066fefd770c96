import { expect, test } from 'vitest';
import { TOKENS } from '../support/mock-github.ts';
import { COMMIT, emptyMap, pages, setUp } from './pages.ts';

const BOT = 'github-actions[bot]';
const OLD = '<!-- toolflow -->\nAn older headline';
const COMMENTS = '/repos/acme/widgets/issues/7/comments';

async function setUpIssue() {
  const { github, wiki, publish } = await setUp();
  const comment = async ({ token = TOKENS.workflow, args = [] as string[], folder = pages() } = {}) => {
    const result = await publish(folder, ['--issue', 'acme/widgets#7', ...args], { GITHUB_TOKEN: token });
    return { ...result, said: /^(?!Changed|Would change|The wiki)\S.*/m.exec(result.stdout)?.[0] };
  };
  const writes = () => github.requests.filter((request) => /^(POST|PATCH|DELETE) \/repos/.test(request));
  return { github, wiki, comment, writes };
}

test.concurrent('one comment is added, left alone, and then edited', async () => {
  const { github, comment, writes } = await setUpIssue();
  const token = TOKENS.person;
  expect((await comment({ token })).said).toBe('Added a comment on acme/widgets#7.');
  expect(github.comments.map(({ body }) => body)).toEqual([
    `<!-- toolflow -->
[Map of the agent tools](${github.url}/acme/widgets/wiki/Agent-tools): No agent tool is contributed or registered by name. It lists 0 gaps.

From \`widgets\` at [\`01234567\`](https://github.com/acme/widgets/commit/${COMMIT}). This comment is edited whenever the map is published.`,
  ]);
  expect((await comment({ token })).said).toBe('The comment on acme/widgets#7 is up to date.');
  const folder = pages({ 'map.json': emptyMap('f'.repeat(40)) });
  expect((await comment({ token, folder })).said).toBe('Updated the comment on acme/widgets#7.');
  expect(github.comments).toMatchObject([{ id: 1, body: expect.stringContaining('ffffffff') }]);
  expect(writes()).toEqual([`POST ${COMMENTS}`, 'PATCH /repos/acme/widgets/issues/comments/1']);
});

test.concurrent("a workflow's token finds its comment on the third page, past copies by others", async () => {
  const { github, comment, writes } = await setUpIssue();
  for (const login of ['someone', 'other-app[bot]', 'github-actions', null]) github.addComment(login, OLD);
  github.addComment(BOT, `Another workflow quotes it: ${OLD}`);
  while (github.comments.length < 220) github.addComment('someone', 'Me too');
  github.addComment(BOT, OLD);
  github.addComment(BOT, OLD);
  expect((await comment()).said).toBe('Updated the comment on acme/widgets#7. Removed 1 duplicate.');
  expect(writes()).toEqual([
    'PATCH /repos/acme/widgets/issues/comments/221',
    'DELETE /repos/acme/widgets/issues/comments/222',
  ]);
});

test.concurrent('a post that took effect though its answer was an error leaves one comment', async () => {
  const { github, comment } = await setUpIssue();
  github.faults.push({ on: `POST ${COMMENTS}`, status: 502, body: { message: 'Bad Gateway' }, done: true });
  expect((await comment({ token: TOKENS.person })).code).toBe(0);
  expect(github.comments).toHaveLength(1);
});

test.concurrent('--dry-run shows the comment and writes nothing, with or without a token', async () => {
  const { wiki, comment, writes } = await setUpIssue();
  const args = ['--dry-run'];
  expect((await comment({ args })).stdout).toMatch(/Would add a comment on acme\/widgets#7\.\n {2}\[Map of/);
  expect((await comment({ args, token: '' })).stdout).toMatch(/was not read\. Its comment would say:\n {2}\[Map of/);
  expect([writes(), wiki.subjects()]).toEqual([[], ['An edit']]);
});

const seconds = () => Math.ceil(Date.now() / 1000);
const RESET = seconds() + 3600;

test.concurrent.each([
  ['retry-after', 429, () => ({ 'retry-after': '1' })],
  [
    'retry-after before the reset',
    403,
    () => ({ 'retry-after': '1', 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${RESET}` }),
  ],
  ['a reset that is near', 403, () => ({ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${seconds()}` })],
])('a rate limit is waited out: %s', async (_, status, headers) => {
  const { github, comment } = await setUpIssue();
  github.faults.push({ on: `GET ${COMMENTS}`, status, headers: headers(), body: { message: 'Slow down' } });
  const { code, stderr } = await comment({ token: TOKENS.person });
  expect([code, github.comments.length]).toEqual([0, 1]);
  expect(stderr).toMatch(/^GitHub's rate limit was reached\. Waiting \d s\.\n$/);
});

test.concurrent.each([
  [
    403,
    { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${RESET}` },
    `after ${new Date(RESET * 1000).toISOString()}`,
  ],
  [429, { 'retry-after': '900' }, 'in 900 s'],
])('a long rate limit (%i) says when to come back, and is not asked again', async (status, headers, when) => {
  const { github, comment } = await setUpIssue();
  github.faults.push({ on: 'GET /user', status, headers, body: { message: 'API rate limit exceeded' } });
  const { code, stderr } = await comment();
  expect([code, github.requests]).toEqual([2, ['GET /user']]);
  expect(stderr).toContain(`rate limit stopped the comment on acme/widgets#7. Run again ${when}.`);
});

test.concurrent.each([
  ['a token that may only read', { token: TOKENS.readOnly }, 'needs "issues: write"'],
  ['a wrong token', { token: 'ghp_expired' }, 'wrong or has expired'],
  ['a missing issue', { args: ['--issue', 'acme/widgets#8'] }, 'acme/widgets#8 does not exist'],
])('%s gets its own message, after the wiki was published', async (_, options, message) => {
  const { comment } = await setUpIssue();
  expect(await comment(options)).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('Changed 3 files'),
    stderr: expect.stringContaining(message),
  });
});

test.concurrent('an answer that quotes the token is printed without it', async () => {
  const { github, comment } = await setUpIssue();
  github.faults.push({ on: 'GET /user', status: 400, body: { message: `Cannot read ${TOKENS.workflow}` } });
  expect((await comment()).stderr).toContain('GitHub: Cannot read ***');
});
