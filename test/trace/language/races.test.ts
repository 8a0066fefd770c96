import { routes } from '../support/routes.ts';

routes('races and timers', {
  'a race with a timer': {
    verdict: 'never-waits',
    invoke: `await Promise.race([window.showInputBox(), sleep(500)]); //> bounded`,
  },
  'a race with a timer that rejects': {
    verdict: 'never-waits',
    invoke: `
      const expiry = new Promise((_, reject) => setTimeout(() => reject(new Error('Too slow.')), 500));
      await Promise.race([window.showInputBox(), expiry]); //> bounded`,
  },
  'a race with the timer of node:timers/promises': {
    verdict: 'never-waits',
    runs: false,
    top: `import { setTimeout as delay } from 'node:timers/promises';`,
    invoke: `await Promise.race([window.showInputBox(), delay(500)]); //> bounded`,
  },
  'a timeout helper': {
    verdict: 'never-waits',
    invoke: `await withTimeout(window.showInputBox(), 500); //> bounded`,
  },
  'a timeout that is set only if asked for': {
    verdict: 'waits',
    top: `
      function limit<T>(work: Thenable<T>, ms?: number) {
        return new Promise((resolve) => {
          if (ms) setTimeout(resolve, ms);
          work.then(resolve);
        });
      }`,
    invoke: `await limit(window.showInputBox()); //> blocks`,
  },
  'a timer that is cleared before the prompt': {
    verdict: 'waits',
    invoke: `
      await new Promise((resolve) => {
        const timer = setTimeout(resolve, 500);
        clearTimeout(timer);
        window.showInputBox().then(resolve); //> blocks
      });`,
  },
  'a timer that only logs': {
    verdict: 'waits',
    invoke: `
      await new Promise((resolve) => {
        setTimeout(() => console.assert(true, 'Still waiting.'), 500);
        window.showInputBox().then(resolve); //> blocks
      });`,
  },
  'a timer that leads to another prompt': {
    verdict: 'waits',
    invoke: `
      await Promise.race([
        window.showInputBox(), //> blocks
        sleep(500).then(() => window.showQuickPick(['a'])), //> blocks
      ]);`,
  },
  'awaited again after a race': {
    verdict: 'waits',
    invoke: `
      const answer = window.showInputBox(); //> blocks
      await Promise.race([answer, sleep(500)]);
      await answer;`,
  },
  'a timer in Promise.all bounds nothing': {
    verdict: 'waits',
    invoke: `await Promise.all([window.showInputBox(), sleep(500)]); //> blocks`,
  },
  'a timer that rejects bounds nothing in Promise.any': {
    verdict: 'waits',
    invoke: `
      const expiry = new Promise((_, reject) => setTimeout(() => reject(new Error('Too slow.')), 500));
      await Promise.any([window.showInputBox(), expiry]); //> blocks`,
  },
  'a race with cancellation bounds nothing': {
    verdict: 'waits',
    invoke: `await raceCancellation(window.showInputBox(), token); //> blocks`,
  },
  'a race of a rest parameter with cancellation': {
    verdict: 'waits',
    top: `
      function untilCancelled<T>(token: vscode.CancellationToken, ...work: Thenable<T>[]) {
        const cancelled = new Promise((_, reject) => token.onCancellationRequested(() => reject(new vscode.CancellationError())));
        return Promise.race([cancelled, ...work]);
      }`,
    invoke: `await untilCancelled(token, window.showInputBox()); //> blocks`,
  },
  'polling for an answer': {
    verdict: 'waits',
    invoke: `
      let answered = false;
      window.showInputBox().then(() => { answered = true; }); //> blocks
      while (!answered) await sleep(100);`,
  },
});

routes('a race with work that is already over', {
  "leaves the other's prompt open, and its own": {
    verdict: 'never-waits',
    top: `
      async function announce() {
        void window.showInformationMessage('Started.'); //> detached
      }`,
    invoke: `await Promise.race([announce(), window.showInputBox()]); //> detached`,
  },
});
