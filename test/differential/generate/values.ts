import type { Writer } from './writer.ts';

/** Booleans that are the same in every run, given the task's argument. */
export const FIXED = { true: 'true', false: 'false', argument: 'flag' };

/** Booleans that differ between runs. */
export const VARYING = {
  input: 'job.input.flag === true',
  absentInput: 'job.input.flag === undefined',
  inputName: "job.input.name === 'a'",
  inputLength: '(job.input.items?.length ?? 0) > 0',
  setting: "vscode.workspace.getConfiguration('sample').get<boolean>('ask') === true",
  moduleVariable: 'changed',
  moduleField: 'memory.changed',
  moduleList: 'log.length > 0',
};

/** Statements that change what the last three of `VARYING` read. */
export const WRITES = {
  setVariable: 'changed = true;',
  clearVariable: 'changed = false;',
  setField: 'memory.changed = true;',
  setThroughAlias: 'markChanged(memory);',
  assignField: 'Object.assign(memory, { changed: true });',
  setByKey: "putInto(memory, 'changed');",
  pushThroughResult: "entriesOf().push('entry');",
  push: "log.push('entry');",
};

/** Ways to carry a boolean through the language and get it back unchanged. */
export const CARRIERS: Record<string, (value: string, n: number, w: Writer) => string> = {
  spreadOver: (value) => `({ ...{ ask: true, other: 1 }, ask: ${value} }).ask`,
  spreadKept: (value) => `({ ...{ ask: false }, ...{ ask: ${value} }, other: 1 }).ask`,
  assign: (value) => `Object.assign({}, { ask: true }, { ask: ${value} }).ask`,
  defaultParameter: (value, n, w) =>
    w.declare(`function read${n}(ask = true) { return ask; }`, `read${n}(${value} ? undefined : false)`),
  destructuredDefault: (value, n, w) =>
    w.declare(
      `function read${n}({ ask = false }: { ask?: boolean } = {}) { return ask; }`,
      `(${value} ? read${n}({ ask: true }) : read${n}())`,
    ),
  nullish: (value, n, w) =>
    w.declare(
      `function read${n}(given?: { ask?: boolean }) { return given?.ask ?? true; }`,
      `read${n}(${value} ? undefined : { ask: false })`,
    ),
  captured: (value, n, w) =>
    w.declare(`function keep${n}(given: boolean) { let kept = given; return () => kept; }`, `keep${n}(${value})()`),
  reassigned: (value, n, w) =>
    w.declare(
      `function read${n}(given: boolean) { let ask = false; if (given) { ask = true; } return ask; }`,
      `read${n}(${value})`,
    ),
  field: (value, n, w) =>
    w.declare(
      `class Box${n} { constructor(private readonly held: boolean) {} get ask() { return this.held; } }`,
      `new Box${n}(${value}).ask`,
    ),
  restProperties: (value, n, w) =>
    w.declare(
      `function read${n}({ other, ...rest }: { other: number; ask: boolean }) { return rest.ask; }`,
      `read${n}({ other: 1, ask: ${value} })`,
    ),
  tuple: (value, n, w) =>
    w.declare(
      `function read${n}(...pair: boolean[]) { const [, second] = pair; return second; }`,
      `read${n}(true, ${value})`,
    ),
  enumSwitch: (value, n, w) =>
    w.declare(
      `enum Mode${n} { Quiet, Ask }
      function read${n}(mode: Mode${n}) { switch (mode) { case Mode${n}.Ask: return true; default: return false; } }`,
      `read${n}(${value} ? Mode${n}.Ask : Mode${n}.Quiet)`,
    ),
  length: (value) => `((${value} ? ['a', 'b'] : ['a']).length > 1)`,
  typeOf: (value) => `(typeof (${value} ? 'text' : 1) === 'string')`,
  instanceOf: (value, n, w) =>
    w.declare(`class Special${n} {}`, `((${value} ? new Special${n}() : {}) instanceof Special${n})`),
  hasProperty: (value) => `('ask' in (${value} ? { ask: 1 } : { other: 1 }))`,
  includes: (value) => `['ask', 'confirm'].includes(${value} ? 'ask' : 'quiet')`,
  mapEntry: (value) => `(new Map([['ask', ${value}], ['other', true]]).get('ask') === true)`,
};
