import { isBuiltin } from 'node:module';
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { exportsOf, isCommonJs, namespaceBlocks, WHOLE_MODULE } from '../../index/exports.ts';
import { statementsRunOnLoad } from '../../index/on-load.ts';
import { type Binding, bindingsIn } from '../../index/scopes.ts';
import { isInModel } from '../../source/code/models.ts';
import { packageOf } from '../../source/code/package-names.ts';
import { BOXED, readField, record, writeField } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { DATA, idOf, LOST, only, UNDEFINED } from '../values/make.ts';
import type { Namespace, Value } from '../values/value.ts';
import { importOutside } from './packages.ts';
import { atPlace, staticBox, staticObject } from './statics.ts';
import { topLevelFunction } from './variables.ts';

const namespaceOf = cached(
  (node: ts.SourceFile | ts.ModuleDeclaration): Value =>
    only({ kind: 'namespace', key: `m${idOf(node)}`, blocks: ts.isSourceFile(node) ? [node] : namespaceBlocks(node) }),
);

export const moduleObject = (m: Machine, file: ts.SourceFile): Value => only(staticObject(m, file, 'exports'));

/** Runs the statements of a module that do something. Its declarations are worked out on first use. */
export function load(m: Machine, file: ts.SourceFile): void {
  if (m.world.loaded.has(file)) return;
  m.world.loaded.add(file);
  for (const statement of statementsRunOnLoad(m.world.sourceOf(file))(file)) {
    if (ts.isClassDeclaration(statement)) staticBox(m, statement);
    else if (ts.isVariableStatement(statement)) {
      for (const binding of statement.declarationList.declarations.flatMap(bindingsIn)) staticBox(m, binding);
    } else {
      atPlace(m, statement, { self: UNDEFINED }, () => {
        m.execute(statement);
        return UNDEFINED;
      });
    }
  }
}

export function moduleValue(m: Machine, file: ts.SourceFile): Value {
  load(m, file);
  if (isCommonJs(file)) return m.read(moduleObject(m, file), 'exports', file);
  const whole = exportsOf(file).named.get(WHOLE_MODULE);
  return whole?.kind === 'local' ? readModuleLevel(m, whole.binding) : namespaceOf(file);
}

/** Whether loading a module while the code runs can fail, as a package or a computed path need not be there. */
export const mayBeMissing = (m: Machine, specifier: string | undefined, from: ts.Node): boolean =>
  specifier === undefined ||
  !(
    m.host.owns(specifier) ||
    isBuiltin(specifier) ||
    m.world.sourceOf(from).resolveImport(specifier, from.getSourceFile())
  );

export function importModule(m: Machine, specifier: string, from: ts.Node): Value {
  const [source, importer] = [m.world.sourceOf(from), from.getSourceFile()];
  const file = source.resolveImport(specifier, importer);
  if (specifier.endsWith('.json'))
    return /(^|\/)package\.json$/.test(specifier) && specifier.startsWith('.')
      ? m.host.manifestValue(m, source, from)
      : DATA;
  if (file) return moduleValue(m, file);
  if (source.isOwnModule(specifier, importer)) return LOST;
  const model = source.models.of(specifier, importer);
  return model ? moduleValue(m, model) : (partOfModel(m, specifier, importer) ?? importOutside(specifier));
}

/** `lodash/once` is what the model of `lodash` exports as `once`, by that name and as its default. */
function partOfModel(m: Machine, specifier: string, importer: ts.SourceFile): Value | undefined {
  const [whole, name = ''] = [packageOf(specifier), /[^/]*?(?=(\.js)?$)/.exec(specifier)?.[0]];
  const model = whole === specifier ? undefined : m.world.sourceOf(importer).models.of(whole, importer);
  const part = model && exportsOf(model).named.has(name) ? m.read(moduleValue(m, model), name, importer) : undefined;
  return part && record(m, importer, { default: part, [name]: part });
}

