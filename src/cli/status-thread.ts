import { writeSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import { CLEAR_LINE } from './terminal.ts';

const STDERR = 2;
const REDRAW_MS = 250;

let status: string | undefined;

function draw(): void {
  // A thread's `process.stderr` goes through the main thread, which may be busy.
  if (status) writeSync(STDERR, `${CLEAR_LINE}${status}… ${Math.floor(process.uptime())} s`);
}

parentPort?.on('message', (text: string) => {
  status = text;
  draw();
});
setInterval(draw, REDRAW_MS);
