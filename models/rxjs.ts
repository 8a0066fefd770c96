// Values reach a subscriber through plain callbacks, so a promise of a stream waits for whatever they had to wait for.
import { EventEmitter } from 'node:events';
import { byType, data, perhaps } from 'toolflow/model';

type Fn = (value?: unknown, index?: unknown) => unknown;
interface Observer {
  next: Fn;
  error: Fn;
  complete: Fn;
}
type Operator = (source: Observable) => Observable;

const ignore = (): void => {};
const subscription = (): object => ({ unsubscribe: ignore, add: ignore, remove: ignore, closed: data() });

export class Observable {
  static readonly calledByPackage = ['subscribe'];
  static readonly keeps = ['subscribe'];
  readonly #produce: (observer: Observer) => unknown;

  constructor(produce: (observer: Observer) => unknown = ignore) {
    this.#produce = produce;
  }

  static create(produce: (observer: Observer) => unknown): Observable {
    return new Observable(produce);
  }

  subscribe(first?: Partial<Observer> | Fn, onError?: Fn, onComplete?: Fn): object {
    const given = typeof first === 'object' && first ? first : { next: first, error: onError, complete: onComplete };
    this.#produce({
      ...subscription(),
      next: (value) => void given.next?.(value),
      error: (error) => void given.error?.(error),
      complete: () => void given.complete?.(),
    });
    return subscription();
  }

  pipe(...operators: Operator[]): Observable {
    return piped(this, operators);
  }

  toPromise(): Promise<unknown> {
    return lastValueFrom(this);
  }

  forEach(next: Fn): Promise<unknown> {
    return lastValueFrom(tap(next)(this));
  }
}

function piped(source: Observable, operators: Operator[]): Observable {
  let result = source;
  for (const operator of operators) result = operator(result);
  return result;
}

export class Subject extends Observable {
  readonly #events = new EventEmitter();

  constructor() {
    super((observer) => this.attach(observer));
  }

  protected attach(observer: Observer): void {
    this.#events.on('next', observer.next);
    this.#events.on('error', observer.error);
    this.#events.on('complete', observer.complete);
  }

  next(value?: unknown): void {
    this.#events.emit('next', value);
  }

  error(error: unknown): void {
    this.#events.emit('error', error);
  }

  complete(): void {
    this.#events.emit('complete');
  }

  asObservable(): Observable {
    return this;
  }
}

/** A subscriber gets the present value, which can be any by then, and the later ones. */
export class BehaviorSubject extends Subject {
  readonly #changed = Promise.withResolvers<unknown>();
  value: unknown;

  constructor(value: unknown) {
    super();
    this.value = data<boolean>() ? value : byType();
  }

  protected override attach(observer: Observer): void {
    observer.next(this.value);
    void this.#changed.promise.then(observer.next);
    super.attach(observer);
  }

  override next(value: unknown): void {
    this.#changed.resolve(value);
    super.next(value);
  }

  getValue(): unknown {
    return this.value;
  }
}

export const firstValueFrom = (source: Observable): Promise<unknown> =>
  new Promise((resolve, reject) => {
    source.subscribe({
      next: resolve,
      error: reject,
      complete: () => perhaps('the stream ends empty', () => reject(data())),
    });
  });

/** No single value is known to be the last, so the promise waits for what any of them waits for. */
export const lastValueFrom = (source: Observable): Promise<unknown> =>
  new Promise((resolve, reject) => {
    source.subscribe({
      next: (value) => perhaps('the value is the last', () => resolve(value)),
      error: reject,
      complete: () => perhaps('the stream ends', () => resolve(data())),
    });
  });

export function from(input: unknown): Observable {
  if (input instanceof Observable) return input;
  return new Observable((observer) => {
    if (Array.isArray(input)) {
      for (const value of input) observer.next(value);
      observer.complete();
    } else void Promise.resolve(input).then((value) => from([value]).subscribe(observer), observer.error);
  });
}

export const of = (...values: unknown[]): Observable => from(values);

export const defer = (make: () => unknown): Observable =>
  new Observable((observer) => from(make()).subscribe(observer));

const operator =
  (change: (observer: Observer) => Partial<Observer>): Operator =>
  (source) =>
    new Observable((observer) => source.subscribe({ ...observer, ...change(observer) }));

export const map = (project: Fn): Operator =>
  operator(({ next }) => ({ next: (value) => next(project(value, data())) }));

export const filter = (test: Fn): Operator =>
  operator(({ next }) => ({ next: (value) => test(value, data()) && next(value) }));

export const tap = (effect: Partial<Observer> | Fn): Operator =>
  operator((observer) => {
    const own = typeof effect === 'function' ? { next: effect } : effect;
    return {
      next(value) {
        own.next?.(value);
        observer.next(value);
      },
      error(error) {
        own.error?.(error);
        observer.error(error);
      },
      complete() {
        own.complete?.();
        observer.complete();
      },
    };
  });

export const mergeMap = (project: Fn): Operator =>
  operator((observer) => ({ next: (value) => from(project(value, data())).subscribe(observer) }));

export const catchError = (recover: Fn): Operator =>
  operator((observer) => ({ error: (error) => from(recover(error)).subscribe(observer) }));

export { mergeMap as concatMap, mergeMap as exhaustMap, mergeMap as switchMap };
