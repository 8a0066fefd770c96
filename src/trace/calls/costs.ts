// A function that is costly, is called again and again, and has never done anything of note is not traced afresh
// for every set of arguments.
import type { ts } from 'ts-morph';
import { contains } from '../../index/syntax.ts';
import type { Action, Frame } from '../machine/frame.ts';
import { isJoined } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { behaviourOf, holdsCode } from '../values/behaviour.ts';
import { join } from '../values/join.ts';
import { DATA, filter, idOf, isCallable, LOST, NEVER } from '../values/make.ts';
import { ofAtom, someAtom } from '../values/signature.ts';
import { partsUnder } from '../values/twins.ts';
import type { Atom, Closure, Value } from '../values/value.ts';

export interface Cost {
  runs: number;
  steps: number;
  /** It has registered something, or can prompt, or is not fully resolved. */
  matters: boolean;
  startsProcess: boolean;
  /** Its own code shows a prompt, or runs a command or a tool, which its arguments may name. */
  usesWording?: boolean;
  /** Its runs that are under way, outermost first, each with the step count at which it began. */
  open: { frame: Frame; since: number }[];
}

const MIN_RUNS = 2;
const MIN_TOTAL = 600;
const MIN_AVERAGE = 80;

export function costOf({ world, run }: Machine, node: ts.Node): Cost {
  const costs = world.costs[run.phase === 'call' ? 'call' : 'setup'];
  const cost = costs.get(node) ?? { runs: 0, steps: 0, matters: false, startsProcess: false, open: [] };
  costs.set(node, cost);
  return cost;
}

const isOfNote = ({ callee, effect, unresolved, wait }: Action): boolean =>
  callee?.matters === true ||
  (effect !== undefined && ['ui', 'command', 'tool', 'setting'].includes(effect.effect)) ||
  (unresolved !== undefined && unresolved.reason !== 'unsettled-promise' && wait !== 'detached');

const usesWording = ({ node, actions }: Frame): boolean =>
  actions.some(({ effect, unresolved, callee }) => {
    if (effect) return ['ui', 'command', 'tool'].includes(effect.effect);
    if (unresolved) return unresolved.reason === 'unknown-command' || unresolved.reason === 'unknown-tool';
    return callee?.parent?.node === node && callee.node !== node && contains(node, callee.node) && usesWording(callee);
  });

export const isHot = (m: Machine, { node }: Frame): boolean => costOf(m, node).steps > MIN_TOTAL;

/** Notes whether a wait for a finished run can last. */
export function noteWhatItWaitsFor(frame: Frame): void {
  frame.matters = frame.actions.some(isOfNote);
  frame.isOpenEnded = frame.actions.some(
    ({ callee, unresolved, wait }) => wait !== 'detached' && (unresolved || callee?.isOpenEnded),
  );
}

export function recordCost(m: Machine, frame: Frame, hasRegistered: boolean): void {
  noteWhatItWaitsFor(frame);
  frame.startsProcess = frame.actions.some(
    ({ callee, effect }) => callee?.startsProcess || effect?.effect === 'process',
  );
  frame.lacksName = frame.actions.some(
    ({ callee, unresolved }) =>
      callee?.lacksName || unresolved?.reason === 'unknown-command' || unresolved?.reason === 'unknown-tool',
  );
  const cost = costOf(m, frame.node);
  cost.runs++;
  cost.usesWording ||= isJoined(m) && usesWording(frame);
  cost.steps += frame.cost;
  cost.matters ||= hasRegistered || (m.run.phase === 'call' && frame.matters);
  cost.startsProcess ||= m.run.phase === 'call' && frame.startsProcess;
}

const isWording = (atom: Atom): boolean =>
  atom.kind === 'text' || (atom.kind === 'constant' && typeof atom.value === 'string');

const isWordList = (atom: Atom): boolean =>
  atom.kind === 'object' && atom.tag === 'Array' && someAtom({ atoms: [atom] }, isWording, 1);

/** Whether some argument has words that can end up in a command line. */
export const hasWording = (args: Value[]): boolean =>
  args.some((value) => someAtom(value, (atom) => isWording(atom) || isWordList(atom), 1));

export function isWasteful(m: Machine, { node }: Closure, { args }: Call): boolean {
  const cost = costOf(m, node);
  if (m.run.phase === 'call' && m.isNeutral && cost.steps > m.summaries.limit) return true;
  if (cost.runs < MIN_RUNS || cost.steps < Math.max(MIN_TOTAL, MIN_AVERAGE * cost.runs)) return false;
  if (m.run.phase !== 'call')
    return !cost.matters && cost.steps > MIN_TOTAL * 4 && !args.some(({ atoms }) => atoms.some(isCallable));
  return (
    m.isNeutral || !(cost.matters || (cost.startsProcess && cost.steps < MIN_TOTAL * cost.runs * 3 && hasWording(args)))
  );
}

const isPlain = (atom: Atom): boolean =>
  atom.kind === 'constant' ||
  atom.kind === 'text' ||
  atom.kind === 'range' ||
  (atom.kind === 'unknown' && !atom.wraps && !atom.extension);

const isPlainPart = (atom: Atom): boolean =>
  isPlain(atom) ||
  (atom.kind === 'object' && !atom.instanceOf && !atom.definition && (!atom.tag || atom.tag === 'Array'));

const isData = (atom: Atom): boolean =>
  !someAtom({ atoms: [atom] }, (part) => !isPlainPart(part)) && (atom.kind !== 'object' || !holdsCode(atom));

/** The same call with its data forgotten, and a key that it shares with the calls on objects that hold the like. */
export function generalized(closure: Closure, call: Call, isNeutral: boolean): { call: Call; key: string } {
  const forget = ({ atoms }: Value): Value => {
    const kept = filter({ atoms }, (atom) => !isData(atom));
    const mayBeOwn = atoms.some(
      (atom) => atom.kind === 'object' || (atom.kind === 'unknown' && (atom.lost || atom.package)),
    );
    return join(kept, kept.atoms.length === atoms.length ? NEVER : mayBeOwn ? LOST : DATA);
  };
  const args = call.args.map(forget);
  const keyOf = ({ atoms }: Value): string =>
    [
      ...new Set(
        atoms.map((atom) =>
          atom.kind === 'object' && atom.instanceOf
            ? behaviourOf(atom) + (isNeutral ? '' : [...partsUnder({ atoms: [atom] })])
            : ofAtom(atom, 'exact'),
        ),
      ),
    ]
      .sort()
      .join('|');
  const callee = closure.captured.size > 0 ? ofAtom(closure, 'exact') : idOf(closure.node);
  return { call: { ...call, args }, key: `general ${callee} ${[call.self, ...args].map(keyOf)}` };
}
