// Notes where code lets go of a value that can say "failed".
import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isInTest, referencesTo } from '../../index/references.ts';
import { bare, userOf } from '../../index/syntax.ts';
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
  'vscode.workspace.updateWorkspaceFolders': 'false',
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

/** Marks the result of a function that fails without throwing, so that it is known wherever it is dropped. */
export function markQuietFailure(given: string, { self }: Call, result: Value): Value {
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

function failureIn({ fields }: Obj): Failure | undefined {
  for (const [field, value] of fields) {
    const word = stringsIn(value).find((known) => FAILED.test(known));
    const isError = value.atoms.some(
      (atom) => !atomIsNullish(atom) && atom.kind !== 'function' && atom.key !== 'false',
    );
    const shown =
      (/^(is)?(ok|success|successful|succeeded)$/i.test(field) &&
        (holds(value, 'false') || value.origin?.failsWith) &&
        'false') ||
      (/^(failed|isError)$/.test(field) && holds(value, 'true') && 'true') ||
      (/^(status|kind|type|outcome|result|state)$/.test(field) && word && `'${word}'`) ||
      (/^(err|error|errorMessage)$/.test(field) && isError && '…');
    if (shown) return { looks: `{ ${field}: ${shown} }`, field };
  }
  return undefined;
}

function failureOf(value: Value, isInList = false): Failure | undefined {
  const looks = value.origin?.failsWith;
  if (looks) return { looks };
  for (const object of atomsOf(value, 'object')) {
    if (object.lasting !== undefined) continue;
    const entries = object.tag === 'Array' && object.contents && !isInList ? elementOf(object.contents) : undefined;
    const failure = entries ? failureOf(entries, true) : object.tag ? undefined : failureIn(object);
    if (failure) return entries ? { looks: failure.looks } : failure;
  }
  const word = stringsIn(value).find((known) => FAILED.test(known));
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
  const step = m.frame.out.at(-1);
  // A plain boolean can answer any question, so it is noted only of a call that does something.
  if (!failure.looks && !(step?.kind === 'action' && step.node === call)) return;
  note(m, call, 'drops-failure', quote(call.expression), failure.looks);
}
