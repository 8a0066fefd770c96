import type { ts } from 'ts-morph';
import type { Binding } from '../../index/scopes.ts';
import type { FunctionNode } from '../../index/syntax.ts';
import type { Condition } from '../../model/flow.ts';
import type { RecordSchema } from '../../model/input-schema.ts';
import type { Action, EffectDetails, Frame, Guard, Moment, Timer } from '../machine/frame.ts';
import type { Call, Machine, Poll } from '../machine/machine.ts';

export type Primitive = undefined | null | boolean | number | string;

/** A property of the tool's input, at any depth. */
export interface InputPart {
  key: string;
  /** Such as `recipes[].title`. */
  path: string;
  /** Where the value is itself a record of the input, or a list of them. */
  record?: RecordSchema;
  /** The code has made a URI of it. */
  isUri?: boolean;
}

/** What a value depends on, so that a test of it can be explained. */
export interface Origin {
  about: Condition['about'];
  /** The property of the tool's input. */
  input?: string;
  /** The part of the model's input that the value is, or is made from. */
  part?: InputPart;
  /** The value comes from a function that fails without throwing, and this is what it is then. */
  failsWith?: string;
  decides?: { kind: 'setting' | 'extension'; name: string };
}

/** Everything that an expression can be. */
export interface Value {
  readonly atoms: readonly Atom[];
  readonly origin?: Origin;
}

export type Atom =
  Constant | Text | Range | Unknown | Api | Input | Namespace | Obj | Closure | Native | AbstractPromise;

export interface Constant {
  kind: 'constant';
  key: string;
  value: Primitive;
}
/** A string that is not empty, with its unknown parts written as {expression}. */
export interface Text {
  kind: 'text';
  key: string;
  text: string;
}
/** A length. */
export interface Range {
  kind: 'range';
  key: string;
  min: number;
  max: number;
}
export interface UnknownTraits {
  /** The tracer lost track of it, so it can be the extension's own code. Otherwise it is data, or made elsewhere. */
  lost?: boolean;
  /** By its type, the method that is being called on it is not the extension's own. Its parts still can be. */
  builtIn?: boolean;
  /** It is a list or a string that is not empty. */
  filled?: boolean;
  truth?: boolean;
  defined?: boolean;
  /** It is an error raised outside the extension. */
  error?: boolean;
  /** It can be a promise that rejects. */
  fallible?: boolean;
  package?: string;
  /** What the package's object that it is, or is a part of, has been handed. Without one, it is of the module. */
  holding?: Obj;
  /** Of a package's value: it can be a promise, `new` has built it, or it has been awaited. */
  stage?: 'pending' | 'built' | 'settled';
  /** It comes from the API of this extension, whose source is not at hand. */
  extension?: string;
  /** What the host's model knows of one of its own values, such as the scheme of a URI. Only that model reads it. */
  ofHost?: string;
  /** It is truthy only on the assumption that an id is never empty. */
  assumed?: boolean;
  /** Functions that were given to the package that made it. Calling it may call them. */
  wraps?: Value;
}
export interface Unknown extends UnknownTraits {
  kind: 'unknown';
  key: string;
}
/** Something that VS Code, Node or the language provides, such as `vscode.window.showQuickPick`. */
export interface Api {
  kind: 'api';
  key: string;
  path: string;
}
/** The input of a tool call. Reading a property of it is noted. */
export interface Input {
  kind: 'input';
  key: string;
  properties: Map<string, Value>;
  /** The value of any other property. */
  others: Value;
}
/** An ES module or a TypeScript namespace. */
export interface Namespace {
  kind: 'namespace';
  key: string;
  blocks: (ts.SourceFile | ts.ModuleBlock)[];
}

export interface Entry {
  value: Value;
  key?: Value;
  /** It is certainly present. */
  sure: boolean;
  /** Its signature, once it has been compared with a new entry. */
  looks?: string;
}
export interface Contents {
  entries: Entry[];
  /** Entries can repeat, and their order is not known. */
  open: boolean;
}
export type Captured = Map<Binding, Value | Obj>;

