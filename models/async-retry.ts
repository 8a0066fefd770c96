import { data } from 'toolflow/model';

type Attempt<T> = (bail: (error: unknown) => void, count: number) => T;

interface Options {
  onRetry?(error: unknown, count: number): unknown;
}

/** One attempt stands for all of them. Nothing waits for `onRetry`. */
async function attempts<T>(attempt: Attempt<T>, bail: (error: unknown) => void, options?: Options): Promise<T> {
  try {
    return await attempt(bail, data());
  } catch (error) {
    const givesUp = data<boolean>();
    if (givesUp) throw error;
    void options?.onRetry?.(error, data());
    return await attempt(bail, data());
  }
}

export default function retry<T>(attempt: Attempt<T>, options?: Options): Promise<T> {
  return new Promise((resolve, reject) => {
    attempts(attempt, reject, options).then(resolve, reject);
  });
}
