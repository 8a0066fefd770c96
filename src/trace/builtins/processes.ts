import type { ts } from 'ts-morph';
import { EXIT_CODE } from '../../model/flow.ts';
import { awaitedSince } from '../async/await-history.ts';
import { feed, waitsOfReader } from '../async/channels.ts';
import { lateWaits } from '../async/late-writes.ts';
import { schedule } from '../async/tasks.ts';
import { type CodeUse, strongest, useOfCode, useOfPromised } from '../evidence/exit-codes.ts';
import { concatenated, contentsOf, exactly } from '../machine/collections.ts';
import { makeError, raise } from '../machine/errors.ts';
import type { Action } from '../machine/frame.ts';
import { allocate } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { leave, mayThrow } from '../machine/paths.ts';
import { restOn } from '../machine/recall.ts';
import { act, foreignError, promiseOf, waitFor } from '../machine/steps.ts';
import { mayAsk } from '../values/behaviour.ts';
import { callbacksIn } from '../values/callbacks.ts';
import { join, joinAll, makePromise } from '../values/join.ts';
import { truthOf } from '../values/logic.ts';
import {
  atomsOf,
  constant,
  DATA,
  filter,
  NEVER,
  native,
  only,
  SOME_DATA,
  soleString,
  text,
  UNDEFINED,
  withOrigin,
} from '../values/make.ts';
import type { Obj, Pending, Value } from '../values/value.ts';
import { wordings } from '../values/wording.ts';
import { joinedText } from './arrays.ts';
import { arg, argumentNode, handlers } from './table.ts';

const INPUT = '[input]';

const inputsOf = (process: Value): Obj[] =>
  atomsOf(process, 'object').flatMap(({ fields }) => atomsOf(fields.get(INPUT), 'object'));

function commandLine(m: Machine, call: Call): string | undefined {
  const list = filter(arg(call, 1), (atom) => atom.kind === 'object' && atom.tag === 'Array');
  const words = concatenated([exactly([arg(call, 0)]), contentsOf(m, list, call.node)]);
  const [line] = wordings(joinedText(words, ' '));
  return line && /\w/.test(line) ? line : undefined;
}

/** A process that is given a signal is stopped by whatever aborts it, such as a listener of the call's token. */
function stopOnAbort(m: Machine, { args, node }: Call, action: Action): void {
  const options = args.flatMap((value) => atomsOf(value, 'object'));
  const self = joinAll(options.flatMap(({ fields }) => fields.get('signal') ?? fields.get('cancelSignal') ?? []));
  if (atomsOf(self, 'object').length === 0) return;
  const process = allocate(m, node, { tag: 'Process', actions: [action] });
  const kill = native('kill', (inner) => {
    noteClosing(inner, process);
    return UNDEFINED;
  });
  m.callMethod('on', { node, self, args: [constant('abort'), kill] });
}

function start(m: Machine, call: Call, exitCode: CodeUse, outputUnread?: true): Action {
  const effect = {
    effect: 'process',
    target: `child_process.${call.name}`,
    label: commandLine(m, call),
    exitCode,
    outputUnread,
  } as const;
  const subjects = [argumentNode(call, 0), argumentNode(call, 1)].filter((node) => node !== undefined);
  const action = act(m, call.node, { effect, subjects });
  stopOnAbort(m, call, action);
  return action;
}

/** In a scenario a process succeeds, unless the scenario says otherwise. */
function supposedCode(m: Machine): number | undefined {
  restOn(m.frame, ['exitCode']);
  return m.supposed.active ? (m.supposed.exitCode ?? 0) : undefined;
}

function ending(m: Machine, { node }: Call): { succeeds: boolean; error: Value } {
  const code = supposedCode(m);
  return {
    succeeds: !code,
    error: code ? raise(m, makeError(m, node, 'Error', text('Command failed: {command}')), node) : foreignError(m),
  };
}

function processObject(m: Machine, call: Call, action: Action): Value {
  const code = supposedCode(m);
  const input = only(allocate(m, call.node, { tag: 'Channel' }));
  const stream = only(
    allocate(m, call.node, { tag: 'ProcessStream', actions: [action], fields: new Map([[INPUT, input]]) }),
  );
  const fields = new Map([
    [INPUT, input],
    ['stdin', input],
    ['stdout', stream],
    ['stderr', stream],
    ['[code]', code === undefined ? DATA : constant(code)],
  ]);
  return only(allocate(m, call.node, { tag: 'Process', actions: [action], fields }));
}

/** A process can go on only once it is given the input that it reads, or is stopped. */
const waitsOfProcess = (m: Machine, process: Value, node: ts.Node): Pending[] => [
  ...atomsOf(process, 'object').flatMap(({ actions = [] }) => actions.flatMap(waitFor)),
  ...inputsOf(process).flatMap((input) => waitsOfReader(m, input, node)),
];

