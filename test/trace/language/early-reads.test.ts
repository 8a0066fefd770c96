import { asking } from '../support/asking.ts';

const BATCH = `
  class Batch {
    jobs: (() => unknown)[] = [];
    done = this.flush();
    async flush() {
      await sleep(1);
      for (const job of this.jobs) await job();
    }
  }`;

const BATCHER = `
  class Batcher {
    private jobs: (() => unknown)[] = [];
    private flushing: Promise<void> | undefined;
    add(job: () => unknown) {
      this.jobs.push(job);
      return (this.flushing ??= this.flush());
    }
    private async flush() {
      await sleep(1);
      for (const job of this.jobs) await job();
    }
  }`;

asking('code that goes on after a wait sees what was changed meanwhile', {
  'a list that grows after the callback that reads it was set up': {
    verdict: 'waits',
    invoke: `
      const jobs: any[] = [];
      const done = sleep(5).then(async () => {
        for (const job of jobs) await job();
      });
      jobs.push(ask);
      await done;`,
  },
  'a field that is set after the callback that reads it was set up': {
    verdict: 'waits',
    invoke: `
      const state = { on: false };
      const done = sleep(5).then(() => state.on && ask());
      state.on = true;
      await done;`,
  },
  'a field that decides the result of the callback': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      const state = { on: false };
      const isOn = sleep(5).then(() => state.on);
      state.on = true;
      if (await isOn) await ask();`,
  },
  'a field that decides what a later reaction is given': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      const state = { on: false };
      const isOn = sleep(5).then(() => state.on);
      state.on = true;
      await isOn.then((on) => on && ask());`,
  },
  'a field that decides one of several results': {
    verdict: 'can-wait',
    really: 'waits',
    top: 'async function look(state: { on: boolean }) { await sleep(5); return state.on; }',
    invoke: `
      const state = { on: false };
      const all = Promise.all([look(state), sleep(1)]);
      state.on = true;
      const [isOn] = await all;
      if (isOn) await ask();`,
  },
  'a function that the callback gives': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      const state = { job: (): unknown => 1 };
      const job = sleep(5).then(() => state.job);
      state.job = ask;
      await (await job)();`,
  },
  'a field that leaves the result as it is': {
    verdict: 'never-waits',
    invoke: `
      const state = { size: 1 };
      const isLarge = sleep(5).then(() => state.size === 9);
      state.size = 2;
      if (await isLarge) await ask();`,
  },
  'a field that is set only once the callback is over': {
    verdict: 'never-waits',
    invoke: `
      const state = { on: false };
      const done = sleep(5).then(() => state.on && ask());
      await done;
      state.on = true;
      await sleep(5);`,
  },
  'a field that is set for a callback that nobody waits for': {
    verdict: 'never-waits',
    ask: '//> detached',
    invoke: `
      const state = { on: false };
      sleep(5).then(() => state.on && ask());
      state.on = true;
      await sleep(1);`,
  },
  'another field than the one that it reads': {
    verdict: 'never-waits',
    invoke: `
      const state = { on: false, seen: false };
      const done = sleep(5).then(() => state.on && ask());
      state.seen = true;
      await done;`,
  },
  'a list that grows while the async function that reads it sleeps': {
    verdict: 'waits',
    top: BATCH,
    invoke: `
      const batch = new Batch();
      batch.jobs.push(ask);
      await batch.done;`,
  },
  'a batch that nobody waits for': {
    verdict: 'never-waits',
    ask: '//> detached',
    top: BATCH,
    invoke: `
      const batch = new Batch();
      batch.jobs.push(ask);
      await sleep(5);`,
  },
  'a batcher that its first job starts': {
    verdict: 'waits',
    top: BATCHER,
    invoke: `
      const batcher = new Batcher();
      await Promise.all([batcher.add(() => 1), batcher.add(ask)]);`,
  },
  'a batcher of quiet jobs': {
    verdict: 'never-waits',
    top: BATCHER,
    invoke: `
      const batcher = new Batcher();
      await Promise.all([batcher.add(() => 1), batcher.add(() => 2)]);`,
  },
  'a variable that is set between making a generator and running it': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      let on = false;
      function* flags() { yield on; }
      const iterator = flags();
      on = true;
      for (const flag of iterator) if (flag) await ask();`,
  },
});

const ASK_IF = 'async function askIf(isOn: Promise<boolean>) { if (await isOn) await ask(); }';
const IS_ON = 'const state = { on: false }; const isOn = sleep(5).then(() => state.on);';

asking('the result of a callback whose field is set meanwhile decides a prompt', {
  'in a reaction that was set up before': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      const state = { on: false };
      const done = sleep(5).then(() => state.on).then((on) => on && ask());
      state.on = true;
      await done;`,
  },
  'in a reaction to a list that it is part of': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `${IS_ON} const done = Promise.all([isOn]).then(([on]) => on && ask()); state.on = true; await done;`,
  },
  'in a reaction to a record of it': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `
      const state = { on: false };
      const done = sleep(5).then(() => ({ on: state.on })).then(({ on }) => on && ask());
      state.on = true;
      await done;`,
  },
  'in a helper that awaits it': {
    verdict: 'can-wait',
    really: 'waits',
    top: ASK_IF,
    invoke: `${IS_ON} state.on = true; await askIf(isOn);`,
  },
  'in a helper that began to await it before': {
    verdict: 'can-wait',
    really: 'waits',
    top: ASK_IF,
    invoke: `${IS_ON} const done = askIf(isOn); state.on = true; await done;`,
  },
  'and not where the field stays as it is': {
    verdict: 'never-waits',
    top: ASK_IF,
    invoke: `${IS_ON} const done = askIf(isOn); await done;`,
  },
});
