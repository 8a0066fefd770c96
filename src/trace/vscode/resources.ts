// URIs, documents and editors are unknown values with a note of their type and scheme. The scheme decides whether
// VS Code asks where to save, whether it asks before it opens a link, and which provider serves a file.

import { ts } from 'ts-morph';
import { isCopyOfUri } from '../../index/uri-copies.ts';
import { arg, argumentNode, handlers } from '../builtins/table.ts';
import { anyNumberOf, collection } from '../machine/collections.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { mayThrow } from '../machine/paths.ts';
import { foreignError, note } from '../machine/steps.ts';
import { joinAll, makePromise, mapAtoms } from '../values/join.ts';
import { atomIsNullish, truthOf } from '../values/logic.ts';
import { constant, only, soleString, TRUTHY_DATA, unknown } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';
import { spell } from '../values/wording.ts';
import { option } from './options.ts';

export interface Resource {
  type: string;
  /** Undefined where it is not known. */
  scheme?: string;
  /** `loopback`: a link to this machine. `stored`: it lies in some folder, so it is not untitled. */
  trait?: 'loopback' | 'stored';
  /** What made it is only taken to be, or to work like, a class of VS Code's. */
  isAssumed?: boolean;
}

export const resource = ({ type, scheme = '', trait, isAssumed }: Resource): Value =>
  type === 'Uri' && !scheme && !trait
    ? TRUTHY_DATA
    : unknown({ truth: true, defined: true, ofHost: `${type} ${scheme} ${trait ?? ''} ${isAssumed ? 'assumed' : ''}` });

export function resourceIn(atom: Atom): Resource | undefined {
  if (atom.kind !== 'unknown' || !atom.ofHost) return undefined;
  const [type = '', scheme, trait, assumed] = atom.ofHost.split(' ');
  return { type, scheme: scheme || undefined, trait: (trait as Resource['trait']) || undefined, isAssumed: !!assumed };
}

/** Marks the URIs in a value, so that a route whose course depends on their scheme lists the assumption. */
export const asAssumed = (value: Value): Value =>
  mapAtoms(value, (atom) => {
    const uri = resourceIn(atom);
    return uri ? resource({ ...uri, isAssumed: true }) : only(atom);
  });

const AS_IN_VS_CODE = "a URI has the scheme that VS Code's own `Uri` and `ExtensionContext` would give it";

export function relyOn(m: Machine, known: Resource, node: ts.Node): Resource {
  if (known.isAssumed) note(m, node, 'assumes', AS_IN_VS_CODE);
  return known;
}

export const FILE_URI = resource({ type: 'Uri', scheme: 'file' });