function exec(m: Machine, call: Call): Value {
  const callback = callbacksIn(call.args.slice(-1));
  const takesOutput = callback.atoms.some((atom) => atom.kind !== 'function' || atom.node.parameters.length > 1);
  const action = start(m, call, useOfCode(callback, call.node), takesOutput ? undefined : true);
  const { succeeds, error } = ending(m, call);
  const args = [join(succeeds ? constant(null) : NEVER, error), SOME_DATA, SOME_DATA];
  const process = processObject(m, call, action);
  if (callback.atoms.length > 0)
    schedule(
      m,
      call.node,
      callback,
      () => args,
      () => ({ name: 'exit', waits: waitsOfProcess(m, process, call.node), pace: 'work' }),
    );
  return process;
}

/** `exec` after `promisify`, which rejects unless the exit code is 0. */
export function execPromised(m: Machine, call: Call): Value {
  const action = start(m, call, 'read');
  const { succeeds, error } = ending(m, call);
  return promiseOf(action, succeeds ? SOME_DATA : NEVER, error);
}

/** With `reject: false`, execa gives a failure as its result. */
const staysQuiet = ({ args }: Call): boolean =>
  args.some((value) => atomsOf(value, 'object').some(({ fields }) => truthOf(fields.get('reject') ?? DATA) === false));

function quietPromise(m: Machine, call: Call): Value {
  const action = start(m, call, useOfPromised(call.node) === 'resolved' ? 'resolved' : 'ignored', true);
  return promiseOf(action, endedProcess(m, call, action));
}

function execSync(m: Machine, call: Call): Value {
  start(m, call, 'read').wait = 'blocks';
  const { succeeds, error } = ending(m, call);
  mayThrow(m, error);
  if (!succeeds) leave(m, call.node, 'throw');
  return SOME_DATA;
}

function endedProcess(m: Machine, call: Call, action: Action): Value {
  const result = processObject(m, call, action);
  for (const { fields } of atomsOf(result, 'object')) fields.set('stdout', SOME_DATA).set('stderr', SOME_DATA);
  return result;
}

function spawnSync(m: Machine, call: Call): Value {
  const action = start(m, call, 'ignored', true);
  action.wait = 'blocks';
  return endedProcess(m, call, action);
}

export function readExitCode(process: Obj, use: CodeUse = 'read'): Value {
  for (const { effect } of process.actions ?? [])
    if (effect) effect.exitCode = strongest([effect.exitCode ?? use, use]);
  return withOrigin(process.fields.get('[code]') ?? DATA, { about: 'other', failsWith: EXIT_CODE });
}

function listen(m: Machine, call: Call): Value {
  const [name, listener] = [soleString(arg(call, 0)), arg(call, 1)];
  for (const process of atomsOf(call.self, 'object')) {
    const isEnd = process.tag === 'Process' && (name === 'close' || name === 'exit');
    const given =
      name === 'error' ? foreignError(m) : isEnd ? readExitCode(process, useOfCode(listener, call.node)) : SOME_DATA;
    if (given !== NEVER)
      schedule(
        m,
        call.node,
        listener,
        () => [given, DATA],
        () => ({ name, waits: waitsOfProcess(m, only(process), call.node), pace: 'work' }),
      );
  }
  return call.self;
}

/** Marks what is closed or stopped because the call was cancelled. */
export function noteClosing(m: Machine, object: Obj): void {
  if (!awaitedSince(m, 0).some(({ name }) => name === 'onCancellationRequested')) return;
  for (const { effect } of object.actions ?? []) if (effect) effect.closesOnCancel = true;
}

/** A signal or a message is input too. Most follow a timer, and only one that follows a prompt is worth its cost. */
function tell(m: Machine, { self }: Call): Value {
  for (const input of inputsOf(self))
    if (input.lasting === undefined && lateWaits(m, input).some(({ on, isLeadUp }) => !isLeadUp && mayAsk(on)))
      feed(m, input, DATA);
  return DATA;
}

export const PROCESS_METHODS = handlers({
  'on once addListener': listen,
  kill(m, call) {
    for (const process of atomsOf(call.self, 'object')) noteClosing(m, process);
    return tell(m, call);
  },
  send: tell,
  setEncoding: (_, call) => call.self,
  '[Symbol.asyncIterator]': (m, { self, node }) =>
    makePromise({ value: DATA, error: foreignError(m), waits: waitsOfProcess(m, self, node), pace: 'work' }),
});

export const PROCESS_FUNCTIONS = handlers(
  {
    'spawn fork spawn.spawn': (m, call) => processObject(m, call, start(m, call, 'ignored', true)),
    'exec execFile': exec,
    'execSync execFileSync': execSync,
    'execa.execaSync execa.execaCommandSync execa.sync execa.commandSync': (m, call) =>
      (staysQuiet(call) ? spawnSync : execSync)(m, call),
    'spawnSync spawn.sync': spawnSync,
    'execa execa.$ execa.execa execa.execaCommand execa.execaNode execa.command': (m, call) =>
      (staysQuiet(call) ? quietPromise : execPromised)(m, call),
    'shelljs.exec': (m, call) => (callbacksIn(call.args).atoms.length > 0 ? exec : spawnSync)(m, call),
  },
  'node:child_process.',
);
