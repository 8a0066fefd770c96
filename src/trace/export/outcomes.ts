import type { ts } from 'ts-morph';
import type { Outcome } from '../../model/flow.ts';
import type { Location } from '../../model/location.ts';
import { joinedText } from '../builtins/arrays.ts';
import { CANCELED } from '../machine/errors.ts';
import { classNameOf } from '../objects/class-members.ts';
import { joinAll } from '../values/join.ts';
import { atomIsNullish } from '../values/logic.ts';
import { atomsOf, NEVER, soleString, text } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';
import { spell, wordings } from '../values/wording.ts';

export type Locate = (node: ts.Node) => Location;

const MAX_WORDINGS = 8;

function partText({ fields }: Obj): Value {
  const value = fields.get('value') ?? NEVER;
  const known = wordings(value).length > 0 ? { atoms: value.atoms.filter((atom) => spell(atom)) } : NEVER;
  return known.atoms.length > 0 ? known : text(`{${soleString(fields.get('[source]')) ?? '…'}}`);
}

function resultTexts({ fields }: Obj): string[] {
  const texts = atomsOf(fields.get('content'), 'object').flatMap(({ contents }) => {
    const entries = (contents?.entries ?? []).map(({ value, sure }) => ({
      value: joinAll(atomsOf(value, 'object').map(partText)),
      sure,
    }));
    return entries.length === 1
      ? wordings(entries[0]?.value)
      : wordings(joinedText({ entries, open: contents?.open === true }, '\n'));
  });
  return texts.length > 0 ? texts : ['{…}'];
}

/** What the caller learns from a result or an error: one outcome for each wording. */
export function outcomesOf(subject: Obj, locate: Locate): Outcome[] {
  const at = locate(subject.raisedAt ?? subject.site);
  if (subject.tag !== 'Error')
    return [...new Set(resultTexts(subject))]
      .slice(0, MAX_WORDINGS)
      .map((known) => ({ kind: 'result', text: known, at }));
  const messages = wordings(subject.fields.get('message'));
  if (soleString(subject.fields.get('name')) === CANCELED && messages[0] === CANCELED)
    return [{ kind: 'cancellation', text: CANCELED, at }];
  return (messages.length > 0 ? messages.slice(0, MAX_WORDINGS) : [`{${classNameOf(subject) ?? 'message'}}`]).map(
    (known) => ({ kind: 'error', text: known, at }),
  );
}

function distinct(outcomes: Outcome[]): Outcome[] {
  return [...new Map(outcomes.map((outcome) => [JSON.stringify(outcome), outcome])).values()];
}

export const errorOutcomes = (error: Value, node: ts.Node, locate: Locate): Outcome[] =>
  distinct(
    error.atoms.flatMap((atom: Atom): Outcome[] => {
      if (atom.kind === 'object' && atom.tag === 'Error') return outcomesOf(atom, locate);
      const name = atom.kind === 'object' ? `{${classNameOf(atom) ?? 'a value that is not an error'}}` : undefined;
      return [
        {
          kind: 'error',
          text: spell(atom) ?? name ?? '{an error from outside the extension}',
          at: locate(atom.kind === 'object' ? atom.site : node),
        },
      ];
    }),
  );

export const resultOutcomes = (value: Value, node: ts.Node, locate: Locate): Outcome[] =>
  distinct(
    value.atoms.flatMap((atom): Outcome[] => {
      if (atom.kind === 'object') return outcomesOf(atom, locate);
      return [
        atomIsNullish(atom)
          ? { kind: 'nothing', text: '', at: locate(node) }
          : { kind: 'result', text: spell(atom) ?? '{…}', at: locate(node) },
      ];
    }),
  );
