import { quote } from '../../index/names.ts';
import { formatted, pieceAt } from '../builtins/strings.ts';
import { arg, argumentNode, handlers } from '../builtins/table.ts';
import { callByHost } from '../calls/call-by-host.ts';
import { skipApiCall } from '../calls/skipped.ts';
import { contentsOf } from '../machine/collections.ts';
import { makeCancellation, makeError, raise } from '../machine/errors.ts';
import type { EffectDetails } from '../machine/frame.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import { allocate, record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { act, emit, foreignError, unresolved, waitFor } from '../machine/steps.ts';
import { holdsToken, INVOCATION_TOKEN, isCancelled, TOKEN } from '../machine/token.ts';
import { entryAt } from '../syntax/patterns.ts';
import { join, makePromise, mapAtoms } from '../values/join.ts';
import { isNullish, whereDefined } from '../values/logic.ts';
import { atomsOf, constant, NEVER, only, SOME_DATA, TRUTHY_DATA } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { concatenate, spell } from '../values/wording.ts';
import { runTool } from './chat-host.ts';
import { byName, register } from './commands.ts';
import { noteTool } from './listeners.ts';
import { option } from './options.ts';
import { ownToken } from './tokens.ts';
import { invocationOptions, passedInput } from './tool-input.ts';

/** Only an error's name and message survive a nested call. */
const stripped = (m: Machine, error: Value): Value =>
  mapAtoms(error, (atom) => {
    if (atom.kind !== 'object' || !atom.instanceOf || atom.tag !== 'Error') return only(atom);
    const fields = new Map([...atom.fields].filter(([name]) => name === 'name' || name === 'message'));
    return only(allocate(m, atom.site, { tag: 'Error', fields, raisedAt: atom.raisedAt }));
  });

/** A call that carries the request's `toolInvocationToken` is cancelled with the request, as if it had its token. */
function withRequestToken(call: Call, chatToken: Value): Call {
  const isTied = chatToken.atoms.every((atom) => INVOCATION_TOKEN.atoms.includes(atom));
  if (!isTied || holdsToken([arg(call, 2)])) return call;
  return { ...call, args: [arg(call, 0), arg(call, 1), join(whereDefined(arg(call, 2)), TOKEN)] };
}

function invokeTool(m: Machine, named: Atom, given: Call): Value {
  const { node } = given;
  const chatToken = option(m, arg(given, 1), 'toolInvocationToken', node);
  const call = withRequestToken(given, chatToken);
  // After Stop, the host refuses further nested calls.
  if (holdsToken(call.args) && isCancelled(m))
    return makePromise({ value: NEVER, error: raise(m, makeCancellation(m, node), node), waits: [], pace: 'work' });
  const name = named.kind === 'constant' ? String(named.value) : undefined;
  const written = argumentNode(call, 0) ?? node;
  const effect: EffectDetails = {
    effect: 'tool',
    target: spell(named) ?? `{${quote(written)}}`,
    inChat: isNullish(chatToken) !== true || undefined,
  };
  const registrations = m.isNeutral ? undefined : m.world.tools.get(name ?? '');
  if (name === undefined || !registrations?.[0]) {
    noteHandedOver(m, { ...call, args: [option(m, arg(call, 1), 'input', node)] });
    const own = act(m, node, {
      effect: { ...effect, provider: name === undefined ? undefined : 'missing' },
      subjects: [written],
      passesToken: holdsToken(call.args),
    });
    const waits = [...waitFor(own), ...waitFor(unresolved(m, node, 'unknown-tool', effect.target))];
    return makePromise({ value: TRUTHY_DATA, error: foreignError(m), waits, pace: 'work' });
  }
  const options = invocationOptions(
    m,
    passedInput(m, name, option(m, arg(call, 1), 'input', node), node),
    node,
    chatToken,
  );
  const token = isNullish(arg(call, 2)) ? ownToken(m, node) : arg(call, 2);
  const result = callByHost(
    m,
    call,
    m.world.toolSites.get(name) ?? registrations[0].node,
    { ...effect, provider: 'mapped' },
    () => runTool(m, name, registrations, options, token),
  );
  return mapAtoms(result, (atom) =>
    atom.kind === 'promise' ? makePromise({ ...atom, error: stripped(m, atom.error) }) : only(atom),
  );
}

function makeResult(m: Machine, call: Call): Value {
  const result = record(m, call.node, { content: arg(call, 0) }, 'LanguageModelToolResult');
  if (m.run.phase === 'call') for (const subject of atomsOf(result, 'object')) emit(m, { kind: 'outcome', subject });
  return result;
}

function translate(m: Machine, call: Call): Value {
  const [first] = atomsOf(arg(call, 0), 'object');
  if (!first) return formatted(arg(call, 0), (index) => pieceAt(call, index + 1));
  const args = contentsOf(m, first.fields.get('args') ?? NEVER, call.node);
  return formatted(first.fields.get('message') ?? SOME_DATA, (index) => ({ value: entryAt(args, index), name: '…' }));
}

function registerTool(m: Machine, call: Call, names: Value, isDefinition?: true): Value {
  noteTool(m, call, names);
  return register(m, 'tool', names, { node: call.node, value: arg(call, 1), isDefinition });
}

export const TOOL_FUNCTIONS = handlers(
  {
    'lm.registerTool': (m, call) => registerTool(m, call, arg(call, 0)),
    'lm.registerToolDefinition': (m, call) => registerTool(m, call, option(m, arg(call, 0), 'name', call.node), true),
    'lm.invokeTool': (m, call) =>
      m.run.phase === 'call' ? byName(m, call, invokeTool) : skipApiCall(m, 'vscode.lm.invokeTool', call, TRUTHY_DATA),
    'LanguageModelToolResult LanguageModelToolResult2 ExtendedLanguageModelToolResult': makeResult,
    'LanguageModelTextPart LanguageModelTextPart2 MarkdownString': (m, call) =>
      record(
        m,
        call.node,
        {
          value: call.args.length > 0 ? concatenate([pieceAt(call, 0)]) : SOME_DATA,
          '[source]': constant(pieceAt(call, 0).name),
        },
        call.name,
      ),
    CancellationError: (m, call) => makeCancellation(m, call.node),
    'FileSystemError LanguageModelError': (m, call) => makeError(m, call.node, call.name ?? 'Error', arg(call, 0)),
    'l10n.t': translate,
  },
  'vscode.',
);
