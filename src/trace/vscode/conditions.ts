// Decides, from the values of a call, the conditions under which VS Code asks.
import { ts } from 'ts-morph';
import { bare, isCallNode } from '../../index/syntax.ts';
import { arg, argumentNode } from '../builtins/table.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { pathOf } from '../syntax/references.ts';
import { holdsForAll, isNullish, type Truth, truthOf } from '../values/logic.ts';
import { soleString } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { needsConfirmation } from './edits.ts';
import { option } from './options.ts';
import { type Resource, relyOn, uriIn } from './resources.ts';
import type { Check, Subject } from './tables/row.ts';

/** A call as a row sees it. A command's id comes before its arguments in the source. */
export interface RowCall extends Call {
  skipped?: number;
}

export function subjectOf(m: Machine, call: RowCall, subject: Subject): Value {
  if (subject === 'this') return call.self;
  return typeof subject === 'number' ? arg(call, subject) : option(m, arg(call, subject[0]), subject[1], call.node);
}

/** What a guard on the path has shown about a property of the subject, such as `!document.isUntitled`. */
function guarded(m: Machine, call: RowCall, subject: Subject, property: string): Value | undefined {
  const callee = isCallNode(call.node) ? bare(call.node.expression) : undefined;
  const receiver = callee && ts.isPropertyAccessExpression(callee) ? callee.expression : undefined;
  const written = typeof subject === 'number' ? argumentNode(call, subject + (call.skipped ?? 0)) : receiver;
  const path = written && !Array.isArray(subject) ? pathOf(written) : undefined;
  return path ? m.frame.state?.facts.get(`${path}.${property}`)?.value : undefined;
}

/** What is known of one of the URIs that the subject can be, by its value or by a guard. */
export function uriOf(m: Machine, call: RowCall, subject: Subject, atom: Atom): Resource {
  const uri = relyOn(m, uriIn(atom), call.node);
  const tested = guarded(m, call, subject, 'scheme') ?? guarded(m, call, subject, 'uri.scheme');
  return { ...uri, scheme: uri.scheme ?? soleString(tested) };
}

const guardedTruth = (m: Machine, call: RowCall, subject: Subject, property: string): Truth => {
  const known = guarded(m, call, subject, property);
  return known && truthOf(known);
};

/** A condition that the values can rule out, and never make certain. */
const atMost = (truth: Truth): Truth => (truth === false ? false : undefined);

const CHECKS: Record<Check, (m: Machine, call: RowCall, subject: Subject) => Truth> = {
  isMissing: (m, call, subject) => isNullish(subjectOf(m, call, subject)),
  mayInclude: (m, call, subject) => atMost(truthOf(subjectOf(m, call, subject))),
  isDirty: (m, call, subject) => atMost(guardedTruth(m, call, subject, 'isDirty')),
  needsConfirmation: (m, call, subject) =>
    holdsForAll(subjectOf(m, call, subject), (edit) => needsConfirmation(m, edit)),
  isUntitled: (m, call, subject) =>
    guardedTruth(m, call, subject, 'isUntitled') ??
    holdsForAll(subjectOf(m, call, subject), (atom) => {
      const { scheme, trait } = uriOf(m, call, subject, atom);
      // An untitled document that was opened with a path is saved there, so not even this scheme makes it certain.
      return trait === 'stored' || (scheme && scheme !== 'untitled') ? false : undefined;
    }),
  isUntrustedLink: (m, call, subject) =>
    holdsForAll(subjectOf(m, call, subject), (atom) => {
      const { scheme, trait } = uriOf(m, call, subject, atom);
      return trait === 'loopback' || (scheme && scheme !== 'http' && scheme !== 'https') ? false : undefined;
    }),
};

export const decide = (m: Machine, call: RowCall, [check, subject]: [Check, Subject]): Truth =>
  CHECKS[check](m, call, subject);