/** Anything mutable: a record, instance, class, list, set or map, or the box of a shared variable. */
export interface Obj {
  kind: 'object';
  key: string;
  id: number;
  site: ts.Node;
  guard: Guard | undefined;
  /** The run that made it, if it outlives tool calls. */
  lasting: number | undefined;
  /** The part of that run which made it. Each first use is a part of its own. */
  part: number;
  fields: Map<string, Value>;
  /** What any other property can be; without it, undefined. */
  rest?: Value;
  /** Objects spread into it whose properties cannot be listed. */
  spread?: Value;
  instanceOf?: Obj;
  definition?: { node: ts.ClassLikeDeclaration; captured: Captured; base: Value | undefined; prototype?: Obj };
  /** The built-in or VS Code class that it is an instance of. */
  tag?: string;
  /** A person changes some of its properties, whatever the code has put there. */
  live?: boolean;
  contents?: Contents;
  /** The steps that show this picker or start this process. */
  actions?: Action[];
  /** Code that runs in another order than it is traced in has changed it. */
  contested?: boolean;
  /** A timer closes this picker, or this timer was stopped. */
  expires?: boolean;
  /** The timer that this handle stands for, or the timers that cancel this token. */
  timers?: Timer[];
  /** A package's object with this holding was put where it outlives the call. */
  isStored?: boolean;
  /** A tool call has put a function into this long-lived object, which no summary has seen there. */
  hasGained?: boolean;
  /** Where this error was first thrown. */
  raisedAt?: ts.Node;
  readers?: Map<string, Frame[]>;
  /** The fields for which the writes of code that was not traced have been taken in. */
  completed?: Set<string>;
}
export interface Closure {
  kind: 'function';
  key: string;
  node: FunctionNode;
  captured: Captured;
  /** `this`, for an arrow function. */
  self?: Value;
  /** The class whose base `super` means. */
  home?: Obj;
  /** A call of it goes through its decorators. */
  isDecorated?: boolean;
}
export interface Native {
  kind: 'native';
  key: string;
  name: string;
  run(m: Machine, call: Call): Value;
  /** What it is bound to. */
  holds?: Value;
  settles?: Deferred;
}

/** What ends a wait: nothing (it is over), a timer, the cancellation token, or any other work. */
export type Pace = 'ready' | 'timer' | 'cancel' | 'work';

export interface Pending {
  on: Action;
  bounded: boolean;
  abandoned: boolean;
  /** See `async/lead-up.ts`. */
  isLeadUp?: boolean;
}
export interface Settlement {
  value: Value;
  error: Value;
  waits: Pending[];
  pace: Pace;
  /** A timer can fulfil it in place of what it waits for. */
  timed: boolean;
  /** The timers that are sure to settle it, unless they are cleared. */
  timers?: Timer[];
}
/** A promise. It carries the steps that whoever awaits it waits for. */
export interface AbstractPromise extends Settlement {
  kind: 'promise';
  key: string;
  /** Promises that it can be, and whose outcome may not be known yet. */
  sources: Deferred[];
}
export interface Settler extends Settlement {
  site: ts.Node;
  tick: number;
  /** It happens on every path, unless another comes first. */
  sure: boolean;
  /** What the promise that it resolves with waits for. No other settler can end that. */
  adopted?: Pending[];
  /** The last thing that it waited for. */
  moment?: Moment;
  /** What the callback of a timer had looked at, if that is what settles it. */
  poll?: Poll;
  /** What the places wait for that this callback has tested first. */
  behindTest?: Pending[];
  /** It follows the closing of this picker. */
  onClose?: Obj;
  /** It follows this event, which only a person causes and which no traced step stands for. */
  byPerson?: PersonEvent;
  /** It follows an event that a person or a program may cause, such as a setting that changes. */
  perhapsByPerson?: boolean;
  /** What leads to it was set up on every path. */
  isArmed?: boolean;
}
/** An event that a person causes. */
export interface PersonEvent {
  effect: EffectDetails;
  /** It answers a question. Any other such event holds a call only where no work ends the wait as well. */
  isAnswer: boolean;
}
/** A promise that code settles by hand. */
export interface Deferred {
  kind: 'deferred';
  cell: Obj;
  settlers: Settler[];
  /** When and where its resolver was put somewhere that outlives the call. */
  escaped?: { at: number; into?: Obj; slot?: string };
  /** All the promises that have been stored in the same place. One call's is settled as another's is. */
  peers?: Deferred[];
  probed?: boolean;
  /** For one that stands for what some function stores: runs that function, which is likely to settle it too. */
  maker?: () => void;
}
