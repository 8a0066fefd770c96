import { asking } from '../support/asking.ts';

const STEPS = `
  const steps: any[] = [];
  const enlist = (step: unknown) => steps.push(step);`;

const invoke = `for (const step of steps) await step.run();`;

asking('what runs when a module is loaded does not depend on names', {
  'a call that is given a record with a function': {
    verdict: 'waits',
    top: `${STEPS}
      const first = enlist({ run: ask });`,
    invoke,
  },
  'a call that is given an instance': {
    verdict: 'waits',
    top: `${STEPS}
      class Confirm { run() { return ask(); } }
      const confirm = new Confirm();
      const first = enlist(confirm);`,
    invoke,
  },
  'a function that is given nothing, and does more than answer': {
    verdict: 'waits',
    top: `${STEPS}
      function prepare() { enlist({ run: ask }); return true; }
      const isReady = prepare();`,
    invoke,
  },
  "a method's decorator of the extension's own": {
    verdict: 'waits',
    runs: false,
    top: `${STEPS}
      function step(_target: any, _key: string, descriptor: PropertyDescriptor) { enlist({ run: descriptor.value }); }
      class Steps { @step confirm() { return ask(); } }`,
    invoke,
  },
  "a static field's initializer in a class that nothing uses": {
    verdict: 'waits',
    top: `
      let on = false;
      class Unused { static flag = (on = true); }`,
    invoke: `if (on) await ask();`,
  },
});

asking('an initializer that is given a record', {
  'which names itself': {
    verdict: 'waits',
    top: `
      var node: any = { previous: node };
      const text = String(node);`,
    invoke: 'await ask();',
  },
});
