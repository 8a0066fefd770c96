import { routes } from '../support/routes.ts';

const top = `
  import { EventEmitter, on, once } from 'node:events';
  import { PassThrough, Readable, Transform, Writable } from 'node:stream';
  import { text } from 'node:stream/consumers';
  import { finished, pipeline } from 'node:stream/promises';`;
const ANSWERS = `${top}
  async function* answers() { yield String(await window.showInputBox()); } //> blocks`;

routes('whoever reads a stream waits for what feeds it', {
  'a generator': { verdict: 'waits', top: ANSWERS, invoke: `for await (const line of Readable.from(answers()));` },
  'a generator, through a pipe': {
    verdict: 'waits',
    top: ANSWERS,
    invoke: `await text(Readable.from(answers()).pipe(new PassThrough()));`,
  },
  'a write after a prompt': {
    verdict: 'waits',
    top,
    invoke: `
      const lines = new PassThrough();
      const ended = new Promise((resolve) => lines.on('end', resolve).resume());
      window.showInputBox().then((answer) => lines.end(answer)); //> blocks
      await ended;`,
  },
  'a stage of a pipeline': {
    verdict: 'waits',
    top,
    invoke: `
      const confirm = new Transform({
        transform(chunk, _encoding, next) { window.showInputBox().then(() => next(null, chunk)); }, //> blocks
      });
      await pipeline(Readable.from(['a']), confirm, new PassThrough().resume());`,
  },
  "a subclass's own method": {
    verdict: 'waits',
    top: `${top}
      class Sink extends Writable {
        async _write(_chunk: unknown, _encoding: string, next: () => void) { await window.showInputBox(); next(); } //> blocks
      }`,
    invoke: `
      const sink = new Sink();
      sink.end('a');
      await finished(sink);`,
  },
  'the source of a web stream': {
    verdict: 'waits',
    invoke: `
      const lines = new ReadableStream({
        async pull(controller) { controller.enqueue(await window.showInputBox()); controller.close(); }, //> blocks
      });
      await lines.getReader().read();`,
  },
  'and not for a prompt that feeds another': {
    verdict: 'never-waits',
    top,
    invoke: `
      const log = new PassThrough();
      window.showInputBox().then((answer) => log.end(answer)); //> detached
      await text(Readable.from(['a']));`,
  },
  'or is not known, if too much feeds it later': {
    verdict: 'not-known',
    top,
    invoke: `
      const lines = new PassThrough();
      const all = text(lines); //> unsettled-promise
      ${'window.showInputBox().then((answer) => lines.write(answer)); //> detached\n'.repeat(13)}
      await all;`,
  },
  'a process waits for its input': {
    verdict: 'waits',
    runs: false,
    top: `import { spawn } from 'node:child_process';`,
    invoke: `
      await new Promise((resolve) => {
        const child = spawn('login'); //> process
        child.on('close', resolve);
        child.stdout.on('data', async () => child.stdin.write(await window.showInputBox())); //> blocks
      });`,
  },
});

routes('a listener waits for what fires its event, in whichever order they are written', {
  '`once`': {
    verdict: 'waits',
    top,
    invoke: `
      const bus = new EventEmitter();
      window.showInputBox().then((answer) => bus.emit('answer', answer)); //> blocks
      await once(bus, 'answer');`,
  },
  '`on`, as an iterator': {
    verdict: 'waits',
    top,
    invoke: `
      const bus = new EventEmitter();
      window.showInputBox().then((answer) => bus.emit('answer', answer)); //> blocks
      for await (const answer of on(bus, 'answer')) break;`,
  },
  'an EventTarget': {
    verdict: 'waits',
    invoke: `
      const target = new EventTarget();
      window.showInputBox().then(() => target.dispatchEvent(new Event('done'))); //> blocks
      await new Promise((resolve) => target.addEventListener('done', resolve));`,
  },
  'an AbortSignal': {
    verdict: 'waits',
    invoke: `
      const stop = new AbortController();
      const stopped = new Promise((resolve) => stop.signal.addEventListener('abort', resolve));
      window.showInformationMessage('Recording', 'Stop').then(() => stop.abort()); //> blocks
      await stopped;`,
  },
  'and not for another event': {
    verdict: 'never-waits',
    top,
    invoke: `
      const bus = new EventEmitter();
      window.showInputBox().then((answer) => bus.emit('answer', answer)); //> detached
      sleep(1).then(() => bus.emit('ready'));
      await once(bus, 'ready');`,
  },
});
