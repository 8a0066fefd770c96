import { api } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import type { Machine } from './machine.ts';
import { restOn } from './recall.ts';

/** The cancellation token of the tool call. */
export const TOKEN_PATH = 'vscode.CancellationToken';
export const TOKEN = api(TOKEN_PATH);
/** What ties a nested call to the chat request. */
export const INVOCATION_TOKEN = api('vscode.ChatParticipantToolToken');

const isToken = (atom: Atom): boolean => atom.kind === 'api' && atom.path === TOKEN_PATH;

/** Whether the token is among some arguments, or in an options record. */
export const holdsToken = (args: Value[]): boolean =>
  args.some(({ atoms }) =>
    atoms.some(
      (atom) =>
        isToken(atom) ||
        (atom.kind === 'object' &&
          !atom.instanceOf &&
          [...atom.fields.values()].some((field) => field.atoms.some(isToken))),
    ),
  );

/** Known only in a scenario. */
export function isCancelled(m: Machine): boolean | undefined {
  restOn(m.frame, ['cancelled']);
  return m.supposed.cancelled;
}
