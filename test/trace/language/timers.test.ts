import { routes } from '../support/routes.ts';

const LIMIT = `
  let timer;
  const limit = new Promise((_, reject) => { timer = setTimeout(() => reject(new Error('Too slow.')), 500); });`;

routes('a timer bounds nothing once it is cleared', {
  'in a race, by the work itself': {
    verdict: 'waits',
    invoke: `${LIMIT}
      const work = async () => {
        await Promise.resolve(workspace.getConfiguration('sample'));
        await sleep(1);
        clearTimeout(timer);
        return window.showInputBox(); //> blocks
      };
      await Promise.race([work(), limit]);`,
  },
  'in a race, by an earlier link of a chain': {
    verdict: 'waits',
    invoke: `${LIMIT}
      const work = sleep(1).then(() => clearTimeout(timer)).then(() => window.showInputBox()); //> blocks
      await Promise.race([work, limit]);`,
  },
  'in a race that another promise adopts': {
    verdict: 'waits',
    invoke: `${LIMIT}
      const work = sleep(1).then(() => { clearTimeout(timer); return window.showInputBox(); }); //> blocks
      await new Promise((resolve) => resolve(Promise.race([work, limit])));`,
  },
  'in an executor': {
    verdict: 'waits',
    invoke: `
      await new Promise((resolve, reject) => {
        const timer = setTimeout(reject, 500);
        sleep(1).then(async () => {
          clearTimeout(timer);
          resolve(await window.showInputBox()); //> blocks
        });
      });`,
  },
  'by other work, while the prompt is open': {
    verdict: 'waits',
    invoke: `
      await new Promise((resolve, reject) => {
        const timer = setTimeout(reject, 500);
        window.showInputBox().then(resolve); //> blocks
        sleep(1).then(() => clearTimeout(timer));
      });`,
  },
  'but it does if it is cleared after the prompt': {
    verdict: 'never-waits',
    invoke: `${LIMIT}
      const work = async () => { try { return await window.showInputBox(); } finally { clearTimeout(timer); } }; //> bounded
      await Promise.race([work(), limit]);`,
  },
  'or by what ends the wait as well': {
    verdict: 'never-waits',
    invoke: `
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, 500);
        const finish = () => { clearTimeout(timer); resolve(); };
        token.onCancellationRequested(finish);
        sleep(900).then(finish);
        window.showInputBox().then(finish); //> bounded
      });`,
  },
});

routes(
  "a timer that cancels a prompt's token bounds the prompt",
  {
    directly: {
      verdict: 'never-waits',
      invoke: `
        const source = new vscode.CancellationTokenSource();
        setTimeout(() => source.cancel(), 500);
        await window.showInputBox({}, source.token); //> bounded`,
    },
    'in a helper, and no other call of that helper': {
      verdict: 'waits',
      top: `
        async function ask(token: vscode.CancellationToken) {
          await window.showInputBox({}, token);
        }
        const fresh = () => new vscode.CancellationTokenSource();`,
      invoke: `
        const [limited, open] = [fresh(), fresh()];
        setTimeout(() => limited.cancel(), 500);
        await ask(limited.token); //> bounded
        await ask(open.token); //> blocks`,
    },
    'but not one that is set on some paths': {
      verdict: 'waits',
      invoke: `
        const source = new vscode.CancellationTokenSource();
        if (options.input.flag) setTimeout(() => source.cancel(), 500);
        await window.showInputBox({}, source.token); //> blocks`,
    },
    'nor one that is cleared first': {
      verdict: 'waits',
      invoke: `
        const source = new vscode.CancellationTokenSource();
        const timer = setTimeout(() => source.cancel(), 500);
        await sleep(1);
        clearTimeout(timer);
        await window.showInputBox({}, source.token); //> blocks`,
    },
  },
  { runs: false },
);
