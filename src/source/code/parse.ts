import { ts } from 'ts-morph';
import { UnreadableFile } from '../checkout/file-tree.ts';
import { MAX_SYNTAX_DEPTH } from '../limits.ts';
import { toCompilerPath } from './compiler-paths.ts';

export interface ParsedModule {
  path: string;
  file: ts.SourceFile;
  /** The specifiers of the modules that it loads when it runs. */
  loads: string[];
  /** Those among them that it hides from its bundler, as in `eval('require')(…)`. */
  loadsUnbundled: string[];
  syntaxError: ts.DiagnosticWithLocation | undefined;
}

/** JSDoc is parsed only where it gives types, which is in JavaScript. */
export const PARSE_OPTIONS: ts.CreateSourceFileOptions = {
  languageVersion: ts.ScriptTarget.Latest,
  jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
};

/** One walk sets the parents, finds the imports and holds the limit on nesting. Throws `UnreadableFile`. */
export function parseModule(path: string, text: string): ParsedModule {
  const tooDeep = () => new UnreadableFile(`${path} is nested deeper than the limit of ${MAX_SYNTAX_DEPTH} levels`);
  const file = parse(path, text);
  if (!file) throw tooDeep();
  const loads: string[] = [];
  const loadsUnbundled: string[] = [];
  let parent: ts.Node = file;
  let depth = 0;
  const visit = (node: ts.Node): void => {
    (node as { parent: ts.Node }).parent = parent;
    if (node.kind <= ts.SyntaxKind.LastToken) return;
    if (++depth > MAX_SYNTAX_DEPTH) throw tooDeep();
    const specifier = specifierLoadedBy(node);
    if (specifier && ts.isStringLiteralLike(specifier)) {
      loads.push(specifier.text);
      if (ts.isCallExpression(node) && isUnbundledRequire(node.expression)) loadsUnbundled.push(specifier.text);
    }
    parent = node;
    ts.forEachChild(node, visit);
    parent = node.parent;
    depth--;
  };
  ts.forEachChild(file, visit);
  // The public way to these needs a whole program.
  const [syntaxError] = (file as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] }).parseDiagnostics;
  return { path, file, loads, loadsUnbundled, syntaxError };
}

function parse(path: string, text: string): ts.SourceFile | undefined {
  try {
    const hasJsDoc = /\.[cm]?jsx?$/.test(path); // our walk does not enter it
    return ts.createSourceFile(toCompilerPath(path), text, PARSE_OPTIONS, hasJsDoc);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    ts.createSourceFile('reset.ts', '', PARSE_OPTIONS); // the parser keeps state until it finishes a file
    return undefined;
  }
}

function specifierLoadedBy(node: ts.Node): ts.Expression | undefined {
  if (ts.isCallExpression(node)) {
    const callee = node.expression;
    const loads =
      callee.kind === ts.SyntaxKind.ImportKeyword || isNamed(callee, 'require') || isUnbundledRequire(callee);
    return loads ? node.arguments[0] : undefined;
  }
  if (ts.isImportDeclaration(node)) return importsOnlyTypes(node.importClause) ? undefined : node.moduleSpecifier;
  if (ts.isExportDeclaration(node)) return node.isTypeOnly ? undefined : node.moduleSpecifier;
  if (ts.isImportEqualsDeclaration(node) && !node.isTypeOnly && ts.isExternalModuleReference(node.moduleReference)) {
    return node.moduleReference.expression;
  }
  return undefined;
}

const importsOnlyTypes = (clause: ts.ImportClause | undefined) => clause?.phaseModifier === ts.SyntaxKind.TypeKeyword;

const isNamed = (node: ts.Node, name: string) => ts.isIdentifier(node) && node.escapedText === name;

function isUnbundledRequire(callee: ts.Expression): boolean {
  if (!ts.isCallExpression(callee)) return ts.isIdentifier(callee) && callee.text === '__non_webpack_require__';
  const [code] = callee.arguments;
  return isNamed(callee.expression, 'eval') && !!code && ts.isStringLiteralLike(code) && code.text === 'require';
}
