import type { ts } from 'ts-morph';
import { callsSettler } from '../../index/settlers.ts';
import type { Action } from '../machine/frame.ts';
import { idOf } from './make.ts';
import { someAtom } from './signature.ts';
import type { Atom, Deferred, Obj, Value } from './value.ts';

function nameOfCode(atom: Atom): string | undefined {
  if (atom.kind === 'function') return `f${idOf(atom.node)}`;
  if (atom.kind === 'native') return atom.name;
  return atom.kind === 'object' ? (atom.instanceOf?.key ?? (atom.definition && atom.key)) : undefined;
}

/** Visits the functions and classes in a value until one passes a test. */
function someCode({ atoms }: Value, depth: number, test: (name: string) => boolean): boolean {
  for (const atom of atoms) {
    const name = nameOfCode(atom);
    if ((name !== undefined && test(name)) || (depth > 0 && someCodeInside(atom, depth, test))) return true;
  }
  return false;
}

function someCodeInside(atom: Atom, depth: number, test: (name: string) => boolean): boolean {
  if (atom.kind === 'promise') return someCode(atom.value, depth - 1, test);
  if (atom.kind === 'native') return atom.holds !== undefined && someCode(atom.holds, depth - 1, test);
  if (atom.kind === 'unknown') return atom.holding !== undefined && someCodeInside(atom.holding, depth, test);
  if (atom.kind !== 'object') return false;
  for (const field of atom.fields.values()) if (someCode(field, depth - 1, test)) return true;
  return atom.contents?.entries.some(({ value }) => someCode(value, depth - 1, test)) ?? false;
}

const depthFor = (atom: Atom): number => (atom.kind === 'object' && !atom.instanceOf ? 2 : 1);

export const holdsCode = (atom: Atom): boolean => someCode({ atoms: [atom] }, depthFor(atom), () => true);

const ofInstances = new WeakMap<Obj, { parts: unknown[]; behaviour: string }>();

/** What a value can do, as opposed to the data that it holds: its functions and classes. */
export function behaviourOf(atom: Atom): string {
  if (atom.kind !== 'object' || !atom.instanceOf) return describe(atom);
  // That of an instance follows from the values of its fields, and is asked for at each join of a wide union.
  const [parts, known] = [[atom.contents, ...atom.fields.values()], ofInstances.get(atom)];
  if (known?.parts.length === parts.length && known.parts.every((part, index) => part === parts[index]))
    return known.behaviour;
  const behaviour = describe(atom);
  // What a package's object holds can grow while the field stays the same.
  const isFixed = [...atom.fields.values()].every(({ atoms }) =>
    atoms.every((one) => one.kind !== 'unknown' || !one.holding),
  );
  if (isFixed) ofInstances.set(atom, { parts, behaviour });
  return behaviour;
}

function describe(atom: Atom): string {
  if (atom.kind === 'constant')
    return typeof atom.value === 'string' || typeof atom.value === 'number' ? 'data' : atom.key;
  const parts = new Set<string>();
  someCode({ atoms: [atom] }, depthFor(atom), (name) => {
    parts.add(name);
    return false;
  });
  if (atom.kind === 'promise') for (const { on } of atom.waits) parts.add(`w${idOf(on.node)}`);
  return `${atom.kind === 'unknown' && atom.lost ? 'lost' : atom.kind}${[...parts].sort()}`;
}

export function addsBehaviour(old: Value, added: Value): boolean {
  const fresh = added.atoms.filter((atom) => !old.atoms.includes(atom));
  const known = new Set(fresh.length > 0 ? old.atoms.map(behaviourOf) : []);
  return fresh.some((atom) => !known.has(behaviourOf(atom)));
}

export const mayAsk = ({ effect, callee }: Action): boolean => effect?.effect === 'ui' || callee?.isSilent === false;

function codeIn(atom: Atom): ts.Node[] {
  if (atom.kind === 'function') return [atom.node];
  const steps = atom.kind === 'promise' ? atom.waits.map(({ on }) => on) : [];
  return steps.filter(mayAsk).map(({ node }) => node);
}

/** Whether a value brings a function, or the promise of a prompt, that another does not have. */
export function addsCode(old: Value, added: Value): boolean {
  const known = old.atoms.flatMap(codeIn);
  return added.atoms.flatMap(codeIn).some((node) => !known.includes(node));
}

/** Whether a callback holds what it takes to settle a promise, or a certain one, or to close a picker. */
export function canEndAWait(callback: Value, deferred?: Deferred): boolean {
  const isResolver = (atom: Atom): boolean =>
    atom.kind === 'native' && atom.settles !== undefined && (!deferred || atom.settles === deferred);
  const holdsResolver = (atom: Atom): boolean =>
    atom.kind === 'object' &&
    (atom.live === true ||
      atom.tag === 'Channel' ||
      [...atom.fields.values()].some(({ atoms }) => atoms.some(isResolver)));
  const settles = (atom: Atom): boolean =>
    atom.kind === 'function' &&
    (atom.self?.atoms.some(holdsResolver) === true || (!deferred && callsSettler(atom.node)));
  return someAtom(callback, (atom) => isResolver(atom) || holdsResolver(atom) || settles(atom));
}
