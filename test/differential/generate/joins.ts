interface Join {
  /** The promise that the caller awaits in place of the given one. */
  write(promise: string): string;
  /** Something else can settle it first. */
  contested?: boolean;
  /** The tracer finds the wait, but not that every path has it, or what it gives. */
  loose?: boolean;
  catches?: boolean;
  cancellable?: boolean;
}

export const AWAITED: Record<string, Join> = {
  plain: { write: (promise) => promise },
  resolved: { write: (promise) => `Promise.resolve(${promise})` },
  chained: { write: (promise) => `Promise.resolve().then(() => ${promise})` },
  caught: { write: (promise) => `Promise.resolve(${promise}).catch(() => false)`, catches: true },
  finished: { write: (promise) => `Promise.resolve(${promise}).finally(() => undefined)` },
  all: { write: (promise) => `Promise.all([sleep(20), ${promise}]).then(([, value]) => value)` },
  mapped: { write: (promise) => `Promise.all([1].map(async () => ${promise})).then((values) => values[0])` },
  inRecord: { write: (promise) => `({ pending: ${promise} }).pending` },
  executor: { write: (promise) => `new Promise((resolve, reject) => { ${promise}.then(resolve, reject); })` },
  adopted: { write: (promise) => `new Promise((resolve) => resolve(${promise}))` },
  afterTimer: { write: (promise) => `new Promise((resolve) => { setTimeout(() => resolve(${promise}), 20); })` },
  deferred: { write: (promise) => `throughDeferred(${promise})` },
  untilCancelled: { write: (promise) => `raceCancellation(${promise}, job.token)`, cancellable: true },
  polled: { write: (promise) => `polled(${promise})`, loose: true },
  emitted: { write: (promise) => `emitted(${promise})`, loose: true },
  timerCleared: { write: (promise) => `afterConnecting(() => ${promise})`, loose: true },
  raceTimer: { write: (promise) => `Promise.race([${promise}, sleep(1000)])`, contested: true },
  timeoutHelper: { write: (promise) => `withTimeout(${promise}, 1000)`, contested: true },
  raceReady: { write: (promise) => `Promise.race([${promise}, Promise.resolve(false)])`, contested: true },
};

/** Statements that start the work, or only seem to, and go on without it. */
export const DROPPED: Record<string, (promise: string) => string> = {
  void: (promise) => `void ${promise};`,
  bare: (promise) => `${promise};`,
  handled: (promise) => `${promise}.then(undefined, () => undefined);`,
  ignoreErrors: (promise) => `Promise.resolve(${promise}).ignoreErrors();`,
  immediate: (promise) => `setImmediate(async () => { await ${promise}; });`,
  timer: (promise) => `setTimeout(() => ${promise}, 20);`,
  forEach: (promise) => `[1].forEach(async () => { await ${promise}; });`,
  awaitedList: (promise) => `await [${promise}];`,
  notReturned: (promise) => `await Promise.resolve().then(() => { ${promise}; });`,
  neverCalled: (promise) => `await (() => ${promise});`,
};
