// Does what a row of the tables says of a call.
import { changeFile } from '../builtins/node.ts';
import { argumentNode } from '../builtins/table.ts';
import { callOutside } from '../calls/outside.ts';
import type { Action } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import { perhaps } from '../machine/paths.ts';
import { act, foreignError, promiseOf } from '../machine/steps.ts';
import { join, joinAll, makePromise } from '../values/join.ts';
import { constant, DATA, NEVER, TRUTHY_DATA, UNDEFINED, unknown } from '../values/make.ts';
import { visitAtoms } from '../values/signature.ts';
import type { Value } from '../values/value.ts';
import { spell, wordings } from '../values/wording.ts';
import { decide, type RowCall, subjectOf } from './conditions.ts';
import { declarations } from './declarations.ts';
import { show } from './prompts.ts';
import { callProviders, waitsOnly } from './providers.ts';
import { documentsOf, resource } from './resources.ts';
import type { Ask, Row, Subject } from './tables/row.ts';

function showByHost(m: Machine, call: RowCall, target: string, widget: string, asksIf?: string): Action {
  const written = argumentNode(call, 0);
  return act(m, call.node, {
    effect: { effect: 'ui', target, widget, byHost: true, asksIf },
    subjects: written && [written],
  });
}

function ask(m: Machine, call: RowCall, target: string, { widget, if: text, check }: Ask): Value {
  const holds = check ? decide(m, call, check) : text ? undefined : true;
  if (holds === false) return NEVER;
  const run = (): Value => promiseOf(showByHost(m, call, target, widget, text), DATA);
  return holds ? run() : perhaps(m, { node: call.node, text, byHost: true }, run);
}

/** How VS Code finds the variables of a configuration. */
export const VARIABLE = /\$\{(command|input):([^}]+)\}/g;

function substitute(m: Machine, call: RowCall, target: string, subject: Subject): Value[] {
  const texts = new Set<string>();
  visitAtoms(subjectOf(m, call, subject), (atom) => void texts.add(spell(atom) ?? ''));
  return [...[...texts].join('\n').matchAll(VARIABLE)].map(([, kind, name]) =>
    kind === 'input'
      ? ask(m, call, target, { widget: 'input box', if: `the input \`${name}\` is one that asks` })
      : m.callApi('vscode.commands.executeCommand', { node: call.node, self: UNDEFINED, args: [constant(name), DATA] }),
  );
}

/** The promise of all that can hold the call up: the extension's providers, and VS Code's own prompts. */
export function holdUps(m: Machine, call: RowCall, target: string, row: Row): Value {
  const { calls = [], asks = [], opens, substitutes } = row;
  if (opens) showByHost(m, call, target, opens);
  const parts = joinAll([
    ...calls.map((back) => callProviders(m, call, back)),
    ...(substitutes === undefined ? [] : substitute(m, call, target, substitutes)),
    ...asks.map((one) => ask(m, call, target, one)),
  ]);
  return waitsOnly(m, parts);
}

/** A member of the API, by the name that the map gives it. */
const SHOWN_AS: Record<string, string | undefined> = { FileSystem: 'workspace.fs', TabGroups: 'window.tabGroups' };

function ownResult(m: Machine, call: RowCall, path: string, target: string, row: Row): Value {
  if (row.changesFiles)
    return promiseOf(changeFile(m, call, target), DATA, path.startsWith('FileSystem.') ? foreignError(m) : NEVER);
  if (row.starts !== undefined) {
    act(m, call.node, {
      effect: { effect: 'process', target, label: wordings(subjectOf(m, call, row.starts))[0] },
      subjects: [argumentNode(call, 0) ?? call.node],
    });
    return declarations().get(path)?.isAsync ? unknown({ fallible: true }) : TRUTHY_DATA;
  }
  return callOutside(m, call, {});
}

export function followRow(m: Machine, call: RowCall, path: string, row: Row): Value {
  const [owner = '', name] = path.split('.');
  const target = `${SHOWN_AS[owner] ?? owner}.${name}`;
  if (row.shows) show(m, call, target, row.shows).wait = 'none';
  const { gives } = row;
  if (!gives) return join(ownResult(m, call, path, target, row), holdUps(m, call, target, row));
  const documents = documentsOf(m, call);
  const value = joinAll(documents.map((one) => resource({ ...one, type: gives })));
  const byUri = { ...call, args: [joinAll(documents.map(resource))] };
  return join(makePromise({ value, error: foreignError(m), pace: 'work' }), holdUps(m, byUri, target, row));
}
