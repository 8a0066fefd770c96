import type { ts } from 'ts-morph';
import type { Binding } from '../../index/scopes.ts';
import type { CallNode } from '../../index/syntax.ts';
import type { ApprovalStep, EffectStep, ExitStep, NoteFact, UnresolvedStep, Wait } from '../../model/flow.ts';
import { NEVER, tick, UNDEFINED } from '../values/make.ts';
import type {
  Api,
  Atom,
  Closure,
  Contents,
  Deferred,
  Obj,
  Origin,
  Pace,
  Pending,
  Settler,
  Value,
} from '../values/value.ts';
import type { Crossroads, Steering } from './choices.ts';
import type { Call } from './machine.ts';

/** `activation` follows values only, `background` rebuilds long-lived state, `call` traces a tool call. */
export type Phase = 'activation' | 'background' | 'call';

/** One reason why the current code may not run. They form a chain back to the start of the call. */
export interface Guard {
  id: number;
  /** `flag`: a branch on constants alone. `task`: a callback that runs later. `order`: a loop or a `try`. */
  kind: 'branch' | 'flag' | 'task' | 'order';
  parent: Guard | undefined;
}

/** What holds at one point of a function. */
export interface State {
  variables: Map<Binding, Value>;
  /** What guards have shown about property paths. */
  facts: Map<string, Fact>;
  /** What the path has waited for so far. A promise that is settled here waits for the same. */
  history: Moment[];
}
export interface Fact {
  value: Value;
  /** Other code can change it, so it is dropped at the next call. */
  fleeting: boolean;
  /** It is a long-lived flag that was set just now, so a callee starts with it. */
  isFlag?: boolean;
  /** It is of a getter, or is a caller's, so any call or write at all ends it. */
  isFragile?: boolean;
  /** It is of a property of the tool's input, which no code that is given the input writes to. */
  isOfInput?: boolean;
}

export type EffectDetails = Pick<EffectStep, 'effect' | 'target'> &
  Partial<
    Pick<EffectStep, 'label' | 'widget' | 'provider' | 'closesOnCancel' | 'inChat' | 'exitCode' | 'outputUnread'>
  > &
  Pick<EffectStep, 'byHost' | 'asksIf' | 'until'>;

/** A step that can be waited for. */
export interface Action {
  kind: 'action';
  id: number;
  node: ts.Node;
  owner: Frame;
  wait: Wait;
  callee?: Frame;
  effect?: EffectDetails;
  unresolved?: Pick<UnresolvedStep, 'reason' | 'subject'>;
  trigger?: string;
  /** It stands for the wait for this event, which may never come. */
  event?: string;
  passesToken?: boolean;
  abandoned?: boolean;
  /** The `Promise.all` that waits for it beside other steps. */
  together?: ts.Node;
  /** The expressions that supply what this effect shows, runs or writes. */
  subjects?: ts.Node[];
  /** If something turns out to settle this promise, what that waits for stands here instead. */
  unless?: Deferred;
  /** The token of the extension's own that closes this prompt. */
  closedBy?: Obj;
  /** A profile points at it, so it stays even if it leads to nothing of note. */
  watched?: boolean;
  /** It asks nothing, unless something turns out to wait for it. */
  onlyShows?: boolean;
  /** It stands for a call in detached work that had no room. */
  postponed?: Postponed;
  guard?: Guard;
  /** It is left out, since it stands again where it is awaited. */
  moved?: boolean;
  /** It was made in a round of a loop that a later round replaced. */
  replaced?: boolean;
}

/** A call that is traced only if a route turns out to wait for it. */
export interface Postponed {
  callee: Closure | Api;
  call: Call;
  frame?: Frame;
}

/** The steps that a run may take, as a time on the `clock` of `joining/room.ts`. */
export interface Room {
  end: number;
  isDetached: boolean;
}

export interface Test {
  node: ts.Node;
  holds: boolean;
  origin?: Origin;
  /** How it reads, if not as written. Most tests never reach a flow, so this can be worked out later. */
  text?: string | (() => string);
  /** What it asks, where that is not whether `node` is truthy. With a `text` and no form, the text is plain words. */
  form?: { present: ts.Node } | { absent: ts.Node } | { runs: Atom | undefined };
  /** The values of its parts, kept where one of them has an origin. */
  seen?: ReadonlyMap<ts.Node, Value>;
  /** The host makes this test, not the extension. */
  byHost?: true;
  /** It asks whether code that is not traced calls the extension back. */
  presumed?: true;
}

