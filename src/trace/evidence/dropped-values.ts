// Notes where code lets go of a value that can say "failed".

import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isInTest, isOnlyLogged, referencesTo } from '../../index/references.ts';
import { bare, userOf } from '../../index/syntax.ts';
import { EXIT_CODE } from '../../model/flow.ts';
import { elementOf } from '../machine/collections.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { note } from '../machine/steps.ts';
import { joinAll } from '../values/join.ts';
import { atomIsNullish } from '../values/logic.ts';
import { atomsOf, stringsIn, withOrigin } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';

/** Functions that fail without throwing, and what they give then. */
const QUIET_FAILURES: Record<string, string> = {
  'vscode.workspace.applyEdit': 'false',
  'vscode.workspace.saveAll': 'false',
  'vscode.workspace.save': 'undefined',
  'vscode.debug.startDebugging': 'false',
  'vscode.TextDocument.save': 'false',
  'vscode.NotebookDocument.save': 'false',
  'vscode.TextEditor.edit': 'false',
  'vscode.TextEditor.insertSnippet': 'false',
  fetch: '{ ok: false }',
};

/** On an object of VS Code's whose type is not known, each of these names has one meaning. */
const HOST_METHODS: Record<string, string> = {
  save: 'vscode.TextDocument.save',
  edit: 'vscode.TextEditor.edit',
  insertSnippet: 'vscode.TextEditor.insertSnippet',
};

const isFromHost = (atom: Atom): boolean => atom.kind === 'unknown' && !atom.lost && !atom.package && !atom.extension;

/** The calls that ran a function of the language, of Node or of VS Code. */
const builtInCalls = new WeakSet<ts.Node>();

/** Marks the result of a function that fails without throwing, so that it is known wherever it is dropped. */
export function markQuietFailure(given: string, { self, node }: Call, result: Value): Value {
  builtInCalls.add(node);
  const path = Object.hasOwn(HOST_METHODS, given) && self.atoms.some(isFromHost) ? HOST_METHODS[given] : given;
  const failsWith = path && Object.hasOwn(QUIET_FAILURES, path) ? QUIET_FAILURES[path] : undefined;
  return failsWith ? withOrigin(result, { about: 'other', failsWith }) : result;
}

interface Failure {
  /** As code, such as `{ ok: false }`. Undefined for a boolean of the extension's own. */
  looks?: string;
  /** The property that says so. */
  field?: string;
}

const FAILED = /^(fail(ed|ure)?|error|rejected)$/i;
const holds = ({ atoms }: Value, key: string): boolean => atoms.some((atom) => atom.key === key);

const failedWord = (value: Value): string | undefined => stringsIn(value).find((known) => FAILED.test(known));
const holdsAnError = ({ atoms }: Value): boolean =>
  atoms.some((atom) => !atomIsNullish(atom) && atom.kind !== 'function' && atom.key !== 'false');

/** How one property of a record says "failed", if it can. */
function failingValue(field: string, value: Value): string | undefined {
  if (/^(is)?(ok|success|successful|succeeded)$/i.test(field))
    return holds(value, 'false') || value.origin?.failsWith ? 'false' : undefined;
  if (/^(failed|isError)$/.test(field)) return holds(value, 'true') ? 'true' : undefined;
  if (/^(err|error|errorMessage)$/.test(field)) return holdsAnError(value) ? '…' : undefined;
  const word = /^(status|kind|type|outcome|result|state)$/.test(field) ? failedWord(value) : undefined;
  return word && `'${word}'`;
}

function failureIn({ fields, tag }: Obj): Failure | undefined {
  if (tag) return tag === 'Error' ? { looks: 'an Error' } : undefined;
  for (const [field, value] of fields) {
    const shown = failingValue(field, value);
    if (shown) return { looks: `{ ${field}: ${shown} }`, field };
    if (value.origin?.failsWith === EXIT_CODE) return { looks: EXIT_CODE, field };
  }
  return undefined;
}

