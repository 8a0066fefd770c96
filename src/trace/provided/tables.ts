import { ARRAY_FUNCTIONS, ARRAY_METHODS } from '../builtins/arrays.ts';
import { ASSERT_FUNCTIONS } from '../builtins/assertions.ts';
import { DESCRIPTOR_FUNCTIONS } from '../builtins/descriptors.ts';
import { EVENT_TARGET_FUNCTIONS } from '../builtins/event-targets.ts';
import { EMITTER_FUNCTIONS, EMITTER_METHODS } from '../builtins/events.ts';
import { KEYED_FUNCTIONS, KEYED_METHODS } from '../builtins/keyed-collections.ts';
import { NODE_FUNCTIONS } from '../builtins/node.ts';
import { OBJECT_FUNCTIONS } from '../builtins/objects.ts';
import { PROCESS_FUNCTIONS, PROCESS_METHODS } from '../builtins/processes.ts';
import { PROMISE_FUNCTIONS } from '../builtins/promises.ts';
import { STACK_FUNCTIONS, STACK_METHODS } from '../builtins/resource-stacks.ts';
import { STREAM_FUNCTIONS } from '../builtins/streams.ts';
import { STRING_FUNCTIONS } from '../builtins/strings.ts';
import type { Handlers } from '../builtins/table.ts';
import { TIMER_FUNCTIONS } from '../builtins/timers.ts';
import { elementOf, readContents } from '../machine/collections.ts';
import { MODEL_FUNCTIONS } from '../packages/model-helpers.ts';
import { joinAll } from '../values/join.ts';
import { atomsOf, UNDEFINED } from '../values/make.ts';

export const FUNCTIONS: Handlers = new Map(
  [
    ARRAY_FUNCTIONS,
    KEYED_FUNCTIONS,
    OBJECT_FUNCTIONS,
    DESCRIPTOR_FUNCTIONS,
    STRING_FUNCTIONS,
    PROMISE_FUNCTIONS,
    TIMER_FUNCTIONS,
    EMITTER_FUNCTIONS,
    PROCESS_FUNCTIONS,
    NODE_FUNCTIONS,
    ASSERT_FUNCTIONS,
    EVENT_TARGET_FUNCTIONS,
    STACK_FUNCTIONS,
    STREAM_FUNCTIONS,
    MODEL_FUNCTIONS,
  ].flatMap((table) => [...table]),
);

export const METHODS: Record<string, Handlers | undefined> = {
  Array: ARRAY_METHODS,
  Map: KEYED_METHODS,
  Set: KEYED_METHODS,
  EventEmitter: EMITTER_METHODS,
  DisposableStack: STACK_METHODS,
  Process: PROCESS_METHODS,
  ProcessStream: PROCESS_METHODS,
  WeakRef: new Map([
    [
      'deref',
      (m, { self }) => joinAll([...atomsOf(self, 'object').map((ref) => elementOf(readContents(m, ref))), UNDEFINED]),
    ],
  ]),
};

export const IS_SYNCHRONOUS =
  /^(create|register|get|as(?!External)|from|parse|file|joinPath|with|append|replace|report|dispose|reveal|show$|hide|clear|cancel|trace|debug|info|warn|error|log|match|to[A-Z]|is[A-Z])/;
