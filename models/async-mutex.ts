import { data, perhaps } from 'toolflow/model';

type Release = () => void;

export class Mutex {
  static readonly keeps = ['runExclusive'];
  static readonly locks = ['acquire'];
  /** One promise for each holder, which ends when that holder lets go. */
  readonly #holders: Promise<unknown>[] = [];
  readonly #releases: Release[] = [];

  async waitForUnlock(): Promise<void> {
    await perhaps('the lock is held', () => Promise.allSettled(this.#holders));
  }

  async acquire(): Promise<Release> {
    await this.waitForUnlock();
    return this.#hold();
  }

  #hold(): Release {
    const { promise, resolve } = Promise.withResolvers<void>();
    // Nothing says that a holder which the tracer does not see let go is waiting on a person.
    perhaps('the lock is released', resolve);
    this.#holders.push(promise);
    this.#releases.push(resolve);
    return resolve;
  }

  release(): void {
    for (const release of this.#releases) release();
  }

  runExclusive<T>(job: (value: number) => T): Promise<T> {
    const done = this.#run(job);
    this.#holders.push(done);
    return done;
  }

  async #run<T>(job: (value: number) => T): Promise<T> {
    await this.waitForUnlock();
    return await job(data());
  }
}
