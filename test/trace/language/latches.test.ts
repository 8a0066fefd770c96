import { asking } from '../support/asking.ts';

const latch = (test: string) => `
  await new Promise<void>((resolve) => {
    let answered = false;
    let late = false;
    const check = () => { if (${test}) resolve(); };
    ask().then(() => { answered = true; check(); });
    setTimeout(() => { late = true; check(); }, 5);
  });`;

const fieldLatch = (test: string) => `
  await new Promise<void>((resolve) => {
    const state = { answered: false, late: false, open: true };
    const check = () => { if (${test}) resolve(); };
    ask().then(() => { state.answered = true; check(); state.open = false; });
    setTimeout(() => { state.late = true; check(); }, 5);
  });`;

asking('a timer behind fields', {
  'bounds nothing if it needs the field of a prompt': {
    verdict: 'waits',
    invoke: fieldLatch('state.answered && state.late'),
  },
  'nor if a method of an instance returns early without it': {
    verdict: 'waits',
    top: `class Latch {
      busy = true;
      late = false;
      constructor(private done: () => void) {}
      check() { if (this.busy || !this.late) return; this.done(); }
    }`,
    invoke: `await new Promise<void>((resolve) => {
      const latch = new Latch(resolve);
      setTimeout(() => { latch.late = true; latch.check(); }, 5);
      ask().then(() => { latch.busy = false; latch.check(); });
    });`,
  },
  'nor does work in the place of the timer': {
    verdict: 'waits',
    invoke: fieldLatch('state.answered && state.late').replace('setTimeout(', 'sleep(1).then('),
  },
  'ends the wait if its own field will do': {
    verdict: 'never-waits',
    ask: '//> detached',
    invoke: fieldLatch('state.late'),
  },
  'bounds the wait if the prompt only closes the way': {
    verdict: 'never-waits',
    ask: '//> bounded',
    invoke: fieldLatch('state.open'),
  },
  'bounds the wait if it sets the same field as the prompt': {
    verdict: 'never-waits',
    ask: '//> bounded',
    invoke: fieldLatch('state.answered').replace('state.late = true', 'state.answered = true'),
  },
});

asking('a timer behind flags', {
  'bounds nothing if it needs the flag of a prompt': { verdict: 'waits', invoke: latch('answered && late') },
  'nor if that flag starts with no value': {
    verdict: 'waits',
    invoke: latch('answered && late').replace('answered = false', 'answered: boolean | undefined'),
  },
  'bounds the wait if either flag will do': {
    verdict: 'never-waits',
    ask: '//> bounded',
    invoke: latch('answered || late'),
  },
  'bounds the wait if its own flag will do': { verdict: 'never-waits', ask: '//> bounded', invoke: latch('late') },
});

const behind = (check: string) => `
  await new Promise<void>((resolve) => {
    const state = { step: 'asking', late: false };
    const check = () => { ${check} };
    ask().then(() => { state.step = 'answered'; check(); });
    setTimeout(() => { state.late = true; check(); }, 5);
  });`;

asking('a timer behind a variable of the module', {
  'bounds the wait if it sets that itself': {
    verdict: 'never-waits',
    ask: '//> bounded',
    top: 'let answered = false; let late = false;',
    invoke: latch('late').replace(/let \w+ = false;/g, ''),
  },
});

asking('a timer that only reports how far a prompt has come', {
  'ends the wait on either side of its test': {
    verdict: 'never-waits',
    ask: '//> detached',
    invoke: `
      await new Promise<string>((resolve) => {
        const state = { step: 'asking' };
        ask().then(() => { state.step = 'answered'; });
        setTimeout(() => { if (state.step === 'answered') resolve('yes'); else resolve('no'); }, 5);
      });`,
  },
});

asking('a timer bounds nothing', {
  'if it compares a field which a prompt sets': {
    verdict: 'waits',
    invoke: behind(`if (state.step === 'answered' && state.late) resolve();`),
  },
  'if it tests such a field in a `switch`': {
    verdict: 'waits',
    invoke: behind(`switch (state.step) { case 'answered': if (state.late) resolve(); }`),
  },
  'or in a helper': {
    verdict: 'waits',
    invoke: behind(`const isDone = () => state.step === 'answered' && state.late; if (isDone()) resolve();`),
  },
  'behind a variable of the module which a prompt sets': {
    verdict: 'waits',
    top: 'let answered = false; let late = false;',
    invoke: latch('answered && late').replace(/let \w+ = false;/g, ''),
  },
  'behind a long-lived field which a prompt sets': {
    verdict: 'waits',
    top: 'const state = { answered: false, late: false };',
    invoke: `
      await new Promise<void>((resolve) => {
        const check = () => { if (state.answered && state.late) resolve(); };
        ask().then(() => { state.answered = true; check(); });
        setTimeout(() => { state.late = true; check(); }, 5);
      });`,
  },
});
