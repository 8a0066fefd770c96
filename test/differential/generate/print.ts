import { type SampleExtension, TOOL } from '../../support/sample.ts';
import { CALLS, SELECTIONS } from './dispatch.ts';
import { HELPERS, helpersOf, IGNORE_ERRORS, OTHER_EXTENSION } from './helpers.ts';
import { AWAITED, DROPPED } from './joins.ts';
import { LOOPS, nodesOf, type Program, type Step, type Value, type Work } from './program.ts';
import { PROMPTS } from './prompts.ts';
import { CARRIERS, FIXED, VARYING, WRITES } from './values.ts';
import { SIGNATURE, Writer } from './writer.ts';

export interface Style {
  /** Each prompt, test and statement that can be moved gets a function of its own. */
  extract?: boolean;
  /** What ends a function is written with `.then` and `.catch` in place of `await` and `try`. */
  chain?: boolean;
  /** The tools are contributed and registered in the opposite order. */
  reverse?: boolean;
}

export const TWIN = 'twin';
export const NEIGHBOUR = 'neighbour';

/** A tool that is run and judged. */
export interface Subject {
  tool: string;
  /** Every run takes the same path through it. */
  constant: boolean;
  /** An earlier tool that runs in just the same way. */
  runsAs?: string;
}

const canThrow = (part: unknown) => nodesOf(part).some((node) => node.kind === 'leave' && node.idiom === 'throw');
const canReturn = (part: unknown) => nodesOf(part).some((node) => node.kind === 'leave' && node.idiom !== 'throw');

class Printer {
  readonly w = new Writer();
  private prompts = 0;

  constructor(private readonly style: Style) {}

  /** Declares the function that a tool calls. */
  entry(name: string, steps: Step[]) {
    this.w.varies = false;
    const body = this.body(steps);
    this.w.declarations.push(`async function ${name}${SIGNATURE} ${body}`);
    return { constant: !this.w.varies && !catchesCancellation(steps), readsFlag: /(?<!\.)\bflag\b/.test(body) };
  }

  /** A function's body. */
  private body(steps: Step[]) {
    return `{\n${this.tail(steps)}\n}`;
  }

  private tail(steps: Step[]): string {
    const [first, ...rest] = steps;
    if (!first) return 'return true;';
    if (this.style.chain && first.kind === 'await') {
      return `return Promise.resolve(${this.awaited(first)}).then(async () => ${this.body(rest)});`;
    }
    if (this.style.chain && first.kind === 'test-result' && rest.length === 0) {
      const [promise, arms] = [this.awaited(first), `${this.body(first.body)} else ${this.body(first.otherwise)}`];
      return `return Promise.resolve(${promise}).then(async (result) => {\nif (result) ${arms}\n});`;
    }
    if (this.style.chain && first.kind === 'try' && first.idiom === 'catch' && rest.length === 0) {
      return `return (async () => ${this.body(first.body)})().catch(async () => ${this.body(first.otherwise)});`;
    }
    return `${this.step(first)}\n${this.tail(rest)}`;
  }

  private block(steps: Step[]) {
    return `{\n${steps.map((step) => `${this.step(step)}\n`).join('')}}`;
  }

  private step(step: Step) {
    const statement = this.statement(step);
    return canReturn(step) || !this.style.extract ? statement : `await ${this.helper(statement, 'async ')};`;
  }

  private statement(step: Step): string {
    switch (step.kind) {
      case 'await':
        return `await ${this.awaited(step)};`;
      case 'drop':
        return DROPPED[step.idiom](this.work(step.work));
      case 'test-result':
        return `if (await ${this.awaited(step)}) ${this.arms(step)}`;
      case 'if':
        return `if (${this.extracted(this.value(step.value))}) ${this.arms(step)}`;
      case 'try':
        return `try ${this.block(step.body)} ${step.idiom} ${this.block(step.otherwise)}`;
      case 'loop':
        this.w.varies ||= step.idiom === 'overInput';
        return LOOPS[step.idiom](this.block(step.body));
      case 'leave':
        return `if (${this.value(step.value)}) ${step.idiom === 'throw' ? "throw new Error('failed')" : `return ${step.idiom}`};`;
      case 'write':
        return WRITES[step.idiom];
    }
  }

  private arms({ body, otherwise }: { body: Step[]; otherwise: Step[] }) {
    return this.block(body) + (otherwise.length > 0 ? ` else ${this.block(otherwise)}` : '');
  }

  private awaited({ kind, idiom, work }: { kind: string; idiom: string; work: Work }) {
    const { write, contested, loose = false } = AWAITED[idiom];
    this.w.varies ||= loose;
    const isTested = kind === 'test-result';
    this.w.varies ||= isTested && (work.kind === 'prompt' || work.kind === 'combine');
    this.w.varies ||= !!contested && (isTested || canThrow(work));
    return write(this.work(work));
  }

