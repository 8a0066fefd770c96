/** Receives progress, a line at a time. */
export type Log = (message: string) => void;

const PREFIX = 'toolflow:';

/** Runs a stage under a `performance` measure, which the benchmark reads. */
export async function stage<Result>(name: string, run: () => Result | Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await run();
  recordStage(name, performance.now() - start);
  return result;
}

export function recordStage(name: string, duration: number): void {
  performance.clearMeasures(PREFIX + name);
  performance.measure(PREFIX + name, { duration, end: performance.now() });
}

/** The milliseconds that the latest run of each stage took. */
export const recordedStages = (): [name: string, duration: number][] =>
  performance
    .getEntriesByType('measure')
    .filter(({ name }) => name.startsWith(PREFIX))
    .map(({ name, duration }) => [name.slice(PREFIX.length), duration]);

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
