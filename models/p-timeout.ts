import { perhaps, resultMayGet } from 'toolflow/model';

interface Options<T> {
  milliseconds: number;
  fallback?: () => T | Promise<T>;
  message?: string | Error | false;
}

export class TimeoutError extends Error {
  override name = 'TimeoutError';
}

/** Before version 6, the limit and the fallback were arguments of their own. */
export default function pTimeout<T>(
  promise: PromiseLike<T>,
  given: Options<T> | number,
  older?: () => T,
): Promise<unknown> {
  const { milliseconds, fallback, message }: Options<T> =
    typeof given === 'number' ? { milliseconds: given, fallback: older } : given;
  if (milliseconds === undefined || milliseconds === Infinity) return Promise.resolve(promise);
  const unlimited = resultMayGet('clear') && perhaps('the limit is cleared', () => Promise.resolve(promise));
  if (unlimited) return unlimited;
  const expired = new Promise((resolve, reject) => {
    setTimeout(
      () =>
        typeof fallback === 'function' || message === false
          ? resolve(TIMED_OUT)
          : reject(message instanceof Error ? message : new TimeoutError('Promise timed out')),
      milliseconds,
    );
  });
  const first = Promise.race([promise, expired]);
  if (typeof fallback !== 'function' && message !== false) return first;
  return first.then((value) => (value === TIMED_OUT ? fallback?.() : value));
}

const TIMED_OUT = {};
