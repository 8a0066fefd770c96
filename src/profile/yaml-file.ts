import { readFileSync } from 'node:fs';
import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import { InputError } from '../model/input-error.ts';

export type Path = readonly PropertyKey[];

export interface Mistake {
  path: Path;
  message: string;
}

/** A YAML file that can say where each of its values stands. */
export class YamlFile {
  readonly data: unknown;
  private readonly lines = new LineCounter();
  private readonly document: Document;

  /** `name` stands for the file in a map, which holds no local path. */
  constructor(
    readonly path: string,
    readonly name = path,
  ) {
    // YAML counts a lone CR as a line break, and the parser does not.
    const text = new TextDecoder().decode(readFileSync(path)).replace(/\r(?!\n)/g, '\n');
    this.document = parseDocument(text, { lineCounter: this.lines, prettyErrors: false, merge: true });
    const [error] = this.document.errors;
    if (error) throw new InputError(`${path}:${this.position(error.pos[0])}: ${error.message}. Correct the YAML.`);
    visit(this.document, { Alias: (_key, alias, ancestors) => this.checkAlias(alias, ancestors) });
    try {
      this.data = this.document.toJS();
    } catch (cause) {
      throw new InputError(`${path}:1:1: ${(cause as Error).message}. Correct the YAML.`);
    }
  }

  has(path: Path): boolean {
    return this.document.hasIn(path);
  }

  /** `line:column` of the key or the item at a path, or of the nearest one above it. */
  locate(path: Path): string {
    let node: unknown = this.document.contents;
    let offset = 0;
    for (const key of path) {
      if (isAlias(node)) node = node.resolve(this.document);
      const pair = isMap(node) && node.items.find((item) => String(item.key) === String(key));
      const start = pair ? pair.key : isSeq(node) && node.items[Number(key)];
      if (!isNode(start) || !start.range) break;
      offset = start.range[0];
      node = pair ? pair.value : start;
    }
    return this.position(offset);
  }

  /** `line:column` of the first key or value that is this text. */
  find(text: string): string | undefined {
    let found: string | undefined;
    visit(this.document, (_key, node) => {
      if (!isScalar(node) || node.value !== text || !node.range) return undefined;
      found = this.position(node.range[0]);
      return visit.BREAK;
    });
    return found;
  }

  private checkAlias(alias: Alias, ancestors: readonly unknown[]): void {
    const anchor = alias.resolve(this.document);
    if (anchor && !ancestors.includes(anchor)) return;
    const fault = anchor ? 'stands inside its own anchor' : 'has no anchor before it in this file';
    throw new InputError(`${this.path}:${this.position(alias.range?.[0] ?? 0)}: The alias *${alias.source} ${fault}.`);
  }

  private position(offset: number): string {
    const { line, col } = this.lines.linePos(offset);
    return `${line}:${col}`;
  }
}