export type TraceStep =
  | Action
  | { kind: 'branch'; arms: { test: Test; steps: TraceStep[] }[] }
  | { kind: 'loop'; node: ts.Node; steps: TraceStep[] }
  | {
      kind: 'try';
      node: ts.Node;
      steps: TraceStep[];
      handler: TraceStep[];
      caught: Value;
      rethrows: 'always' | 'sometimes' | 'never';
    }
  | { kind: 'exit'; node: ts.Node; how: ExitStep['how'] }
  | { kind: 'note'; node: ts.Node; fact: NoteFact; name: string; value?: string }
  | { kind: 'outcome'; subject: Obj }
  | ({ kind: 'approval'; node: ts.Node } & Pick<ApprovalStep, 'tool' | 'asks' | 'titles'>)
  | { kind: 'reply'; node: ts.Node; value: Value; error: Value };

/** What makes a callback run. A promise that the callback settles waits for the same. */
export interface Trigger extends Pick<Settler, 'waits' | 'pace' | 'onClose' | 'byPerson' | 'perhapsByPerson'> {
  name?: string;
  /** The event, where the callback is a listener. */
  event?: string;
  timer?: Timer;
  /** It follows a promise that a timer can fulfil. */
  timed?: boolean;
}
export interface Moment extends Trigger {
  tick: number;
}
export interface Timer {
  node: ts.Node;
  /** It is an interval, or its callback sets it again. */
  repeats: boolean;
  /** Each place that clears it, with what that had waited for since it was set. */
  stops: { tick: number; history: Moment[] }[];
}
export interface Task {
  id: number;
  history: Moment[];
  callback: Value;
  args(): Value[];
  node: ts.Node;
  guard: Guard | undefined;
  /** Whether it is still of use once the promise of the function that holds it has been settled. */
  lingers?(): boolean;
  /** Undefined while it cannot happen yet. */
  trigger(): Trigger | undefined;
  /**
   * A standing listener is tried for any stored promise, but for these: `first` if it refers to where the promise is
   * kept, and `last` if it does so and no work is known to settle the promise.
   */
  tried?: 'first' | 'last';
}

/** `joined` says that a call under the frame was joined or skimmed, and `postponed` that one was put off. */
export type Mark = ts.Node | 'cancelled' | 'exitCode' | 'servedBy' | 'joined' | 'postponed';

export interface JumpTarget {
  labels: string[];
  kind: 'loop' | 'switch' | 'block';
  jumps: number;
  breaks?: State;
  continues?: State;
}

/** One run of a function, shared by every call that the memo answers with it. */
export class Frame {
  readonly id = tick();
  /** Undefined where the path has ended. */
  state: State | undefined = { variables: new Map(), facts: new Map(), history: [] };
  steps: TraceStep[] = [];
  /** Where the next step goes: `steps`, or a list nested in it. */
  out = this.steps;
  closure: Closure | undefined;
  /** The call that started this run. */
  calledAt: ts.Node | undefined;
  self = UNDEFINED;
  home: Obj | undefined;
  args: Value[] = [];
  boxes: Map<Binding, Obj> | undefined;
  jumps: JumpTarget[] = [];
  /** The latest call whose arguments it has evaluated, each in its place, and that call's receiver. */
  written: { node: CallNode; args: Value[]; self?: Value } | undefined;
  /** The values of the parts of the test being evaluated. */
  seen: Map<ts.Node, Value> | undefined;

  /** The values of the parts of a statement that may be a guard. */
  values: Map<ts.Node, Value> | undefined;
  /** What its parameters are known to be wherever it returns, if it can throw instead. */
  kept: Value[] | undefined;

  result = NEVER;
  yielded: Contents = { entries: [], open: false };
  exits = 0;
  thrown = NEVER;
  /** Present inside a `try`: what holds where something is thrown. */
  catching: { state: State | undefined } | undefined;

  /** How many `catch` clauses lie around the current point. */
  handlers = 0;
  /** A built-in can throw here, which matters only to a caller that catches it. */
  mayThrowIfCaught = false;
  /** The expressions that it reads from though they may be missing, which throws if no type has ruled that out. */
  openReads: Set<ts.Node> | undefined;
  /** How many `finally` blocks lie ahead, and what holds on the paths that leave for them. */
  finalizers = 0;
  atExits: State | undefined;

