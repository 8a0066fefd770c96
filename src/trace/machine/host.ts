import type { ts } from 'ts-morph';
import type { ToolManifest } from '../../model/tool.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import type { GivenInput } from '../request.ts';
import type { Atom, Value } from '../values/value.ts';
import type { Call, Handler, Machine, Registration } from './machine.ts';

/** All that the tracer's core asks of the program that runs the extensions. `trace/vscode` is the one answer. */
export interface Host {
  /** The version whose handling of tool calls is followed. */
  version: string;
  /** Whether an API path is the host's, and not Node's or the language's. */
  owns(path: string): boolean;
  readApi(m: Machine, path: string, name: string, node: ts.Node, isCalled: boolean): Value;
  callApi(m: Machine, path: string, call: Call): Value;
  /** A method or a property of a value that the host made. Undefined where it knows nothing of that member. */
  methodOf(receiver: Atom, name: string): Handler | undefined;
  readProperty(m: Machine, receiver: Atom, name: string, node: ts.Node): Value | undefined;
  /** Follows a call on a value that is not known, if its declared type or its name shows it to be the host's. */
  callByType(m: Machine, call: Call): Value | undefined;
  /** The same for a property of a lost value. */
  readByType(m: Machine, name: string, node: ts.Node): Value | undefined;
  /** Follows a call on a class, if that is the extension's copy of one of the host's. */
  callCopy(m: Machine, call: Call): Value | undefined;
  /** Whether a value that is not known is certainly an instance of one of the host's classes. */
  isInstanceOf(atom: Atom, path: string): boolean;

  /** An extension's `package.json`, and the argument of its `activate`. */
  manifestValue(m: Machine, source: ExtensionSource, node: ts.Node): Value;
  extensionContext(m: Machine, source: ExtensionSource, node: ts.Node): Value;

  /** Whatever a model can send to a tool, and one input that a scenario gives. */
  anyInput(tool: ToolManifest): Value;
  givenInput(m: Machine, tool: ToolManifest, given: GivenInput, node: ts.Node): Value;
  /** One whole call of a tool by the model. */
  callTool(m: Machine, name: string, registrations: Registration[], input: Value, node: ts.Node): Value;
}