function importName(m: Machine, specifier: string, name: string | undefined, from: ts.Node): Value {
  const module = importModule(m, specifier, from);
  const [atom] = module.atoms;
  // A model with no default export is its own, as a CommonJS package is.
  const hasDefault =
    atom?.kind === 'namespace' &&
    atom.blocks.some((block) => !isInModel(block) || exportsOf(block).named.has('default'));
  const isWhole = name === 'default' && !hasDefault && !(atom?.kind === 'object' && atom.fields.has(name));
  return name === undefined || isWhole ? module : m.read(module, name, from);
}

function findExport(
  m: Machine,
  block: ts.SourceFile | ts.ModuleBlock,
  name: string,
  seen: ts.Node[],
): Value | undefined {
  if (seen.includes(block)) return undefined;
  seen.push(block);
  const { named, stars } = exportsOf(block);
  const found = named.get(name);
  if (found)
    return found.kind === 'local'
      ? readModuleLevel(m, found.binding)
      : importName(m, found.specifier, found.name, block);
  let outside: Value | undefined;
  for (const specifier of stars) {
    const module = importModule(m, specifier, block);
    const [atom] = module.atoms;
    const inner = atom?.kind === 'namespace' && atom.blocks[0] && findExport(m, atom.blocks[0], name, seen);
    if (inner) return inner;
    if (atom?.kind !== 'namespace') outside ??= m.read(module, name, block);
  }
  return outside;
}

export function readExport(m: Machine, blocks: Namespace['blocks'], name: string): Value | undefined {
  for (const block of blocks) {
    const value = findExport(m, block, name, []);
    if (value) return value;
  }
  return undefined;
}

/** A namespace's `export let` can be assigned from outside it. */
export function writeExport(m: Machine, blocks: Namespace['blocks'], name: string, value: Value): void {
  for (const block of blocks) {
    const found = exportsOf(block).named.get(name);
    if (found?.kind === 'local' && ts.isVariableDeclaration(found.binding))
      writeField(m, staticBox(m, found.binding), BOXED, value, UNDEFINED);
  }
}

export function exportNames(m: Machine, blocks: Namespace['blocks'], seen: ts.Node[] = []): string[] {
  return blocks.flatMap((block) => {
    if (seen.includes(block)) return [];
    const { named, stars } = exportsOf(block);
    const inner = stars.flatMap((specifier) =>
      importModule(m, specifier, block).atoms.flatMap((atom) => (atom.kind === 'namespace' ? atom.blocks : [])),
    );
    return [...named.keys(), ...exportNames(m, inner, [...seen, block])];
  });
}

function readImport(m: Machine, binding: ts.ImportClause | ts.ImportSpecifier | ts.NamespaceImport): Value {
  const { moduleSpecifier } = ts.findAncestor(binding, ts.isImportDeclaration) as ts.ImportDeclaration;
  const name = ts.isImportSpecifier(binding)
    ? (binding.propertyName ?? binding.name).text
    : ts.isImportClause(binding)
      ? 'default'
      : undefined;
  return ts.isStringLiteral(moduleSpecifier) ? importName(m, moduleSpecifier.text, name, binding) : LOST;
}

function readAlias(m: Machine, reference: ts.ModuleReference): Value {
  if (ts.isQualifiedName(reference)) return m.read(readAlias(m, reference.left), reference.right.text, reference);
  if (ts.isIdentifier(reference)) return m.evaluate(reference);
  return ts.isStringLiteral(reference.expression) ? importModule(m, reference.expression.text, reference) : LOST;
}

const MAX_FORWARDING = 40;
let forwarding = 0;

/** The value of something that a module or a namespace declares. */
export function readModuleLevel(m: Machine, binding: Binding | ts.ExportAssignment): Value {
  if (ts.isFunctionDeclaration(binding)) return topLevelFunction(binding);
  if (ts.isModuleDeclaration(binding)) return namespaceOf(binding);
  const isImport = ts.isImportSpecifier(binding) || ts.isImportClause(binding) || ts.isNamespaceImport(binding);
  if (!isImport && !ts.isImportEqualsDeclaration(binding)) return readField(m, staticBox(m, binding), BOXED) ?? LOST;
  // Modules can hand a name round in a circle.
  if (forwarding > MAX_FORWARDING) return LOST;
  forwarding++;
  const value = isImport ? readImport(m, binding) : readAlias(m, binding.moduleReference);
  forwarding--;
  return value;
}