  private work(work: Work): string {
    if (work.kind === 'prompt') return this.extracted(PROMPTS[work.idiom](`'prompt ${++this.prompts}'`, this.w));
    if (work.kind === 'combine') {
      // Whether a failure comes before or after the other's end is a matter of timing.
      this.w.varies ||= work.idiom !== 'allSettled' && canThrow(work);
      // So is how long another extension takes to start.
      this.w.varies ||= !work.idiom.startsWith('all') && nodesOf(work).some(({ idiom }) => idiom === 'otherExtension');
      return `Promise.${work.idiom}([\n${this.work(work.work)},\n${this.work(work.other)},\n])`;
    }
    const site = { w: this.w, n: this.w.next(), argument: this.value(work.value), body: this.body(work.body) };
    return work.kind === 'call' ? CALLS[work.idiom](site) : SELECTIONS[work.idiom](site, this.body(work.otherwise));
  }

  private value(value: Value): string {
    switch (value.kind) {
      case 'fixed':
        return FIXED[value.idiom];
      case 'varying':
        return this.w.varying(`(${VARYING[value.idiom]})`);
      case 'carried':
        return CARRIERS[value.idiom](this.value(value.value), this.w.next(), this.w);
      case 'not':
        return `(!${this.value(value.value)})`;
      case 'logic':
        return `(${this.value(value.value)} ${value.idiom} ${this.value(value.other)})`;
    }
  }

  private extracted(expression: string) {
    return this.style.extract ? this.helper(`return ${expression};`) : expression;
  }

  private helper(statement: string, modifier = '') {
    const name = `extracted${this.w.next()}`;
    return this.w.declare(
      `${modifier}function ${name}(job: Job, flag: boolean) {\n${statement}\n}`,
      `${name}(job, flag)`,
    );
  }
}

/** Where a failure can be caught, it matters whether the call is cancelled, which no constant says. */
function catchesCancellation(program: Step[]) {
  const nodes = nodesOf(program);
  const joins = nodes.flatMap((node) =>
    node.kind === 'await' || node.kind === 'test-result' ? AWAITED[node.idiom] : [],
  );
  const catches = joins.some((join) => join.catches) || nodes.some(({ kind }) => kind === 'try' || kind === 'combine');
  return catches && joins.some((join) => join.cancellable);
}

const toolCalling = (entry: string, flag: boolean) => `{
  async invoke(options: vscode.LanguageModelToolInvocationOptions<Input>, token: vscode.CancellationToken) {
    await ${entry}({ input: options.input, token }, ${flag});
    return new vscode.LanguageModelToolResult([]);
  },
}`;

/** The program as one extension, or two. */
export function print(program: Program, style: Style = {}): { extensions: SampleExtension[]; subjects: Subject[] } {
  const printer = new Printer(style);
  const main = printer.entry('main', program.main);
  const neighbour = printer.entry('beside', program.neighbour);
  // The sample tool is in the middle, so in either order it meets what another tool left behind in the tracer.
  const tools = [
    [TWIN, toolCalling('main', false)],
    [TOOL, toolCalling('main', true)],
    ...printer.w.tools,
    [NEIGHBOUR, toolCalling('beside', true)],
  ];
  if (style.reverse) tools.reverse();
  const code = [
    ...printer.w.declarations,
    'export function activate() {',
    ...printer.w.activation,
    ...tools.map(([name, tool]) => `vscode.lm.registerTool('${name}', ${tool});`),
    '}',
  ].join('\n');
  const used = helpersOf(code);
  const where = (pattern: RegExp, text: string) => (pattern.test(code) ? [text] : []);
  const module = (...lines: string[]) => ["import * as vscode from 'vscode';", ...lines, ''].join('\n');
  const files = {
    'src/extension.ts': module(
      ...where(/Readable/, "import { Readable } from 'node:stream';"),
      ...where(/promisify/, "import { promisify } from 'node:util';"),
      `import { ${used.join(', ')} } from './helpers';`,
      ...where(/ignoreErrors/, IGNORE_ERRORS),
      ...where(/[^.]\bchanged\b/, 'let changed = false;'),
      code,
    ),
    'src/helpers.ts': module(...used.map((name) => `export ${HELPERS[name]}`)),
  };
  const extensions: SampleExtension[] = [{ name: 'sample', tools: tools.map(([name]) => name), files }];
  if (/otherApi|other\.choose/.test(code)) {
    extensions[0].manifest = { extensionDependencies: ['acme.other'] };
    extensions.push({ name: 'other', files: { 'src/extension.ts': OTHER_EXTENSION } });
  }
  const subjects = [
    { tool: TOOL, constant: main.constant },
    { tool: TWIN, constant: main.constant, runsAs: main.readsFlag ? undefined : TOOL },
    { tool: NEIGHBOUR, constant: neighbour.constant },
  ];
  return { extensions, subjects };
}
