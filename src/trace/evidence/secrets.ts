// Notes the input boxes that ask for a secret, which no input of a tool should stand for.

import type { Call, Machine } from '../machine/machine.ts';
import { note } from '../machine/steps.ts';
import { truthOf } from '../values/logic.ts';
import { atomsOf } from '../values/make.ts';

export function noteSecret(m: Machine, path: string, { node, args, self }: Call): void {
  const boxes =
    path === 'vscode.window.showInputBox'
      ? atomsOf(args[0], 'object')
      : path === 'show'
        ? atomsOf(self, 'object').filter(({ tag }) => tag === 'InputBox')
        : [];
  const masks = boxes.map(({ fields }) => fields.get('password'));
  if (masks.length > 0 && masks.every((mask) => mask && truthOf(mask) === true))
    note(m, node, 'asks-secret', 'password');
}
