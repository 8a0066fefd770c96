import { asking } from '../support/asking.ts';

const top = `
  const saving = new vscode.EventEmitter<any>();
  const closing = new vscode.EventEmitter<any>();`;

const invoke = `
  const holds: unknown[] = [];
  saving.fire({ waitUntil: (hold: unknown) => holds.push(hold) });
  await Promise.all(holds);`;

const byCommand = (statement: string) => `commands.registerCommand('sample.change', () => { ${statement} });`;

asking(
  'a listener that a command adds',
  {
    'holds up the event': {
      verdict: 'can-wait',
      top,
      activate: byCommand(`saving.event((event) => event.waitUntil(ask()));`),
      invoke,
    },
    "holds it up through a service's property": {
      verdict: 'can-wait',
      top: `${top}
        class Files { readonly onWillSave = saving.event; }
        const files = new Files();`,
      activate: byCommand(`files.onWillSave(({ waitUntil }) => waitUntil(ask()));`),
      invoke,
    },
    'does not hold up another event': {
      verdict: 'never-waits',
      top,
      activate: byCommand(`closing.event((event) => event.waitUntil(ask()));`),
      invoke,
    },
  },
  { runs: false },
);
