import { data } from 'toolflow/model';

type Attempt<T> = (bail: (error: unknown) => void, count: number) => T;

/** One attempt stands for all of them. Nothing waits for `onRetry`. */
export default async function retry<T>(
  attempt: Attempt<T>,
  options?: { onRetry?(error: unknown, count: number): unknown },
): Promise<T> {
  try {
    return await attempt(() => {}, data());
  } catch (error) {
    const givesUp = data<boolean>();
    if (givesUp) throw error;
    void options?.onRetry?.(error, data());
    return await attempt(() => {}, data());
  }
}
