import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Operations } from './agent/extension.ts';

/** Runs an operation of the agent extension inside VS Code. */
export type Agent = <Name extends keyof Operations>(
  name: Name,
  ...args: Parameters<Operations[Name]>
) => Promise<Awaited<ReturnType<Operations[Name]>>>;

/** The process that runs the extensions has ended, as when one of them crashes it. */
export class HostEnded extends Error {
  override message = "VS Code's extension host ended.";
}

/** An extension has blocked that process for too long, as an endless loop does. */
export class HostBlocked extends Error {}

/** Operations that wait for an extension's own promise, and so may take any time. */
const UNBOUNDED: (keyof Operations)[] = ['activate', 'command'];

/** Listens on a socket file, and resolves once the agent extension has connected to it. */
export async function awaitAgent(socketFile: string, signal: AbortSignal, patience: number): Promise<Agent> {
  const listener = createServer().listen(socketFile);
  const [socket] = (await once(listener, 'connection', { signal }).finally(() => listener.close())) as [Socket];
  const waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  let requests = 0;
  // An error is followed by `close`, which tells everyone who waits.
  createInterface({ input: socket })
    .on('error', () => {})
    .on('line', (line) => {
      const { id, value, error } = JSON.parse(line);
      if (error === undefined) waiting.get(id)?.resolve(value as never);
      else waiting.get(id)?.reject(new Error(error));
      waiting.delete(id);
    });
  socket.on('close', () => {
    for (const { reject } of waiting.values()) reject(new HostEnded());
  });
  return (name, ...args) =>
    new Promise((resolve, reject) => {
      if (!socket.writable) return reject(new HostEnded());
      if (!UNBOUNDED.includes(name)) setTimeout(() => reject(new HostBlocked()), patience).unref();
      waiting.set(++requests, { resolve, reject });
      socket.write(`${JSON.stringify({ id: requests, name, args })}\n`);
    });
}
