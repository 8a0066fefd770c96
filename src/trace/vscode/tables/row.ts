// The tables of this folder are data. `../follow-row.ts` acts on a row, and the conformance suite checks it.
import type { ProviderType } from './providers.ts';

/** An argument by its position, a property of one, or the receiver. A command's id does not count as an argument. */
export type Subject = number | [argument: number, property: string] | 'this';

/** What the values of a call can rule out. `../conditions.ts` decides each. */
export type Check = 'isMissing' | 'isUntitled' | 'isDirty' | 'isUntrustedLink' | 'needsConfirmation' | 'mayInclude';

/** A prompt that VS Code shows by itself, and that holds the call until a person acts. */
export interface Ask {
  widget: string;
  /** When it does, in plain words. Without this, it always does. */
  if?: string;
  check?: [Check, Subject];
}

/** VS Code calls these methods of a provider, and waits for them, before the call ends. */
export interface CallBack {
  provider: ProviderType;
  methods: string[];
  /** Holds what providers are registered under: a URI for its scheme, or a type or an id. */
  key?: Subject;
  /** The arguments of the call that the provider is given, in order. */
  passes?: number[];
  /** The argument without which VS Code does not call them. */
  needs?: number;
}

/** A row with no field says that the call ends by itself, with no person and no code of an extension. */
export interface Row {
  /** The extension's own prompt, which `../prompts.ts` follows. */
  prompts?: string;
  asks?: Ask[];
  /** It opens this, and ends without waiting for an answer. */
  opens?: string;
  /** It puts this on the screen, and asks nothing. */
  shows?: string;
  calls?: CallBack[];
  /** A configuration, in which VS Code replaces `${command:…}` and `${input:…}`. */
  substitutes?: Subject;
  changesFiles?: true;
  /** It starts a process, and does not wait for its end. The subject names the process. */
  starts?: Subject;
  /** The type of its result, where that has the scheme of the first argument. */
  gives?: 'TextDocument' | 'NotebookDocument' | 'TextEditor';
}

export const QUIET: Row = {};

/** The same row for each of several names, with white space between them. */
export const each = <Value>(names: string, row: Value, prefix = ''): Record<string, Value> =>
  Object.fromEntries(names.split(/\s+/).map((name) => [prefix + name, row]));

export const rowIn = <Value>(table: Record<string, Value>, name: string): Value | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

export const fileSystem = (methods: string, key: Subject = 0): CallBack => ({
  provider: 'FileSystemProvider',
  methods: methods.split(' '),
  key,
  passes: typeof key === 'number' ? [key] : [],
});

/** What opening a document by its URI runs. */
export const readsDocument = (key: number): CallBack[] => [
  fileSystem('stat readFile', key),
  { provider: 'TextDocumentContentProvider', methods: ['provideTextDocumentContent'], key, passes: [key] },
];

export const UNTRUSTED_LINK: Ask = {
  widget: 'modal message',
  if: 'the link leads to a domain that is not trusted',
  check: ['isUntrustedLink', 0],
};

export const FAILED_LAUNCH: Ask = { widget: 'modal message', if: 'the launch fails' };
