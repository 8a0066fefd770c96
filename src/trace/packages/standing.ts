// An object of a package can be what someone else signals, as a gate that "Accept" opens is.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { quote } from '../../index/names.ts';
import { isCallNode, lastName, someNode } from '../../index/syntax.ts';
import { isConsumedAtOnce } from '../async/await.ts';
import { touches } from '../async/touches.ts';
import { rootOf } from '../machine/frame.ts';
import { isLongLived } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { note, unsettled, waitFor } from '../machine/steps.ts';
import { only, soleString } from '../values/make.ts';
import { visitAtoms } from '../values/signature.ts';
import type { Obj, Pending, Value } from '../values/value.ts';
import { heirsTo, signalsTo } from './hand-overs.ts';
import { firesEvents, holdingsIn, type Inventory, ownAmong } from './holding.ts';
import { isModelled } from './methods.ts';
import { announcementsTo, keyAt } from './modules.ts';
import { wasCalled } from './run-kept.ts';

/** How far the stream that an observable was made from is looked for. */
const MAX_OPERATORS = 12;

const answers = new WeakMap<Obj, boolean>();

export function isTouchedByStanding(m: Machine, object: Obj): boolean {
  const { dormant, commands } = m.world;
  const reaches = (callback: Value): boolean => [object, ...heirsTo(object)].some((one) => touches(m, callback, one));
  const isTouched =
    answers.get(object) ??
    (dormant.some(({ callback }) => reaches(callback)) ||
      [...commands.values()].flat().some(({ value }) => reaches(value)));
  answers.set(object, isTouched);
  return isTouched;
}

const spells = (call: ts.CallExpression, word: string): boolean =>
  call.arguments.some((part) => ts.isStringLiteralLike(part) && part.text === word);

const mayName = (call: ts.CallExpression, word: string): boolean =>
  spells(call, word) || call.arguments.some((part) => !ts.isStringLiteralLike(part));

/** A panel that a command constructs has a listener that no run before the call has seen. */
const listensToWebview = cached((type: ts.Node): boolean =>
  someNode(type, (node) => ts.isPropertyAccessExpression(node) && node.name.text === 'onDidReceiveMessage'),
);

function isInPanel(call: ts.Node): boolean {
  const around = ts.findAncestor(call, ts.isClassLike);
  return around !== undefined && listensToWebview(around);
}

/** How Node's emitters take the name of an event, which packages follow. */
const SUBSCRIBES = ['on', 'once', 'addListener'];

/** Whether the data of a call is just the name of an event that one of these calls may give. */
function namesEvent(m: Machine, signals: ts.CallExpression[], args: Value[], data: Value[], node: ts.Node): boolean {
  const [first, ...options] = data;
  const word = soleString(first);
  if (!options.every(({ atoms }) => atoms.every((atom) => atom.kind === 'object' && !atom.tag))) return false;
  if (word === undefined)
    return (
      isCallNode(node) &&
      SUBSCRIBES.includes(lastName(node.expression) ?? '') &&
      signals.some((call) => call.arguments.length > 0)
    );
  const matches = args.length > 1 && options.length === 0 ? mayName : spells;
  return signals.some((call) => matches(call, word) || keyAt(m, call) === word);
}

/**
 * A call that gives the package no data to work on, but for the name of an event, waits for someone else's call. If
 * a command or a standing listener makes such a call, a person may have to cause it.
 */
export function waitsForSignal(m: Machine, holdings: Obj[], args: Value[], node: ts.Node): Pending[] {
  const method = isCallNode(node) ? lastName(node.expression) : undefined;
  const signals = holdings.flatMap((holding) => {
    const others = signalsTo(holding).filter((call) => call !== node && lastName(call.expression) !== method);
    return others.length > 0 && isTouchedByStanding(m, holding) ? others : others.filter(isInPanel);
  });
  if (signals.length === 0) return [];
  const data = args.filter((value) => ownAmong([value]).length + holdingsIn(value).length === 0);
  if (data.length === 0 || namesEvent(m, signals, args, data, node)) return waitFor(unsettled(m, node));
  if (isConsumedAtOnce(node))
    note(m, node, 'assumes', `${quote(node)} does not wait for a command or a listener to call the same object`);
  return [];
}

/** Whether a call gives a module nothing but a topic and callbacks, and other code announces that topic to it. */
export function awaitsTopic(m: Machine, name: string, [first, ...rest]: Value[], node: ts.Node): boolean {
  const topic = soleString(first);
  if (topic === undefined || !isCallNode(node) || rest.some((value) => ownAmong([value]).length === 0)) return false;
  return announcementsTo(m, name).some(
    (call) => lastName(call.expression) !== lastName(node.expression) && keyAt(m, call) === topic,
  );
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
export function waitsForEvent(m: Machine, { sources, objects, hasHostEvent }: Inventory, node: ts.Node): Pending[] {
  if (hasHostEvent) return waitFor(unsettled(m, node));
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
