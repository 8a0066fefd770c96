import { data, perhaps } from 'toolflow/model';

type Job<T> = (options: object) => T;
interface Options {
  autoStart?: boolean;
  concurrency?: number;
  timeout?: number;
}

export default class PQueue {
  static readonly keeps = ['add', 'addAll'];
  readonly #jobs: Promise<unknown>[] = [];
  readonly #timeout: number | undefined;
  readonly #started = Promise.withResolvers<void>();
  concurrency: number | undefined;
  isPaused: boolean;

  constructor(options: Options = {}) {
    this.#timeout = options.timeout;
    this.concurrency = options.concurrency;
    this.isPaused = options.autoStart === false;
  }

  pause(): void {
    this.isPaused = true;
  }

  start(): this {
    this.#started.resolve();
    return this;
  }

  add<T>(job: Job<T>, options?: Options): Promise<unknown> {
    const done = this.#run(job, options?.timeout ?? this.#timeout);
    this.#jobs.push(done);
    return done;
  }

  /** A job's time runs from its own start. */
  async #run<T>(job: Job<T>, limit: number | undefined): Promise<unknown> {
    if (this.isPaused) await this.#started.promise;
    if (this.concurrency !== undefined) await perhaps('the queue is full', () => Promise.allSettled(this.#jobs));
    if (limit === undefined) return await job(data());
    return await Promise.race([job(data()), new Promise((_, reject) => setTimeout(() => reject(data()), limit))]);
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
