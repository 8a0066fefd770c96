import type { ts } from 'ts-morph';
import type { Binding } from '../../index/scopes.ts';
import type { Setup } from '../../model/map.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import type { Cost } from '../calls/costs.ts';
import type { Supposition } from '../request.ts';
import type { Atom, Closure, Deferred, Obj, Origin, Unknown, Value } from '../values/value.ts';
import type { Action, Fact, Frame, Guard, Phase, Task, TraceStep } from './frame.ts';
import type { Host } from './host.ts';

export interface Call {
  node: ts.Node;
  self: Value;
  args: Value[];
  /** What any further argument can be, after a spread of unknown length. */
  more?: Value;
  isNew?: boolean;
  /** The name of the method or API function. */
  name?: string;
  /** The event that runs this callback. */
  trigger?: string;
  /** Where, in the current list, the steps of the receiver begin. */
  firstStep?: number;
  /** What the caller knows to hold, by the callee's paths. */
  facts?: [string, Fact][];
}
export type Handler = (m: Machine, call: Call) => Value;

export interface Registration {
  value: Value;
  self?: Value;
  /** It describes the tool itself, and so needs no entry in the manifest. */
  isDefinition?: boolean;
  /** For a tool: where its registration stands among the steps of activation. */
  mark?: { frame: Frame; step: TraceStep };
  node: ts.Node;
}

export interface Worker {
  closure: Closure;
  self: Value;
  args: Value[];
}

/** The extensions as they stand in one state, after activation. */
export interface World {
  setup: Setup;
  sources: ExtensionSource[];
  sourceOf(node: ts.Node): ExtensionSource;
  /** The box of each module-level variable, and the `module` object of each CommonJS file. */
  statics: Map<Binding | ts.Node, Obj>;
  loaded: Set<ts.SourceFile>;
  /** Members that the code adds to built-in prototypes, and to the global object. */
  patches: Map<string, Value>;
  /** What each extension's `activate` gives; no value where it fails. */
  exports: Map<string, Value>;
  tools: Map<string, Registration[]>;
  commands: Map<string, Registration[]>;
  /** Each tool's own class, literal or function. */
  toolSites: Map<string, ts.Node>;
  /** Registrations whose name is not known. */
  unnamed: { kind: 'tool' | 'command'; node: ts.Node; value: Value }[];
  /** Listeners for a person's actions that were added outside any tool call. */
  dormant: Task[];
  /** The functions that activation has left waiting at a prompt, by their frames. */
  atPrompts: Map<number, Worker>;
  /** For each tool, a call of it that may be under way beside the one that is traced. */
  toolCalls: Map<string, Task>;
  /** The latest starts of each loop that nobody waits for. */
  workers: Map<ts.Node, Worker[]>;
  /** The functions, calls and writes that activation ran, and the calls that it did not follow, with their functions. */
  activated: Set<ts.Node>;
  skipped: Set<ts.Node>;
  /** For a run or a skipped call of the set-up, the steps of the same call when it is traced in full. */
  replays: Map<Frame | Call, Action[]>;
  /** The long-lived objects of each class and literal. */
  instances: Map<ts.Node, Obj[]>;
  /** The promises that each long-lived place has held. */
  storedPromises: Map<string, Deferred[]>;
  /** The fields that are taking in the writes of the source, outermost first. */
  completing: [Obj, string][];
  /** What each place in the source stores in long-lived state. */
  stored: Map<string, Value>;
  /** The places that make instances which calls are joined for, and the one that stands for each kind. */
  numerous: Set<ts.Node>;
  constructed: Map<string, Obj>;
  implementations: Map<ts.Node, Value>;
  /** The registrations that activation did not reach and that have been looked into. */
  searched: Set<ts.Node | ExtensionSource>;
  /** For each command, the calls that can register it. */
  commandSites: Map<string, ts.Node[]>;
  /** The settings and extension checks that routes branch on. */
  switches: Map<string, { origin: Origin; node: ts.Node }>;
  costs: Record<'setup' | 'call', Map<unknown, Cost>>;
  /** How many times set-up has registered something or built something new. */
  progress: number;
  /** The runs whose code really runs once: activation, and the declarations of modules. */
  runOnce: Set<Run['lasting']>;
  /** Identifies activation as a run. */
  id: number;
}

/** How code is being run. */
export interface Run {
  phase: Phase;
  /** Identifies the run, for objects that outlive it. */
  lasting: number | undefined;
  /** Tells activation from the first uses within it, which share its `lasting`. */
  part: number;
  memo: Map<string, Frame[]>;
  /** Whether calls on unknown receivers are followed by their declared type. */
  followsTypes?: boolean;
  /** It looks for what settles a promise. Where it gives up, the promise stays unresolved. */
  isSearch?: boolean;
  /** It is inside a library, and gives up at its limit. */
  isTrial?: boolean;
  /** The step count at which it began, moved on by the runs that were made apart from it since. */
  start: number;
  /** The step count at which the run is cut. */
  limit: number;
}

