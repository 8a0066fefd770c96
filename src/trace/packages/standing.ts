// A long-lived object of a package can be what a command or a listener signals, as a gate that "Accept" opens is.
import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { touches } from '../async/touches.ts';
import type { Machine } from '../machine/machine.ts';
import { unresolved, waitFor } from '../machine/steps.ts';
import { stringsIn } from '../values/make.ts';
import type { Obj, Pending, Value } from '../values/value.ts';
import { signalsTo } from './hand-overs.ts';
import { holdingsIn, ownAmong } from './holding.ts';

const names = (call: ts.CallExpression, word: string): boolean =>
  call.arguments.some((part) => !ts.isFunctionLike(part) && (!ts.isStringLiteralLike(part) || part.text === word));

const answers = new WeakMap<Obj, boolean>();

function isTouchedByStanding(m: Machine, holding: Obj): boolean {
  const { dormant, commands } = m.world;
  const isTouched =
    answers.get(holding) ??
    (dormant.some(({ callback }) => touches(m, callback, holding)) ||
      [...commands.values()].flat().some(({ value }) => touches(m, value, holding)));
  answers.set(holding, isTouched);
  return isTouched;
}

/**
 * A call that gives the package no data to work on, but for the name of an event, waits for someone else's call. If
 * a command or a standing listener makes such a call, a person may have to cause it.
 */
export function waitsForSignal(m: Machine, holdings: Obj[], args: Value[], node: ts.Node): Pending[] {
  const data = args.filter((value) => ownAmong([value]).length + holdingsIn(value).length === 0);
  const [word, other] = data.flatMap(stringsIn);
  const isEvent = word !== undefined && other === undefined && data.length === 1 && args.length > 1;
  if (data.length > 0 && !isEvent) return [];
  const signalled = holdings.filter((holding) =>
    signalsTo(holding).some((call) => call !== node && (word === undefined || names(call, word))),
  );
  const isReached = signalled.some((holding) => isTouchedByStanding(m, holding));
  return isReached ? waitFor(unresolved(m, node, 'unsettled-promise', quote(node))) : [];
}
