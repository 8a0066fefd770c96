import type { ts } from 'ts-morph';
import { indexSettlers } from '../../index/settlers.ts';
import type { Setup } from '../../model/map.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { callMethod } from '../calls/call-method.ts';
import { callValue } from '../calls/call-value.ts';
import { observeCall, observedMethod, observeRead, observeValue } from '../evidence/observe.ts';
import { Frame } from '../machine/frame.ts';
import type { Host } from '../machine/host.ts';
import type { Machine, Summaries, World } from '../machine/machine.ts';
import { complete } from '../objects/complete.ts';
import { instancesOf } from '../objects/instances.ts';
import { readMember } from '../objects/members.ts';
import { awaitPackage } from '../packages/call-package.ts';
import { callApi } from '../provided/functions.ts';
import { method } from '../provided/methods.ts';
import { provided } from '../provided/properties.ts';
import { evaluate } from '../syntax/evaluate.ts';
import { execute } from '../syntax/execute.ts';
import { bindDeclaration } from '../syntax/patterns.ts';
import { tick } from '../values/make.ts';
import { activate } from './activation.ts';
import { findCommand } from './registrations.ts';

function emptyWorld(sources: ExtensionSource[], setup: Setup, sourceOf: World['sourceOf']): World {
  const id = tick();
  return {
    id,
    runOnce: new Set([id]),
    setup,
    sources,
    sourceOf,
    statics: new Map(),
    loaded: new Set(),
    patches: new Map(),
    exports: new Map(),
    tools: new Map(),
    commands: new Map(),
    toolSites: new Map(),
    unnamed: [],
    dormant: [],
    atPrompts: new Map(),
    toolCalls: new Map(),
    workers: new Map(),
    activated: new Set(),
    skipped: new Set(),
    replays: new Map(),
    instances: new Map(),
    implementations: new Map(),
    numerous: new Set(),
    constructed: new Map(),
    completing: [],
    stored: new Map(),
    storedPromises: new Map(),
    searched: new Set(),
    commandSites: new Map(),
    switches: new Map(),
    costs: { setup: new Map(), call: new Map() },
    progress: 0,
  };
}

/** An interpreter for one set-up, in which nothing has run yet. `site` is any node. */
export function createMachine(
  host: Host,
  sources: ExtensionSource[],
  setup: Setup,
  sourceOf: World['sourceOf'],
  marked: Set<ts.Node>,
  summaries: Summaries,
  site: ts.Node,
): Machine {
  sources.forEach(indexSettlers);
  const memos = { activation: new Map(), routes: new Map(), scenarios: new Map(), listeners: new Map() };
  const m: Machine = {
    host,
    world: emptyWorld(sources, setup, sourceOf),
    run: { phase: 'call', lasting: undefined, part: 0, memo: memos.routes, start: 0, limit: Infinity },
    memos,
    summaries,
    isNeutral: false,
    isLarge: false,
    effort: { isJoined: false, isRoute: false, start: 0, since: 0, keepers: [] },
    supposed: { marked, active: undefined, cancelled: undefined, exitCode: undefined, servedBy: undefined },
    frame: new Frame(site, undefined),
    guard: undefined,
    suspendedAt: 0,
    repeatingAt: 0,
    grownAt: Infinity,
    wideningAt: 0,
    probing: false,
    idleAmong: undefined,
    listening: 0,
    poll: undefined,
    steps: 0,
    stepsApart: 0,
    nesting: 0,
    evaluate: (node) => observeValue(m, node, evaluate(m, node)),
    execute: (node) => execute(m, node),
    call: (callee, call) => callValue(m, callee, call),
    callMethod: (name, call) => callMethod(m, name, call),
    callApi: (path, call) => observeCall(m, path, call, () => callApi(m, path, call)),
    read: (receiver, name, node) => observeRead(m, receiver, name, node, readMember(m, receiver, name, node)),
    bind: (declaration, value) => bindDeclaration(m, declaration, value),
    provided: (receiver, name, node) => provided(m, receiver, name, node),
    method(receiver, name) {
      const handler = method(m, receiver, name);
      return handler && observedMethod(handler);
    },
    instancesOf: (node) => instancesOf(m, node),
    awaitPackage: (value, waiter) => awaitPackage(m, value, waiter),
    complete: (object, name) => complete(m, object, name),
    activate: (source) => activate(m, source),
    findCommand: (command) => findCommand(m, command),
  };
  return m;
}
