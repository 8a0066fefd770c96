// A `WorkspaceEdit` keeps one fact: whether an entry needs confirmation, which makes VS Code show a preview.
import { arg, handlers } from '../builtins/table.ts';
import { contentsOf, elementOf } from '../machine/collections.ts';
import { readField, record, writeField } from '../machine/heap.ts';
import type { Call, Handler, Machine } from '../machine/machine.ts';
import { entryAt } from '../syntax/patterns.ts';
import { joinAll } from '../values/join.ts';
import { type Truth, truthOf } from '../values/logic.ts';
import { atomsOf, DATA, FALSE, fromTruth, UNDEFINED } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { option } from './options.ts';

const CONFIRMS = '[needs confirmation]';

function addEntry(m: Machine, { self, node }: Call, metadata: Value): Value {
  const confirms = truthOf(option(m, metadata, 'needsConfirmation', node));
  if (confirms === false) return UNDEFINED;
  // A run for any arguments must not stand for a call that marks its caller's edit.
  m.frame.isSilent = false;
  for (const edit of atomsOf(self, 'object'))
    writeField(m, edit, CONFIRMS, fromTruth(confirms), FALSE, self.atoms.length === 1);
  return UNDEFINED;
}

const withMetadataAt =
  (index: number): Handler =>
  (m, call) =>
    addEntry(m, call, arg(call, index));

/** `set` takes edits, or pairs of an edit and its metadata. */
function set(m: Machine, call: Call): Value {
  const pairs = atomsOf(elementOf(contentsOf(m, arg(call, 1), call.node)), 'object');
  return addEntry(
    m,
    call,
    joinAll([UNDEFINED, ...pairs.flatMap(({ contents }) => (contents ? entryAt(contents, 1) : []))]),
  );
}

export const EDIT_METHODS = handlers({
  'insert renameFile': withMetadataAt(3),
  'replace delete createFile deleteFile': withMetadataAt(2),
  set,
});

export const EDIT_FUNCTIONS = new Map([
  ...handlers({ 'vscode.WorkspaceEdit': (m, { node }) => record(m, node, { [CONFIRMS]: FALSE }, 'WorkspaceEdit') }),
  ...[...EDIT_METHODS].map(([name, handler]) => [`vscode.WorkspaceEdit.${name}`, handler] as const),
]);

export const needsConfirmation = (m: Machine, edit: Atom): Truth =>
  truthOf((edit.kind === 'object' && readField(m, edit, CONFIRMS)) || DATA);