function failureOf(value: Value, isInList = false): Failure | undefined {
  const looks = value.origin?.failsWith;
  if (looks && atomsOf(value, 'text').length === 0) return { looks };
  for (const object of atomsOf(value, 'object')) {
    if (object.lasting !== undefined) continue;
    const entries = object.tag === 'Array' && object.contents && !isInList ? elementOf(object.contents) : undefined;
    const failure = entries ? failureOf(entries, true) : failureIn(object);
    if (failure) return entries ? { looks: failure.looks } : failure;
  }
  const word = failedWord(value);
  if (word) return { looks: `'${word}'` };
  return holds(value, 'true') && holds(value, 'false') ? {} : undefined;
}

const settled = (value: Value): Value => joinAll([value, ...atomsOf(value, 'promise').map((promise) => promise.value)]);

/** A summary hands its caller unknown values, but still holds what the function returns. */
function givenBy(m: Machine, call: ts.Node, value: Value): Value {
  const step = m.frame.out.at(-1);
  return step?.kind === 'action' && step.node === call && step.callee?.isSummary ? settled(step.callee.result) : value;
}

const mayBeTested = (use: ts.Node): boolean =>
  isInTest(use) || !(ts.isCallExpression(userOf(use)) || ts.isTemplateSpan(userOf(use)));

/** Whether a variable's users only print or hand on other properties than the one that tells of the failure. */
function overlooks(declaration: ts.VariableDeclaration, { field }: Failure): boolean {
  const { name } = declaration;
  const isOther = (property: string): boolean => field !== undefined && property !== field;
  if (ts.isObjectBindingPattern(name))
    return name.elements.every(
      (element) =>
        !element.dotDotDotToken &&
        isOther(quote(element.propertyName ?? element.name)) &&
        !referencesTo(element).some(mayBeTested),
    );
  return (
    ts.isIdentifier(name) &&
    referencesTo(declaration)
      .filter((reference) => !isOnlyLogged(reference))
      .map(userOf)
      .every((use) => ts.isPropertyAccessExpression(use) && isOther(use.name.text) && !mayBeTested(use))
  );
}

/** `node` is a whole statement, or what a variable is declared with. */
export function noteDropped(m: Machine, node: ts.Node, value: Value): void {
  const inner = bare(node);
  const call = ts.isAwaitExpression(inner) ? bare(inner.expression) : inner;
  if (!ts.isCallExpression(call) || !m.frame.state) return;
  const failure = failureOf(givenBy(m, call, value));
  const { parent } = node;
  if (!failure || (ts.isVariableDeclaration(parent) && !overlooks(parent, failure))) return;
  // What a plain function hands back, as `console.log` and `Object.assign` do, is no answer of its own.
  const isPromised =
    call !== inner || value.atoms.some((atom) => atom.kind === 'promise' || (atom.kind === 'unknown' && atom.fallible));
  if (!isPromised && (value.origin?.failsWith || builtInCalls.has(call))) return;
  const step = m.frame.out.at(-1);
  // A plain boolean can answer any question, so it is noted only of a call that does something.
  if (!failure.looks && !(step?.kind === 'action' && step.node === call)) return;
  note(m, call, 'drops-failure', quote(call.expression), failure.looks);
}

/** `work().then(() => …)` drops what the work gives. */
export function noteDroppedByReaction(m: Machine, { self, args, node }: Call): void {
  const takesNothing = atomsOf(args[0], 'function').some((reaction) => reaction.node.parameters.length === 0);
  const looks = takesNothing ? failureOf(settled(self))?.looks : undefined;
  const access = ts.isCallExpression(node) ? bare(node.expression) : undefined;
  const work = access && ts.isPropertyAccessExpression(access) ? bare(access.expression) : undefined;
  if (looks && work && ts.isCallExpression(work)) note(m, work, 'drops-failure', quote(work.expression), looks);
}
