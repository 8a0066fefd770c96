// A holding is what an object of an unread package has been handed of the extension's own. The package may call it,
// wait for it or hand it back, in that call or in a later one on the same object.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { addEntry } from '../machine/collections.ts';
import { allocate, CONTENTS, isLongLived, observe } from '../machine/heap.ts';
import type { Machine, Run } from '../machine/machine.ts';
import { atomsOf, constant, filter, HOLDING, idOf, NEVER, only } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';

export const newHolding = (m: Machine, site: ts.Node): Obj =>
  allocate(m, site, { tag: HOLDING, contents: { entries: [], open: true } });

/** The part of VS Code's API that can show something, or run a command. */
const REACHES_UI = /^vscode(\.(window|commands|authentication|env|lm|workspace|debug|tasks))?$/;

/** The functions of VS Code's that can ask. */
const MAY_ASK =
  /^vscode\.((window|commands|authentication|lm)\.\w+|workspace\.(save\w*|applyEdit)|env\.openExternal|debug\.startDebugging)$/;

const isApi = (atom: Atom): boolean =>
  atom.kind === 'api' ? REACHES_UI.test(atom.path) : atom.kind === 'object' && atom.tag === 'ExtensionContext';

export const isGetter = (atom: Atom): boolean => atom.kind === 'function' && ts.isGetAccessor(atom.node);

/** A getter counts, since a package runs it by reading the property. */
export const isFunction = (atom: Atom): boolean =>
  atom.kind === 'native' ||
  (atom.kind === 'function' && !ts.isSetAccessor(atom.node)) ||
  (atom.kind === 'unknown' && !atom.holding && atom.wraps !== undefined) ||
  (atom.kind === 'api' && MAY_ASK.test(atom.path));

/** An instance or a class of the extension's. An error is data. */
export const hasMethods = (atom: Atom): boolean =>
  atom.kind === 'object' && (atom.instanceOf ?? atom.definition) !== undefined && atom.tag !== 'Error';

export const isAbortSignal = (atom: Atom): boolean =>
  atom.kind === 'object' && atom.tag === 'EventEmitter' && atom.fields.has('aborted');

/** An emitter or a picker. An abort signal only ever ends a wait. */
export const firesEvents = (atom: Atom): atom is Obj =>
  atom.kind === 'object' &&
  (atom.tag === 'EventEmitter' ? !isAbortSignal(atom) : atom.tag === 'QuickPick' || atom.tag === 'InputBox');

/** An event of VS Code's, or a webview, whose messages are a person's. */
const isHostEvent = (atom: Atom): boolean =>
  atom.kind === 'api'
    ? /^vscode\..*\.on(Did|Will)[A-Z]\w*$/.test(atom.path)
    : atom.kind === 'object' && (atom.tag === 'Webview' || atom.tag === 'WebviewPanel');

/** A value of a package, through which the one that is given it reaches what it holds. */
export const isLink = (atom: Atom): boolean => atom.kind === 'unknown' && atom.holding !== undefined;
const isResult = (atom: Atom): boolean => atom.kind === 'unknown' && atom.stage === 'settled' && !atom.wraps;

/** A record, a list or a collection. */
export const isContainer = (atom: Atom): atom is Obj =>
  atom.kind === 'object' && !hasMethods(atom) && (!atom.tag || ['Array', 'Map', 'Set'].includes(atom.tag));

/** What a container holds. A package's results are only data there. */
export function partsOf(atom: Atom): Atom[] {
  if (!isContainer(atom)) return [];
  const parts: Atom[] = [];
  const add = ({ atoms }: Value): void => {
    for (const part of atoms) if (part.kind !== 'constant' && part.kind !== 'text' && !isResult(part)) parts.push(part);
  };
  for (const field of atom.fields.values()) add(field);
  for (const { value } of atom.contents?.entries ?? []) add(value);
  add(atom.rest ?? NEVER);
  return parts;
}

/** Whether a value is more than data, or holds something that is. */
function isWorthKeeping(root: Atom): boolean {
  if (isResult(root)) return holdsAnything(root);
  const atoms = new Set([root]);
  for (const atom of atoms) {
    if (isLink(atom) || isFunction(atom) || hasMethods(atom) || isApi(atom) || atom.kind === 'promise') return true;
    if (firesEvents(atom) || isHostEvent(atom)) return true;
    for (const part of partsOf(atom)) atoms.add(part);
  }
  return false;
}