/** A loop, a timer's callback or a recursive function, which may turn out to look at something until it changes. */
export interface Poll {
  node: ts.Node;
  outer: Poll | undefined;
  run: Run;
  isByTimer: boolean;
  /** That of the frame in which it runs. */
  depth: number;
  /** The expressions that decide whether it goes on, and how many of them are being evaluated. */
  deciders: Set<ts.Node>;
  looking: number;
  /** The fields that those read, and their reads from values that are not known. */
  places: Map<Obj, Set<string>>;
  reads: Set<ts.PropertyAccessExpression>;
  /** They have read a setting, which a person can change. */
  readsSetting: boolean;
  /** They have read the token of a Cancel button. */
  seesButton: boolean;
  /** The function that each of their calls and getters has run. */
  helpers: Map<ts.Node, ts.FunctionLikeDeclaration>;
  /** The parts of them that are `Infinity` or undefined, and so no limit. */
  endless: Set<ts.Node>;
  /** How often they have read the clock, and the comparisons that did so through a helper. */
  clockReads: number;
  timed: Set<ts.Node>;
  start: number;
  hasSlept: boolean;
}

export interface Suppositions {
  /** The places that some scenario assumes something about, or that are watched. */
  marked: Set<ts.Node>;
  /** Undefined outside a scenario. */
  active: Map<ts.Node, Supposition[]> | undefined;
  cancelled: boolean | undefined;
  exitCode: number | undefined;
  servedBy: string[] | undefined;
}

/** What holds of functions in every state. All the machines of a map share it. */
export interface Summaries {
  /** A machine in which no setting and no extension's presence is fixed. It is started on first use. */
  neutral(): Machine;
  /** The settings and extensions that some state fixes. */
  varies: Set<string>;
  /** The places that some scenario assumes something about. */
  assumed: Set<ts.Node>;
  /** Where the tracer itself failed. */
  faults: Set<string>;
  /** The steps of a route after which calls are joined. */
  limit: number;
  /** By function, and then by the class of its receiver. */
  frames: Map<ts.Node, Map<ts.Node | undefined, Frame | undefined>>;
  /** Their errors and results that the current state's machine has been given. */
  lent: Set<Obj>;
}

/** How the current tool call is traced. */
export interface Effort {
  isJoined: boolean;
  /** It is one of a state's routes, and no scenario. */
  isRoute: boolean;
  /** The step counts at which it began, and at which the first call that shares its budget did. */
  start: number;
  since: number;
  /** The latest long-lived objects in which it has stored a resolver. */
  keepers: Obj[];
}

/** The interpreter. Its operations call each other through this object, so that each can live in its own module. */
export interface Machine {
  host: Host;
  world: World;
  run: Run;
  memos: Record<'activation' | 'routes' | 'scenarios' | 'listeners', Map<string, Frame[]>>;
  supposed: Suppositions;
  summaries: Summaries;
  /** It traces summaries, where knowing less costs only speed elsewhere. */
  isNeutral: boolean;
  /** Its state is too large to trace exactly. */
  isLarge: boolean;
  effort: Effort;
  frame: Frame;
  guard: Guard | undefined;
  /** Objects older than this tick may be seen in another order than the code is traced in. */
  suspendedAt: number;
  /** Objects older than this tick may be changed any number of times by the current code. */
  repeatingAt: number;
  /** The age of the oldest object that has gained a value in the current round of a loop. */
  grownAt: number;
  /** An object older than this tick becomes long-lived if it grows, so that its loop ends. */
  wideningAt: number;
  /** How many listeners of long-lived events are being followed, one inside another. */
  listening: number;
  /** Whether the code that can settle a stored promise is being looked for, and if in a worker, what that holds. */
  probing: boolean;
  idleAmong: Set<Obj> | undefined;
  poll: Poll | undefined;
  steps: number;
  /** Those of them that count for no room that is open. */
  stepsApart: number;
  nesting: number;

  evaluate(node: ts.Node): Value;
  execute(node: ts.Node): void;
  call(callee: Value, call: Call): Value;
  read(receiver: Value, name: string, node: ts.Node): Value;
  callMethod(name: string, call: Call): Value;
  /** Gives values to the variables of a declaration. */
  bind(declaration: ts.VariableDeclaration | ts.ParameterDeclaration, value: Value): void;
  /** A property of a built-in or VS Code value. */
  provided(receiver: Atom, name: string, node: ts.Node): Value | undefined;
  /** A method of a built-in or VS Code value. */
  method(receiver: Atom, name: string): Handler | undefined;
  /** The objects that a class or a literal has made by the time a tool is called. */
  instancesOf(node: ts.Node): Value;
  /** What an extension's `activate` gives. */
  activate(source: ExtensionSource): Value;
  callApi(path: string, call: Call): Value;
  /** What a value of an unread package comes to when it is awaited. */
  awaitPackage(value: Unknown, waiter: ts.Node): Value;
  /** Takes in what code that was not traced can have written to a long-lived field. */
  complete(object: Obj, name: string): void;
  /** Looks for a registration of a command that activation did not reach. */
  findCommand(id: string): void;
}
