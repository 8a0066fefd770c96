// Each element of a prompt is prepared and rendered once, with any props. Markup is traced as a list of what it holds.
import { codeIn, data, instanceOf, isClass, isKnown, perhaps, presume, serve, work } from 'toolflow/model';

interface Element {
  prepare?(...given: unknown[]): unknown;
  render(...given: unknown[]): unknown;
}
type ElementClass = new (...args: never[]) => Element;
type Part = ElementClass | ((sizing: unknown) => unknown);

interface Tokenizer {
  tokenLength?(text: unknown): unknown;
}

// Markup is compiled to calls of this, which the package makes global. Code without markup calls it itself.
(globalThis as { vscpp?: unknown }).vscpp = (...given: unknown[]): Part[] => codeIn(given);

export class PromptElement {
  constructor(readonly props: unknown) {}
}

async function drawParts(parts: Part[]): Promise<void> {
  for (const part of parts) {
    if (isClass(part)) await serve(() => draw(part));
    else if (isKnown(part) && typeof part === 'function')
      await presume('an element calls what it was given', () => serve(part));
  }
}

async function draw(type: ElementClass): Promise<void> {
  const element = instanceOf(type);
  const state = await element.prepare?.(data(), data(), data());
  await drawParts(codeIn(await element.render(state, data(), data(), data())));
}

/** An element does not see its props, so what is in them counts here, as it does in markup. */
async function drawRoot(type: ElementClass, props: unknown): Promise<void> {
  // One that is not known is followed by its type.
  await (isClass(type) ? serve(() => draw(type)) : draw(type));
  await drawParts(codeIn(props));
}

export class PromptRenderer {
  readonly #root: ElementClass;
  readonly #props: unknown;
  readonly #tokenizer: Tokenizer | undefined;

  constructor(_endpoint: unknown, root: ElementClass, props: unknown, tokenizer?: Tokenizer) {
    this.#root = root;
    this.#props = props;
    this.#tokenizer = tokenizer;
  }

  async #draw(): Promise<unknown> {
    await drawRoot(this.#root, this.#props);
    await perhaps('the prompt has text to count', () => this.#tokenizer?.tokenLength?.(data()));
    return work();
  }

  render(): Promise<unknown> {
    return this.#draw();
  }

  renderRaw(): Promise<unknown> {
    return this.#draw();
  }

  renderElementJSON(): Promise<unknown> {
    return this.#draw();
  }

  getUsedContext = (): unknown => data();
  getIgnoredFiles = (): unknown => data();
}

export async function renderElementJSON(root: ElementClass, props: unknown): Promise<unknown> {
  await drawRoot(root, props);
  return work();
}

export const renderPrompt = renderElementJSON;
