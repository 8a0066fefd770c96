import type { ts } from 'ts-morph';
import type { Location } from '../../model/location.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { Declarations, type Declared } from './declarations.ts';
import { type Pointer, parsePointer } from './syntax.ts';
import { anchorOf, findUses } from './uses.ts';

export interface Target {
  node: ts.Node;
  pointer: Pointer;
  extension: string;
  at: Location;
  /** The lines of `at.file` that the node covers. */
  lines: { first: number; last: number };
}

/** Either some targets, or the reason why there are none. */
export interface Resolution {
  targets: Target[];
  failure?: string;
}

const failed = (failure: string): Resolution => ({ targets: [], failure });

export class PointerResolver {
  private readonly declarations: Declarations;

  constructor(extensions: ExtensionSource[]) {
    this.declarations = new Declarations(extensions);
  }

  hasClass(name: string): boolean {
    return this.declarations.hasClass(name);
  }

  resolve(text: string): Resolution {
    const pointer = parsePointer(text);
    const { holder, file, points, subject, argument, which } = pointer;
    const candidates = this.declarations
      .functions(holder)
      .filter((declared) => !file || `/${pathOf(declared)}`.endsWith(`/${file}`));
    const [declared] = candidates;
    if (!declared) return failed(`there is no function ${holder}${file ? ` in ${file}` : ''}`);
    if (candidates.length > 1) return failed(ambiguity(holder, [...new Set(candidates.map(pathOf))]));
    if (points === 'function' || !subject) return { targets: [target(declared, declared.node, pointer)] };

    const own = findUses(declared.node, points, subject, argument);
    // A call that was moved into a helper is still the same call. An ordinal counts in the function alone.
    const helpers =
      own.length > 0 || points === 'read' || typeof which === 'number' ? [] : this.declarations.helpers(declared);
    const uses = [...own, ...helpers.flatMap(({ node }) => findUses(node, points, subject, argument))];
    const count = `${holder} has ${uses.length} ${points}${uses.length === 1 ? '' : 's'} of ${subject}${argument ? ` with ${argument}` : ''}`;
    if (uses.length > 1 && !which)
      return failed(
        `it is ambiguous, as ${count}: start it with every${points === 'call' ? ', or name an argument after with' : ''}`,
      );
    const chosen = typeof which === 'number' ? uses.slice(which - 1, which) : uses;
    return chosen.length > 0 ? { targets: chosen.map((use) => target(declared, use, pointer)) } : failed(count);
  }
}

const ambiguity = (holder: string, paths: string[]): string =>
  paths.length > 1
    ? `${holder} is ambiguous: add its file in brackets, one of ${paths.join(', ')}`
    : `${paths[0]} has several functions named ${holder}: point at a call of the one that you mean`;

function pathOf({ node, extension }: Declared): string {
  const { checkout, file } = extension.locate(node);
  return `${checkout}/${file}`;
}

function target({ extension }: Declared, node: ts.Node, pointer: Pointer): Target {
  const lineOf = (position: number): number => node.getSourceFile().getLineAndCharacterOfPosition(position).line + 1;
  return {
    node,
    pointer,
    extension: extension.info.id,
    at: extension.locate(anchorOf(node)),
    lines: { first: lineOf(node.getStart()), last: lineOf(node.end) },
  };
}
