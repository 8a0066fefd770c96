import { channel } from 'node:diagnostics_channel';

/** Receives progress, a line at a time. */
export type Log = (message: string) => void;

/** The milliseconds that the latest run of each stage took. Only the benchmarks read them. */
export const stageTimes = new Map<string, number>();

/** Carries the name of each stage as it starts. */
export const stageStarts = channel('toolflow:stage');

export async function stage<Result>(name: string, run: () => Result | Promise<Result>): Promise<Result> {
  stageStarts.publish(name);
  const start = performance.now();
  const result = await run();
  stageTimes.set(name, performance.now() - start);
  return result;
}

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
