import { quote } from '../../index/names.ts';
import { someAtom } from '../values/signature.ts';
import type { Call, Machine } from './machine.ts';
import { note } from './steps.ts';
import { holdsToken } from './token.ts';

/** Code that is not traced can read all of an input that it is given, and can use the token. */
export function noteHandedOver(m: Machine, { args, node }: Call): void {
  if (args.some(({ atoms }) => atoms.some(({ kind }) => kind === 'input'))) note(m, node, 'reads-input', '*');
  if (holdsToken(args)) note(m, node, 'uses-token', quote(node));
}

/** A run that is not shown the input, as it stands for other calls too, can read all of it. */
export function noteInputUnseen(m: Machine, { args, node }: Call): void {
  if (args.some((value) => someAtom(value, ({ kind }) => kind === 'input'))) note(m, node, 'reads-input', '*');
}
