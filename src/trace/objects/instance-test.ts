import { isFunctionNode } from '../../index/syntax.ts';
import { isCopyOfUri } from '../../index/uri-copies.ts';
import { CANCELED } from '../machine/errors.ts';
import type { Machine } from '../machine/machine.ts';
import { holdsForAll, type Truth } from '../values/logic.ts';
import { atomsOf, soleString } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';
import { findMethod, lineageOf } from './class-members.ts';
import { targetOf } from './proxies.ts';

function isProvidedInstance(object: Obj, path: string): Truth {
  const name = path.split('.').at(-1);
  if (name === 'Object' || name === object.tag) return true;
  if (object.tag !== 'Error')
    return object.instanceOf && !object.tag && lineageOf(object.instanceOf).at(-1)?.definition?.base
      ? undefined
      : false;
  return ['[class]', 'name']
    .map((field) => soleString(object.fields.get(field)))
    .some((own) => own === name || (own === CANCELED && name === 'CancellationError'));
}

function isInstanceOfOne(atom: Atom, type: Atom): Truth {
  if (type.kind === 'object' && findMethod(type, '[Symbol.hasInstance]', 'get', true)) return undefined;
  if (atom.kind === 'unknown') {
    if (atom.truth === false) return false;
    // What a copy of `Uri` makes is data to the tracer.
    if (!atom.error && type.kind === 'object' && lineageOf(type).some(({ site }) => isCopyOfUri(site)))
      return undefined;
    // An error from outside is not of the extension's classes, and is taken not to be a cancellation.
    if (!atom.error)
      return type.kind === 'object' && !atom.lost && !atom.package && !atom.extension ? false : undefined;
    return type.kind === 'object' || (type.kind === 'api' && type.path.endsWith('CancellationError'))
      ? false
      : undefined;
  }
  if (atom.kind === 'promise') {
    // An async generator stands for the promise of its list.
    const mayBeGenerator = atomsOf(atom.value, 'object').some(({ site }) => isFunctionNode(site) && site.asteriskToken);
    return mayBeGenerator ? undefined : type.kind === 'api' && type.path === 'Promise';
  }
  if (atom.kind !== 'object') return atom.kind === 'api' || atom.kind === 'function' ? undefined : false;
  if (targetOf(atom)) return undefined;
  if (type.kind === 'object') return lineageOf(atom.instanceOf).some(({ site }) => site === type.site);
  return type.kind === 'api' ? isProvidedInstance(atom, type.path) : undefined;
}

export const isInstance = ({ host }: Machine, atom: Atom, type: Value): Truth =>
  holdsForAll(
    type,
    (each) => (each.kind === 'api' && host.isInstanceOf(atom, each.path)) || isInstanceOfOne(atom, each),
  );
