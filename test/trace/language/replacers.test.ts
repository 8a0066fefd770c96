import { asking } from '../support/asking.ts';

asking('a replacer with no statement', {
  'starts work that is awaited': {
    verdict: 'waits',
    invoke: `
      const answers: unknown[] = [];
      'x'.replace(/x/g, () => String(answers.push(ask())));
      await Promise.all(answers);`,
  },
});
