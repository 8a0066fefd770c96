import { data } from 'toolflow/model';

interface Options {
  onFailedAttempt?(context: { error: unknown }): unknown;
  shouldRetry?(context: { error: unknown }): unknown;
  shouldConsumeRetry?(context: { error: unknown }): unknown;
}

export class AbortError extends Error {
  override name = 'AbortError';
}

/** One attempt stands for all of them. */
export default async function pRetry<T>(attempt: (count: number) => T, options?: Options): Promise<T> {
  try {
    return await attempt(data());
  } catch (error) {
    const context = { ...data<object>(), error };
    await options?.shouldConsumeRetry?.(context);
    await options?.onFailedAttempt?.(context);
    await options?.shouldRetry?.(context);
    const givesUp = data<boolean>();
    if (givesUp) throw error;
    return await attempt(data());
  }
}
