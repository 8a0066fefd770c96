/** What a model can say that plain code cannot. A model is only traced, so nothing implements these. */
declare module 'toolflow/model' {
  /** Any plain data, such as a server's answer. */
  export function data<T>(): T;
  /** Work outside the extension. It is handed the arguments, takes time, gives any data, and can fail. */
  export function work<T>(...handed: unknown[]): Promise<T>;
  /** Runs a function on some paths only. `when` is a clause in plain words, which pages show as the condition. */
  export function perhaps<T>(when: string, run: () => T): T | undefined;
  /** As `perhaps`, for a callback that only code which is not read may run. A finding that rests on it is less severe. */
  export function presume<T>(when: string, run: () => T): T | undefined;
  /** Calls a kept handler with any data, as a server would. One run of it stands for all such calls. */
  export function serve(handler: (...args: unknown[]) => unknown): unknown;
  /** Adds a listener that nothing waits for. It is followed only where it can end a wait. Gives a disposable. */
  export function listen(listener: (...args: unknown[]) => unknown): object;
  /** One of the extension's own objects, which is followed by its declared type. */
  export function byType<T>(): T;
  /** The instances of one of the extension's classes, as a container makes them. */
  export function instanceOf<T>(type: abstract new (...args: never[]) => T): T;
  /** While the extension starts, a new instance of a class. Undefined for any other value, and later on. */
  export function made(type: unknown): unknown;
  /** The classes and functions in a value, at any depth of its records and lists. */
  export function codeIn<T>(value: unknown): T[];
  /** The bound methods of an instance that bear one of the package's decorators. For a lost one, those of any class. */
  export function hooksOf(instance: unknown, decorator: string): (() => unknown)[];
  /** The keys that these decorators inject into an instance, and the classes of its constructor's other parameters. */
  export function keysNeededBy(instance: unknown, ...decorators: string[]): unknown[];
  /** Whether the source can call a method on the promise that this call gives, before its waits for that are over. */
  export function resultMayGet(method: string): boolean;
  /** Lists an assumption on each route that comes here. It is a clause in plain words. */
  export function assume(that: string): void;
  /** Whether it is one of the extension's own classes. */
  export function isClass(value: unknown): value is new (...args: never[]) => unknown;
  /** Whether the tracer knows which value this is. */
  export function isKnown(value: unknown): boolean;
}
