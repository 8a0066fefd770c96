/** Picks one of the options. Whatever a run cannot know beforehand comes from here. */
export type Choose = <T>(options: readonly T[]) => T;

/** Repeats a deterministic run once for each sequence of choices that it can make, depth first. */
export async function everyRun<T>(run: (choose: Choose) => Promise<T>, limit: number) {
  const results: T[] = [];
  let script: number[] = [];
  while (results.length < limit) {
    const taken: { index: number; count: number }[] = [];
    results.push(
      await run((options) => {
        const index = script[taken.length] ?? 0;
        taken.push({ index, count: options.length });
        return options[index];
      }),
    );
    const open = taken.findLastIndex(({ index, count }) => index + 1 < count);
    if (open < 0) return { results, exhaustive: true };
    script = [...taken.slice(0, open).map(({ index }) => index), taken[open].index + 1];
  }
  return { results, exhaustive: false };
}
