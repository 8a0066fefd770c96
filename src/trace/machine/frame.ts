import type { ts } from 'ts-morph';
import type { Binding } from '../../index/scopes.ts';
import type { ApprovalStep, EffectStep, ExitStep, NoteStep, UnresolvedStep, Wait } from '../../model/flow.ts';
import { NEVER, tick, UNDEFINED } from '../values/make.ts';
import type { Captured, Deferred, Obj, Origin, Outlook, Pace, Pending, Value } from '../values/value.ts';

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
}
export interface Fact {
  value: Value;
  /** Other code can change it, so it is dropped at the next call. */
  fleeting: boolean;
}

export type EffectDetails = Pick<EffectStep, 'effect' | 'target'> &
  Partial<Pick<EffectStep, 'label' | 'widget' | 'provider' | 'closesOnCancel' | 'inChat' | 'exitCode'>>;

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
  passesToken?: boolean;
  abandoned?: boolean;
  /** The expressions that supply what this effect shows, runs or writes. */
  subjects?: ts.Node[];
  /** It is left out if something turns out to settle this. */
  unless?: Deferred;
  /** It is left out, since it stands again where it is awaited. */
  moved?: boolean;
  /** It was made in a round of a loop that a later round replaced. */
  replaced?: boolean;
}

export interface Test {
  node: ts.Node;
  holds: boolean;
  origin?: Origin;
  text?: string;
}

export type TraceStep =
  | Action
  | { kind: 'branch'; arms: { test: Test; steps: TraceStep[] }[] }
  | { kind: 'loop'; node: ts.Node; steps: TraceStep[] }
  | { kind: 'try'; node: ts.Node; steps: TraceStep[]; handler: TraceStep[]; caught: Value; rethrows: 'always' | 'sometimes' | 'never' }
  | { kind: 'exit'; node: ts.Node; how: ExitStep['how'] }
  | { kind: 'note'; node: ts.Node; fact: NoteStep['fact']; name: string; value?: string }
  | { kind: 'outcome'; subject: Obj }
  | ({ kind: 'approval'; node: ts.Node } & Pick<ApprovalStep, 'tool' | 'asks' | 'titles'>)
  | { kind: 'reply'; node: ts.Node; value: Value; error: Value };

/** What makes a callback run. A promise that the callback settles waits for the same. */
export interface Trigger extends Pick<Outlook, 'waits' | 'pace' | 'timed'> {
  name?: string;
  onClose?: Obj;
}
export interface Task {
  callback: Value;
  args: Value[];
  node: ts.Node;
  guard: Guard | undefined;
  trigger(): Trigger;
}

export interface JumpTarget {
  labels: string[];
  kind: 'loop' | 'switch' | 'block';
  breaks?: State;
  continues?: State;
}

/** One run of a function, shared by every call that the memo answers with it. */
export class Frame {
  readonly id = tick();
  /** Undefined where the path has ended. */
  state: State | undefined = { variables: new Map(), facts: new Map() };
  readonly steps: TraceStep[] = [];
  /** Where the next step goes: `steps`, or a list nested in it. */
  out = this.steps;
  self = UNDEFINED;
  home: Obj | undefined;
  args: Value[] = [];
  captured: Captured | undefined;
  boxes: Map<Binding, Obj> | undefined;
  jumps: JumpTarget[] = [];
  /** The values of the parts of the test being evaluated. */
  seen: Map<ts.Node, Value> | undefined;

  result = NEVER;
  yielded = NEVER;
  returns = false;
  exits = 0;
  thrown = NEVER;
  /** Present inside a `try`: what holds where something is thrown. */
  catching: { state: State | undefined } | undefined;

  isAsync = false;
  awaited: (Pending & { tick: number })[] = [];
  pace: Pace = 'ready';
  timed = false;
  tasks: Task[] = [];
  /** The callbacks being run on top of this frame, outermost first. */
  triggers: Trigger[] = [];

  running = true;
  /** Whether it holds a step that is worth showing. */
  notable = false;
  height = 0;
  actions: Action[] = [];
  callees = new Set<Frame>();
  /** Calls that were resolved here, and watched places that were reached. */
  sites = new Set<ts.Node>();
  packages: Set<string> | undefined;
  watchesToken = false;
  tool: string | undefined;
  /** The step that first called it. */
  entry: Action | undefined;

  /** Frames whose outcome rests on this one's. */
  users: Frame[] = [];
  /** The age of the oldest object that changed after it was read. Anything but Infinity bars it from the memo. */
  staleFor = Infinity;
  memoKey = '';
  /** The functions among its arguments. Recursion is told from mere nesting by these. */
  nestingKey = '';

  readonly node: ts.Node;
  readonly parent: Frame | undefined;
  constructor(node: ts.Node, parent: Frame | undefined) {
    this.node = node;
    this.parent = parent;
  }
}
