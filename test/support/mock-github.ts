import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer, text } from 'node:stream/consumers';

export const TOKENS = { workflow: 'ghs_workflowSecret', person: 'ghp_personSecret', readOnly: 'ghs_readOnlySecret' };

const LOGINS = {
  [TOKENS.workflow]: 'github-actions[bot]',
  [TOKENS.readOnly]: 'github-actions[bot]',
  [TOKENS.person]: 'maintainer',
};
const FORBIDDEN = { status: 403, body: { message: 'Resource not accessible by integration' } };
const NOT_FOUND = { status: 404, body: { message: 'Not Found' } };

export interface Answer {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/** Replaces the answer to one request. With `done`, the request takes effect all the same. */
type Fault = Answer & { on: string; done?: boolean };

/**
 * GitHub on loopback, as its documentation describes it: the comments of acme/widgets#7, and git over HTTP for the
 * bare repositories under `repositories`.
 */
export async function startGitHub(repositories = '') {
  const comments: { id: number; user: { login: string } | null; body: string }[] = [];
  const requests: string[] = [];
  const faults: Fault[] = [];
  let lastId = 0;

  function addComment(login: string | null, body: string) {
    comments.push({ id: ++lastId, user: login ? { login } : null, body });
    return comments.at(-1);
  }

  function api(method: string, { pathname, searchParams }: URL, token: string, sent: { body: string }): Answer {
    const login = LOGINS[token];
    if (!login) return { status: 401, body: { message: 'Bad credentials' } };
    if (pathname === '/user') return token.startsWith('ghs_') ? FORBIDDEN : { status: 200, body: { login } };
    if (pathname === '/graphql') return { status: 200, body: { data: { viewer: { login } } } };
    if (method !== 'GET' && token === TOKENS.readOnly) return FORBIDDEN;
    if (sent.body?.length > 65_536) return { status: 422, body: { message: 'Validation Failed' } };
    if (pathname === '/repos/acme/widgets/issues/7/comments') {
      if (method === 'POST') return { status: 201, body: addComment(login, sent.body) };
      const size = Math.min(Number(searchParams.get('per_page') ?? 30), 100);
      const page = Number(searchParams.get('page') ?? 1);
      const next = `<${url}${pathname}?per_page=${size}&page=${page + 1}>; rel="next"`;
      const headers = page * size < comments.length ? { link: next } : undefined;
      return { status: 200, body: comments.slice((page - 1) * size, page * size), headers };
    }
    // As on GitHub, a token that may write can edit anyone's comment.
    const comment = comments.find(({ id }) => pathname === `/repos/acme/widgets/issues/comments/${id}`);
    if (!comment) return NOT_FOUND;
    if (method === 'PATCH') return { status: 200, body: Object.assign(comment, { body: sent.body }) };
    comments.splice(comments.indexOf(comment), 1);
    return { status: 204 };
  }

  async function git(request: IncomingMessage, { pathname, search }: URL, response: ServerResponse) {
    const basic = Buffer.from(request.headers.authorization?.replace('Basic ', '') ?? '', 'base64').toString();
    const token = basic.replace('x-access-token:', '');
    if (request.url?.includes('git-receive-pack')) {
      if (!LOGINS[token]) return response.writeHead(401, { 'www-authenticate': 'Basic realm="GitHub"' }).end();
      if (token === TOKENS.readOnly) return response.writeHead(403).end();
    }
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: repositories,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'] as string,
      REMOTE_USER: LOGINS[token],
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: request.headers['content-type'],
    };
    const backend = spawn('git', ['http-backend'], { env });
    backend.stdin.on('error', () => {}).end(await buffer(request));
    const output = await buffer(backend.stdout);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.subarray(0, end).toString().split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    return response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(end + 4));
  }

  const server = createServer(async (request, response) => {
    const { method = 'GET' } = request;
    const address = new URL(request.url ?? '/', url);
    const line = `${method} ${address.pathname}`;
    requests.push(line);
    const fault = faults[0] && line.startsWith(faults[0].on) ? faults.shift() : undefined;
    if (!fault && address.pathname.includes('.git/')) return git(request, address, response);
    const token = request.headers.authorization?.replace(/^(token|bearer) /i, '') ?? '';
    const sent = JSON.parse((await text(request)) || '{}');
    const real = !fault || fault.done ? api(method, address, token, sent) : NOT_FOUND;
    const { status, body, headers } = fault ?? real;
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  server.unref(); // it ends with the test file, so tests that mostly wait can run side by side
  return { url, comments, requests, faults, addComment };
}
