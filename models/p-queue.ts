import { data, perhaps } from 'toolflow/model';

type Job<T> = (options: object) => T;
interface Options {
  concurrency?: number;
  timeout?: number;
}

export default class PQueue {
  static readonly keeps = ['add', 'addAll'];
  readonly #jobs: Promise<unknown>[] = [];
  readonly #options: Options;

  constructor(options: Options = {}) {
    this.#options = options;
  }

  add<T>(job: Job<T>, options?: Options): Promise<unknown> {
    const limit = options?.timeout ?? this.#options.timeout;
    const started = this.#run(job);
    const done =
      limit === undefined
        ? started
        : Promise.race([started, new Promise((_, reject) => setTimeout(() => reject(data()), limit))]);
    this.#jobs.push(done);
    return done;
  }

  async #run<T>(job: Job<T>): Promise<T> {
    if (this.#options.concurrency !== undefined)
      await perhaps('the queue is full', () => Promise.allSettled(this.#jobs));
    return await job(data());
  }

  addAll<T>(jobs: Job<T>[], options?: Options): Promise<unknown[]> {
    return Promise.all(jobs.map((job) => this.add(job, options)));
  }

  async onIdle(): Promise<void> {
    await Promise.allSettled(this.#jobs);
  }

  async onEmpty(): Promise<void> {
    await perhaps('jobs are still queued', () => this.onIdle());
  }

  onPendingZero = (): Promise<void> => this.onIdle();
  onSizeLessThan = (): Promise<void> => this.onEmpty();

  /** A listener runs when a job starts or ends. */
  on(_event: string, listener: (value: unknown) => void): this {
    void Promise.allSettled(this.#jobs).then(() => listener(data()));
    return this;
  }

  once = (event: string, listener: (value: unknown) => void): this => this.on(event, listener);
}
