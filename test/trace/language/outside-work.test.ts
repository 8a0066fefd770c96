// Processes, connections, modules and packages: how they can wait for an answer, and how their failure leads to a prompt.
import { asking } from '../support/asking.ts';

const UNRUN = { runs: false };
const SPAWN = `import { exec, fork, spawn } from 'node:child_process';`;
const ANSWERS = `child.stderr.on('data', async () => child.stdin.write(await ask()));`;
const waits = (invoke: string, top?: string) => ({
  verdict: 'waits' as const,
  top: top ?? SPAWN,
  invoke: top ? invoke : `${invoke} //> process`,
});

asking(
  'the other end goes on only once it has the answer',
  {
    'before the callback of `exec`': waits(
      `await new Promise((done) => { const child = exec('login', done); ${ANSWERS} });`,
    ),
    'before its output ends': waits(
      `const child = spawn('login'); ${ANSWERS} await new Promise((done) => child.stdout.on('end', done));`,
    ),
    'while its output is iterated over': waits(
      `const child = spawn('login'); ${ANSWERS} for await (const line of child.stdout);`,
    ),
    'as a message': waits(
      `const child = fork('login'); child.on('message', async () => child.send(await ask())); await new Promise((done) => child.on('exit', done));`,
    ),
    'as a signal': waits(
      `const child = spawn('tail'); void ask().then(() => child.kill()); await new Promise((done) => child.on('close', done));`,
    ),
    'in a worker': waits(
      `const worker = new Worker('job'); worker.on('message', async () => worker.postMessage(await ask())); await new Promise((done) => worker.on('exit', done));`,
      `import { Worker } from 'node:worker_threads';`,
    ),
    'on a socket': waits(
      `const socket = connect(1); void ask().then((answer) => socket.write(answer)); await new Promise((done) => socket.on('data', done));`,
      `import { connect } from 'node:net';`,
    ),
    'but not if it is told nothing': {
      verdict: 'never-waits',
      ask: '//> detached',
      top: SPAWN,
      invoke: `const child = spawn('list'); void ask(); await new Promise((done) => child.stdout.on('end', done)); //> process`,
    },
  },
  UNRUN,
);

const caught = (work: string, top = '', test = 'true') => ({
  verdict: 'can-wait' as const,
  top: `class Refused extends Error {} ${top}`,
  invoke: `try { ${work} } catch (error) { if (${test}) await ask(); }`,
});
const IS_OWN = 'error instanceof Refused';

asking(
  'a handler runs',
  {
    'where a package is not installed': caught(`await import('driver');`),
    'where it is required': caught(`require('driver');`),
    'where a computed module is not there': caught('await import(options.input.name!);'),
    "but not for one of Node's": { ...caught(`await import('node:fs'); require('path');`), verdict: 'never-waits' },
    'where a command that is a tagged template fails': caught(
      'await $`gh auth status`; //> process\n',
      `import { $ } from 'execa';`,
    ),
    "where a file's stream fails": caught(
      'for await (const chunk of stream);',
      `import * as fs from 'node:fs'; const stream = fs.createReadStream('notes');`,
    ),
    'where a strict parse of a URI fails': caught(`vscode.Uri.parse(options.input.name ?? '', true);`),
    "for the extension's own error, from a function that a long-lived client keeps": caught(
      `await client.get('/notes');`,
      `import http from 'http-client'; const client = http.create(); client.onFailure(() => { throw new Refused(); });`,
      IS_OWN,
    ),
    'for one that p-timeout is given': caught(
      `await pTimeout(fetch('http://localhost'), { milliseconds: 5, message: new Refused() });`,
      `import pTimeout from 'p-timeout';`,
      IS_OWN,
    ),
    'for one that is the reason of a signal': caught(
      'const stop = new AbortController(); stop.abort(new Refused()); stop.signal.throwIfAborted();',
      '',
      IS_OWN,
    ),
  },
  UNRUN,
);

asking(
  "a URI of VS Code's",
  {
    'is an instance of `Uri`, and has a path': {
      verdict: 'never-waits',
      top: 'const pathOf = async (given: unknown) => (given instanceof vscode.Uri && given.fsPath) || (await ask());',
      invoke: `await pathOf(vscode.Uri.file('/notes'));`,
    },
  },
  UNRUN,
);
