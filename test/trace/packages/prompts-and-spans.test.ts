import { afterEach } from 'vitest';
import { modelled } from '../support/real-packages.ts';

// The real package makes these global, and the tracer would then take them for the language's own.
afterEach(() => {
  for (const name of ['vscpp', 'vscppf']) Reflect.deleteProperty(globalThis, name);
});

const markup = (elements: string) => ({
  'src/markup.tsx': `import { window } from 'vscode';
    import { Chunk, Expandable, PromptElement } from '@vscode/prompt-tsx';
    ${elements}`,
});

const RENDER = 'await renderElementJSON(Report, { strict: options.input.flag }, undefined);';
const IMPORTS = `import { PromptRenderer, renderElementJSON } from '@vscode/prompt-tsx';
  import { Report } from './markup';`;

modelled('@vscode/prompt-tsx', IMPORTS, {
  'waits for what an element prepares': {
    verdict: 'waits',
    files: markup(`export class Report extends PromptElement<any> {
      async prepare() { await window.showInputBox(); } //> blocks
      render() { return <>Done.</>; }
    }`),
    invoke: RENDER,
  },
  'waits for an element that is nested in the markup of another': {
    verdict: 'can-wait',
    files: markup(`class Consent extends PromptElement<any> {
        async render() { return <>{await window.showInputBox()}</>; } //> blocks
      }
      class Section extends PromptElement<any> { render() { return <Chunk>{[1].map(() => <Consent />)}</Chunk>; } }
      export class Report extends PromptElement<any> { render() { return <>{this.props.strict ? <Section /> : ''}</>; } }`),
    invoke: RENDER,
  },
  'waits for a function in an attribute': {
    verdict: 'can-wait',
    really: 'waits',
    files: markup(`export class Report extends PromptElement<any> {
      render() { return <Expandable value={async () => (await window.showInputBox()) ?? ''} />; } //> blocks
    }`),
    invoke: RENDER,
  },
  'waits for an element in the props of the root': {
    verdict: 'can-wait',
    really: 'waits',
    files: markup(`export class Consent extends PromptElement<any> {
        async render() { await window.showInputBox(); return <></>; } //> blocks
      }
      export class Report extends PromptElement<any> { render() { const { Step } = this.props.parts; return <Step />; } }`),
    top: `import { Consent } from './markup';`,
    invoke: 'await renderElementJSON(Report, { parts: { Step: Consent } }, undefined);',
  },
  'leaves out an element that nothing renders, and ends at one that renders itself': {
    verdict: 'never-waits',
    files:
      markup(`export class Other extends PromptElement<any> { async render() { await window.showInputBox(); return <></>; } }
      export class Report extends PromptElement<any> { render() { return <>{this.props.strict ? <Report /> : 'Done.'}</>; } }`),
    invoke: RENDER,
  },
  'waits for an element that is made without markup': {
    verdict: 'can-wait',
    really: 'waits',
    files:
      markup(`class Consent extends PromptElement<any> { async render() { await window.showInputBox(); } } //> blocks
      export class Report extends PromptElement<any> { render() { return vscpp(vscppf, null, 'Ask:', [vscpp(Consent, {})]); } }`),
    invoke: RENDER,
  },
  'and for one that is written out as a record': {
    verdict: 'can-wait',
    really: 'waits',
    files:
      markup(`class Consent extends PromptElement<any> { async render() { await window.showInputBox(); } } //> blocks
      export class Report extends PromptElement<any> { render() { return { ctor: Consent, props: {}, children: [] }; } }`),
    invoke: RENDER,
  },
  'but not for one that is made so and dropped': {
    verdict: 'never-waits',
    files: markup(`class Consent extends PromptElement<any> { async render() { await window.showInputBox(); } }
      export class Report extends PromptElement<any> { render() { vscpp(Consent, {}); return vscpp(Chunk, {}, 'Done.'); } }`),
    invoke: RENDER,
  },
  "follows a renderer of the extension's own": {
    verdict: 'waits',
    files: markup(`export class Report extends PromptElement<any> {
      async render() { await window.showInputBox(); return <></>; } //> blocks
    }`),
    top: `class Renderer extends PromptRenderer<any, any> {
      constructor() { super({ modelMaxPromptTokens: 99 }, Report, {}, { tokenLength: () => 1 } as any); }
    }`,
    invoke: 'await new Renderer().renderElementJSON();',
  },
});

modelled('@opentelemetry/api', `import { context as spans, trace } from '@opentelemetry/api';`, {
  'a span waits for its function': {
    verdict: 'waits',
    invoke: `await trace.getTracer('a').startActiveSpan('ask', {}, () => window.showInputBox()); //> blocks`,
  },
  'so does a context': {
    verdict: 'waits',
    invoke: `await spans.with(spans.active(), () => window.showInputBox()); //> blocks`,
  },
  "a span does not wait for another's function": {
    verdict: 'never-waits',
    top: `const tracer = trace.getTracer('a');`,
    activate: `commands.registerCommand('sample.ask', () => tracer.startActiveSpan('ask', () => window.showInputBox()));`,
    invoke: `await tracer.startActiveSpan('work', async (span) => span.end());`,
  },
});
