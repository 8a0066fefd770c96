// An object of a package can be what someone else signals, as a gate that "Accept" opens is.
import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isCallNode, lastName } from '../../index/syntax.ts';
import { isConsumedAtOnce } from '../async/await.ts';
import { touches } from '../async/touches.ts';
import { rootOf } from '../machine/frame.ts';
import { isLongLived } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { note, unsettled, waitFor } from '../machine/steps.ts';
import { only, stringsIn } from '../values/make.ts';
import { visitAtoms } from '../values/signature.ts';
import type { Obj, Pending, Value } from '../values/value.ts';
import { signalsTo } from './hand-overs.ts';
import { firesEvents, holdingsIn, type Inventory, ownAmong } from './holding.ts';
import { isModelled } from './methods.ts';
import { wasCalled } from './run-kept.ts';

/** How far the stream that an observable was made from is looked for. */
const MAX_OPERATORS = 12;

const answers = new WeakMap<Obj, boolean>();

function isTouchedByStanding(m: Machine, object: Obj): boolean {
  const { dormant, commands } = m.world;
  const isTouched =
    answers.get(object) ??
    (dormant.some(({ callback }) => touches(m, callback, object)) ||
      [...commands.values()].flat().some(({ value }) => touches(m, value, object)));
  answers.set(object, isTouched);
  return isTouched;
}

const spells = (call: ts.CallExpression, word: string): boolean =>
  call.arguments.some((part) => ts.isStringLiteralLike(part) && part.text === word);

const mayName = (call: ts.CallExpression, word: string): boolean =>
  spells(call, word) || call.arguments.some((part) => !ts.isStringLiteralLike(part));

/**
 * A call that gives the package no data to work on, but for the name of an event, waits for someone else's call. If
 * a command or a standing listener makes such a call, a person may have to cause it.
 */
export function waitsForSignal(m: Machine, holdings: Obj[], args: Value[], node: ts.Node): Pending[] {
  const method = isCallNode(node) ? lastName(node.expression) : undefined;
  const signals = holdings.flatMap((holding) => {
    const others = signalsTo(holding).filter((call) => call !== node && lastName(call.expression) !== method);
    return others.length > 0 && isTouchedByStanding(m, holding) ? others : [];
  });
  if (signals.length === 0) return [];
  const data = args.filter((value) => ownAmong([value]).length + holdingsIn(value).length === 0);
  const [word, other] = data.flatMap(stringsIn);
  const isWord = word !== undefined && other === undefined && data.length === 1;
  const matches = args.length > 1 ? mayName : spells;
  if (data.length === 0 || (isWord && signals.some((call) => matches(call, word)))) return waitFor(unsettled(m, node));
  if (isConsumedAtOnce(node))
    note(m, node, 'assumes', `${quote(node)} does not wait for a command or a listener to call the same object`);
  return [];
}

/** A promise in a property. An object that was made from nothing has no work of its own that could settle it. */
export function waitsOfProperty(m: Machine, holdings: Obj[], node: ts.Node): Pending[] {
  const isOthersToSettle = (holding: Obj): boolean =>
    holding.id > rootOf(m.frame).id &&
    (holding.isStored === true ||
      (isCallNode(holding.site) && !holding.site.arguments?.length && !wasCalled(m, holding)));
  return holdings.some(isOthersToSettle) ? waitFor(unsettled(m, node)) : waitsForSignal(m, holdings, [], node);
}

/** A package that holds an emitter, a picker or a stream can wait for its next event, which a person may cause. */
export function waitsForEvent(m: Machine, { sources, objects }: Inventory, node: ts.Node): Pending[] {
  const all = new Set(sources);
  for (const stream of objects.filter(isModelled))
    visitAtoms(
      only(stream),
      (atom) => {
        const isSubject = atom.kind === 'object' && isLongLived(m, atom) && isModelled(atom);
        if (isSubject && [...atom.fields.values()].some(({ atoms }) => atoms.some(firesEvents))) all.add(atom);
      },
      MAX_OPERATORS,
    );
  return [...all].some((source) => !isLongLived(m, source) || isTouchedByStanding(m, source))
    ? waitFor(unsettled(m, node))
    : [];
}