/** The start of a URI, as RFC 3986 has it. An unknown part of a text begins with a brace, and so ends a match. */
const SCHEME = /^([a-z][a-z\d+.-]*):/i;
const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1)(\/|:(\d|\{)|$)/i;

/** What is known of a URI that is given as one, or as text. */
export function uriIn(atom: Atom): Resource {
  const text = spell(atom) ?? '';
  const isPath = atom.kind === 'constant' && !SCHEME.test(text);
  const scheme = isPath ? 'file' : SCHEME.exec(text)?.[1]?.toLowerCase();
  return resourceIn(atom) ?? { type: 'Uri', scheme, trait: LOOPBACK.test(text) ? 'loopback' : undefined };
}

function isDeclaredAsString(m: Machine, written: ts.Node | undefined): boolean {
  if (!written || m.run.phase !== 'call') return false;
  const type = m.world.sourceOf(written).checker().getTypeAtLocation(written);
  return (type.getNonNullableType().flags & ts.TypeFlags.StringLike) !== 0;
}

/** VS Code takes any object with the parts of a URI for one. Options for a new document have no scheme. */
const mayBeUri = ({ instanceOf, fields, rest, spread }: Obj): boolean =>
  fields.has('scheme') || (instanceOf ?? rest ?? spread) !== undefined;

/** The document that `openTextDocument` and its like open: by a URI, by a path, or as a new one. */
export function documentsOf(m: Machine, call: Call): Resource[] {
  const isNotebook = call.name === 'openNotebookDocument';
  const byText: Resource = { type: 'Uri', scheme: isNotebook ? 'untitled' : 'file' };
  return arg(call, 0).atoms.map((atom): Resource => {
    if (atom.kind === 'object' && mayBeUri(atom)) return { type: 'Uri' };
    if (atom.kind === 'object' || atomIsNullish(atom)) return { type: 'Uri', scheme: 'untitled' };
    if (spell(atom) !== undefined) return byText;
    return resourceIn(atom) ?? (isDeclaredAsString(m, argumentNode(call, 0)) ? byText : { type: 'Uri' });
  });
}

/** The properties that follow from the scheme. */
export function readResource(m: Machine, known: Resource, name: string, node: ts.Node): Value | undefined {
  const { type, ...rest } = known;
  if (name === 'scheme' || name === 'isUntitled') relyOn(m, known, node);
  if (type === 'TextEditor') return name === 'document' ? resource({ ...rest, type: 'TextDocument' }) : undefined;
  if (type === 'Uri' && name === 'fsPath' && rest.scheme === 'file' && !rest.isAssumed) return TRUTHY_DATA;
  if (type === 'Uri') return name === 'scheme' && rest.scheme ? constant(rest.scheme) : undefined;
  if (name === 'isUntitled' && rest.scheme) return constant(rest.scheme === 'untitled');
  return name === 'uri' ? resource({ ...rest, type: 'Uri' }) : undefined;
}

export function isInstanceOf(atom: Atom, path: string): boolean {
  const known = resourceIn(atom);
  return known?.type === 'Uri' && !known.isAssumed && path === 'vscode.Uri';
}

const eachUri = (value: Value, change: (uri: Resource) => Resource): Value =>
  joinAll(value.atoms.map((atom) => resource(change({ ...uriIn(atom), type: 'Uri' }))));

function withScheme(m: Machine, call: Call, base: Value): Value {
  const part = (name: string): Value => option(m, arg(call, 0), name, call.node);
  const keepsHost = part('authority').atoms.every(atomIsNullish);
  const kept = eachUri(base, (uri) => (keepsHost ? uri : { ...uri, trait: undefined }));
  return joinAll(
    part('scheme').atoms.map((atom) =>
      atomIsNullish(atom) ? kept : resource({ type: 'Uri', scheme: soleString(only(atom)) }),
    ),
  );
}

export const RESOURCE_FUNCTIONS = handlers(
  {
    'Uri.file': () => FILE_URI,
    'Uri.parse'(m, call) {
      if (truthOf(arg(call, 1)) !== false) mayThrowIfCaught(m);
      return eachUri(arg(call, 0), (uri) => uri);
    },
    'Uri.from': (m, call) => withScheme(m, call, resource({ type: 'Uri' })),
    'Uri.with': (m, call) => withScheme(m, call, call.self),
    'Uri.joinPath': (_, call) => eachUri(arg(call, 0), (uri) => (uri.scheme ? uri : { ...uri, trait: 'stored' })),
    'workspace.findFiles'(m, call) {
      noteHandedOver(m, call);
      return makePromise({ value: collection(m, call.node, anyNumberOf(FILE_URI)), pace: 'work' });
    },
  },
  'vscode.',
);

/** A copy of `Uri` is not followed as code, as calls that are joined would mix up the schemes of all its instances. */
export function callCopy(m: Machine, call: Call): Value | undefined {
  const { atoms } = call.self;
  const isCopy =
    atoms.length > 0 && atoms.every((atom) => atom.kind === 'object' && atom.definition && isCopyOfUri(atom.site));
  if (!isCopy) return undefined;
  const path = `vscode.Uri.${call.name}`;
  if (!RESOURCE_FUNCTIONS.has(path)) return undefined;
  if (call.name !== 'file') mayThrow(m, foreignError(m));
  return asAssumed(m.callApi(path, call));
}
