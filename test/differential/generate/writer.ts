/** Collects what the idioms of one program need beside their own expression. */
export class Writer {
  readonly declarations: string[] = [];
  readonly activation: string[] = [];
  /** The code of each tool, by its name. */
  readonly tools = new Map<string, string>();
  /** The path depends on an input, a setting, an answer, on timing, or on state that outlives a call. */
  varies = false;
  private count = 0;

  /** Each generated name ends in one of these numbers. */
  next() {
    return ++this.count;
  }

  /** Adds top-level code, and returns the expression that uses it. */
  declare(declaration: string, use: string) {
    this.declarations.push(declaration);
    return use;
  }

  /** Adds code to `activate`, and returns the expression that relies on it. */
  onActivate(statement: string, use: string) {
    this.activation.push(statement);
    return use;
  }

  varying(expression: string) {
    this.varies = true;
    return expression;
  }
}

/** Every generated function is a `Task`. */
export const SIGNATURE = '(job: Job, flag: boolean): Promise<boolean>';