export const ownAmong = (values: Value[]): Atom[] => values.flatMap(({ atoms }) => atoms).filter(isWorthKeeping);

/** Each function and each place that makes an object gets an entry, so that a long-lived holding drops none. */
function placeOf(atom: Atom): string | number {
  if (atom.kind === 'function') return idOf(atom.node);
  const object = atom.kind === 'unknown' ? atom.holding : atom.kind === 'object' ? atom : undefined;
  return object ? idOf(object.site) : atom.kind === 'api' ? atom.path : atom.kind;
}

/**
 * What one tool call hands to long-lived objects. It stays out of their holdings, which have taken in every such
 * place of the source already, so that no tool's route depends on which was traced first.
 */
const lent = cached((_: Run) => new Map<Obj, Map<unknown, Atom>>());

export function keep(m: Machine, holding: Obj, atoms: Atom[]): void {
  if (m.run.phase === 'call' && isLongLived(m, holding)) {
    for (const atom of atoms) {
      // Of what one place makes again and again, the latest stands for all.
      const place = atom.kind === 'promise' || atom.kind === 'native' ? atom : placeOf(atom);
      lent(m.run).set(holding, (lent(m.run).get(holding) ?? new Map()).set(place, atom));
    }
    return;
  }
  for (const atom of atoms) {
    if (atom.kind !== 'unknown' || atom.holding !== holding)
      addEntry(m, holding, { key: constant(placeOf(atom)), value: only(atom), sure: false }, false);
  }
}

/** A function, with the object that it is a member of. */
export interface Kept {
  callee: Atom;
  self?: Obj;
  /** It was there before any tool call. */
  isStanding?: boolean;
}

/** All that an object of a package can reach, also through the other objects of packages that it was given. */
export interface Inventory {
  holdings: Obj[];
  functions: Kept[];
  /** Instances, classes and records. */
  objects: Obj[];
  promises: Atom[];
  /** Emitters and pickers, also those behind an event that was handed over. */
  sources: Obj[];
  hasApi: boolean;
  hasHostEvent: boolean;
}

export function inventoryOf(m: Machine, roots: readonly Atom[], followsLinks = true): Inventory {
  const found: Inventory = {
    holdings: [],
    functions: [],
    objects: [],
    promises: [],
    sources: [],
    hasApi: false,
    hasHostEvent: false,
  };
  const owners = new Map<Atom, Obj | undefined>(roots.map((atom) => [atom, undefined]));
  const standing = new Set<Atom>();
  const add = ({ atoms }: Value, owner?: Obj, isStanding = false): void => {
    for (const atom of atoms) {
      if (owners.has(atom)) continue;
      owners.set(atom, owner);
      if (isStanding) standing.add(atom);
    }
  };
  for (const [atom, self] of owners) {
    const behind = atom.kind === 'native' ? (atom.holds?.atoms ?? []) : [atom];
    found.sources.push(...behind.filter(firesEvents));
    found.hasHostEvent ||= behind.some(isHostEvent);
    if (isApi(atom)) found.hasApi = true;
    else if (isFunction(atom)) found.functions.push({ callee: atom, self, isStanding: standing.has(atom) });
    else if (atom.kind === 'promise') found.promises.push(atom);
    else if (atom.kind === 'unknown' && atom.holding && followsLinks) add(only(atom.holding));
    else if (atom.kind === 'object' && atom.tag === HOLDING) {
      found.holdings.push(atom);
      observe(m, atom, CONTENTS);
      const own = lent(m.run).get(atom);
      const isOlder = (other: Atom): boolean => other.kind === 'function' && own?.has(placeOf(other)) === true;
      if (own) add({ atoms: [...own.values()] });
      for (const { value } of atom.contents?.entries ?? [])
        add(
          filter(value, (other) => !isOlder(other)),
          undefined,
          (atom.lasting ?? 0) > 0,
        );
    } else if (atom.kind === 'object') {
      if (!atom.tag || hasMethods(atom)) found.objects.push(atom);
      add({ atoms: partsOf(atom) }, atom.tag ? undefined : atom, standing.has(atom));
    }
  }
  return found;
}

export const holdingsIn = (value: Value): Obj[] => [
  ...new Set(atomsOf(value, 'unknown').flatMap(({ holding }) => holding ?? [])),
];

export const holdsAnything = (atom: Atom): boolean =>
  atom.kind === 'unknown' && (atom.holding?.contents?.entries.length ?? 0) > 0;
