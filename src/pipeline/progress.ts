/** Receives progress, a line at a time. */
export type Log = (message: string) => void;

/** Runs a stage under a `performance` measure, which the benchmark reads. */
export async function stage<Result>(name: string, run: () => Result | Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await run();
  performance.clearMeasures(`toolflow:${name}`);
  performance.measure(`toolflow:${name}`, { start });
  return result;
}

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