  /** The expression that it last waited for. */
  waitingAt: ts.Node | undefined;
  isAsync = false;
  /** An event or a timer has started it. */
  isListener = false;
  /** What it waits for among its callers' steps. Whoever waits for it waits for these. */
  inherited: Pending[] = [];
  /** Objects older than this can be changed by other code while it is suspended. */
  concurrentSince = 0;
  pace: Pace = 'ready';
  timed = false;
  tasks: Task[] = [];

  running = true;
  /** Whether it holds a step that is worth showing. */
  notable = false;
  /** Whether it, or anything that it calls, prompts, runs a command, writes a setting or is unresolved. */
  matters = false;
  /** It waits for a promise that nothing had settled by then. */
  isOpenEnded = false;
  startsProcess = false;
  /** It runs a command or a tool whose name is not known. */
  lacksName = false;
  /** It was traced for any arguments in any state, and stands for many calls. */
  isSummary = false;
  /** It holds one step of another frame, which its caller waits for. */
  isStandIn = false;
  /** Unread code calls it, so what it asks for is its own, whatever its arguments. */
  isKept = false;
  /** Of all that is under it. Undefined until that is asked. */
  isSilent: boolean | undefined;
  isResolved: boolean | undefined;
  callsUnknown = false;
  /** It tests something that states differ in. */
  testsSetup = false;
  writesToUnknown = false;
  /** What it came across that a scenario can assume something about, and what was assumed then. */
  marks: readonly Mark[] = [];
  context = '';
  /** How much code it runs, counting each call in full. */
  weight = 0;
  room: Room | undefined;
  /** With calls joined: when it began, on the clock of rooms and in steps. */
  started: { clock: number; steps: number } | undefined;
  /** In steps. */
  cost = 0;
  height = 0;
  actions: Action[] = [];
  callees: Frame[] = [];
  /** Calls that were resolved here, and watched places that were reached. */
  sites: ts.Node[] = [];
  packages: Set<string> | undefined;
  /** The waits that its steps had before only some of them turned out to be waited for. */
  demoted: Map<Action, Wait> | undefined;
  tool: string | undefined;
  /** The step that first called it. */
  entry: Action | undefined;

  /** Frames whose outcome rests on this one's. */
  users: Frame[] = [];
  /** The age of the oldest object that changed after it was read. Anything but Infinity bars it from the memo. */
  staleFor = Infinity;
  /** Something long-lived that it read has gained new behaviour since. */
  outdated = false;
  /** How many times the same call was traced before. */
  reruns = 0;
  memoKey = '';
  /** It stands for all further levels of a recursion. */
  widened = false;

  // For scenarios. These are fields, as a weak map of so many frames makes each garbage collection slow.
  /** The places that it came to, with the sides that had been chosen there. */
  consulted: Map<Crossroads, string | undefined> | undefined;
  /** It waits for work that the trace under these choices began elsewhere, and that others may never begin. */
  waitsWithin: Steering | undefined;
  /** The latest choices that it was compared with, and whether it is what they would give. */
  comparedWith: Steering | undefined;
  agrees = false;
  traits: number | undefined;

  readonly node: ts.Node;
  readonly parent: Frame | undefined;
  readonly phase: Phase;
  readonly depth: number;
  constructor(node: ts.Node, parent: Frame | undefined, phase: Phase = parent?.phase ?? 'call') {
    this.phase = phase;
    this.depth = parent ? parent.depth + 1 : 0;
    this.node = node;
    this.parent = parent;
  }

  /** Lets go of what only a running function needs. A list that has grown has spare room, and a copy has none. */
  finish(): void {
    this.running = false;
    this.state = undefined;
    this.boxes = undefined;
    this.written = undefined;
    this.steps = this.steps.slice();
    this.out = this.steps;
    this.actions = this.actions.slice();
    this.callees = this.callees.slice();
    this.sites = this.sites.slice();
  }
}

export const rootOf = (frame: Frame): Frame => (frame.parent ? rootOf(frame.parent) : frame);

/** The names of the tools whose calls have led to a frame. */
export function runningTools(inner: Frame): string[] {
  const names: string[] = [];
  for (let frame: Frame | undefined = inner; frame; frame = frame.parent) if (frame.tool) names.push(frame.tool);
  return names;
}
