import { asking } from '../support/asking.ts';

const latch = (test: string) => `
  await new Promise<void>((resolve) => {
    let answered = false;
    let late = false;
    const check = () => { if (${test}) resolve(); };
    ask().then(() => { answered = true; check(); });
    setTimeout(() => { late = true; check(); }, 5);
  });`;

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
