import type { ts } from 'ts-morph';
import type { Location } from '../model/location.ts';
import type { Extension } from '../model/map.ts';
import type { DynamicTools, ToolManifest } from '../model/tool.ts';
import type { Models } from './code/models.ts';

/** One extension as read from a checkout: its manifest and its parsed code. */
export interface ExtensionSource {
  info: Extension;
  tools: ToolManifest[];
  mcpProviders: DynamicTools[];
  /** Ids of the commands that the manifest contributes. */
  commands: string[];
  /** Ids of the views that it contributes. */
  views: string[];
  /** The API proposals that the manifest enables. */
  proposals: string[];
  /** The default of each contributed setting, by its full key. */
  settingDefaults: Map<string, unknown>;
  /** Names of the packages that the manifest depends on. */
  dependencies: string[];
  /** The module that exports `activate`. */
  entry: ts.SourceFile | undefined;
  /** The modules that the entry loads, directly or not, in a stable order. Without an entry, all but the tests. */
  files: ts.SourceFile[];
  /** The stand-ins for packages. A profile adds its own before anything is traced. */
  models: Models;
  /** Whether any of `files`, or the given one, imports exactly this module of a package. */
  imports(specifier: string, from?: ts.SourceFile): boolean;
  /** The models that `files` load. They are not among `files`. */
  modelFiles(): ts.SourceFile[];
  /** Created on first use. It knows `files`, the ECMAScript library and our own copy of the `vscode` types. */
  checker(): ts.TypeChecker;
  /** The module that a specifier names, or undefined for a package or a file that is not there. */
  resolveImport(specifier: string, from: ts.SourceFile): ts.SourceFile | undefined;
  /** Whether a specifier means the checkout's own code. If it does and does not resolve, that code is unknown. */
  isOwnModule(specifier: string, from: ts.SourceFile): boolean;
  /** Where a declaration that the checker found comes from. */
  originOf(file: ts.SourceFile): 'project' | 'vscode' | 'language';
  /** The place where a node of one of `files` starts. For a node of a model, where its package is imported. */
  locate(node: ts.Node): Location;
}
