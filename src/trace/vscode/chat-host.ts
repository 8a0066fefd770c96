import type { ts } from 'ts-morph';
import { awaitValue } from '../async/await.ts';
import { callEach, canBeCalled } from '../calls/call-value.ts';
import { makeError, throwValue } from '../machine/errors.ts';
import { record } from '../machine/heap.ts';
import type { Machine, Registration } from '../machine/machine.ts';
import { perhaps } from '../machine/paths.ts';
import { act, emit, note } from '../machine/steps.ts';
import { classNameOf } from '../objects/class-members.ts';
import { truthOf } from '../values/logic.ts';
import { atomsOf, constant, filter, isCallable, LOST, NEVER, only, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { wordings } from '../values/wording.ts';
import { option } from './options.ts';

/** The version of VS Code whose Chat host this file follows. */
export const HOST_MODEL = '1.128.1';

/** The host asks only where `prepareInvocation` gives a confirmation with a title. */
function askForApproval(m: Machine, tool: string, prepared: Value, node: ts.Node): void {
  const messages = option(m, prepared, 'confirmationMessages', node);
  const given = filter(messages, (atom) => truthOf(only(atom)) !== false);
  const title = given.atoms.length > 0 ? option(m, given, 'title', node) : NEVER;
  if (title.atoms.length === 0 || truthOf(title) === false) return;
  const isAlways = truthOf(messages) === true && !atomsOf(title, 'constant').some(({ value }) => !value);
  emit(m, { kind: 'approval', node, tool, asks: isAlways ? 'always' : 'sometimes', titles: wordings(title) });
}

const PRIVATE_API = 'chatParticipantPrivate';

/** Two fields of a prepared call fail it without a proposal. The editor's own `product.json` can still grant that. */
function checkProposal(m: Machine, prepared: Value, node: ts.Node): void {
  const { info, proposals } = m.world.sourceOf(node);
  const isSet = (name: string): boolean =>
    atomsOf(prepared, 'object').some(({ fields }) => truthOf(fields.get(name) ?? UNDEFINED) !== false);
  const used = ['pastTenseMessage', 'presentation'].find(isSet);
  if (!used || proposals.includes(PRIVATE_API)) return;
  const message = constant(`Extension '${info.id}' CANNOT use API proposal: ${PRIVATE_API}.`);
  perhaps(m, { node, text: `\`${used}\` is set without the API proposal that it needs`, byHost: true }, () => {
    throwValue(m, makeError(m, node, 'Error', message), node);
    return NEVER;
  });
}

/** Where a method stands, so that the host's call of it can be shown there. */
const declarationOf = (method: Value, fallback: ts.Node): ts.Node => atomsOf(method, 'function')[0]?.node ?? fallback;

/** No tool is written to fail before every call. It is likelier that the tracer lost a value, and so never saw `invoke`. */
function doubtFailure(m: Machine, node: ts.Node): void {
  const { out } = m.frame;
  const exit = out.at(-1)?.kind === 'exit' ? out.splice(-1) : [];
  act(m, node, { wait: 'blocks', unresolved: { reason: 'unknown-callee', subject: 'invoke' } });
  out.push(...exit);
}

function callTool(m: Machine, name: string, self: Value, registered: ts.Node, options: Value, token: Value): Value {
  const prepare = filter(m.read(self, 'prepareInvocation', registered), isCallable);
  if (prepare.atoms.length > 0) {
    const node = declarationOf(prepare, registered);
    const args = [record(m, node, { input: m.read(options, 'input', node) }), token];
    const prepared = awaitValue(m, m.call(prepare, { node, self, args }), node);
    checkProposal(m, prepared, node);
    if (m.frame.state) askForApproval(m, name, prepared, node);
    else if (!m.supposed.active && !m.frame.parent?.parent) doubtFailure(m, node);
  }
  const invoke = filter(m.read(self, 'invoke', registered), canBeCalled);
  const node = declarationOf(invoke, registered);
  return awaitValue(m, m.call(invoke, { node, self, args: [options, token] }), node);
}

const JOINED_CALLS =
  'the route is too large to trace exactly, and none of the calls that were joined or skimmed hides a wait';

/** One whole call, as the host makes it: prepare, approval, invoke, and the reply. It runs in a frame of its own. */
export function runTool(m: Machine, name: string, registrations: Registration[], options: Value, token: Value): Value {
  const { frame } = m;
  frame.tool = name;
  const targets = registrations.flatMap(({ value, node }) =>
    value.atoms
      .filter((atom) => truthOf(only(atom)) !== false)
      .map((atom) => ({
        text: (atom.kind === 'object' && classNameOf(atom)) || 'an implementation',
        origin: { about: 'implementation' } as const,
        run: () => callTool(m, name, atom.kind === 'unknown' && !atom.wraps ? LOST : only(atom), node, options, token),
      })),
  );
  const value = callEach(m, frame.node, targets);
  if (frame.out.at(-1)?.kind === 'exit') frame.out.pop();
  if (frame.marks.includes('joined') && !frame.parent?.parent) note(m, frame.node, 'joins-calls', JOINED_CALLS);
  emit(m, { kind: 'reply', node: frame.node, value, error: frame.thrown });
  return value;
}
