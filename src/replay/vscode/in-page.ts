// These functions are sent to the browser as text, so each uses nothing outside itself.
import type { Widget } from './widgets.ts';

interface PageElement {
  textContent: string | null;
  placeholder?: string;
  dataset: { prompt?: string };
  click(): void;
  checkVisibility(): boolean;
  querySelectorAll(selector: string): Iterable<PageElement>;
}

/** A property that holds a text. */
type Slot = [holder: object, key: string];

declare const document: PageElement & {
  createTreeWalker(root: PageElement, show: number): { nextNode(): { parentElement: PageElement | null } | null };
};
declare const window: { approvalTitles: (string | null)[]; promptCount?: number; pathSlots: Slot[] };

/**
 * An approval looks like any dialog with a Yes button. It is known by the `confirmationMessages` that reach the window
 * from the extension host just before. A title in Markdown is noted as null, since it is shown in other words.
 */
export function noteApprovals(): void {
  window.approvalTitles = [];
  JSON.parse = new Proxy(JSON.parse, {
    apply(parse, self, args) {
      const value = Reflect.apply(parse, self, args);
      const title = value?.confirmationMessages?.title;
      if (title) window.approvalTitles.push(typeof title === 'string' ? title : null);
      return value;
    },
  });
}

/** The prompts on the screen, and the approvals announced since the last look. An element keeps its `mark`. */
export function readScreen(widgets: Widget[]) {
  const shown = widgets.flatMap(({ root, texts, choices }, widget) =>
    [...document.querySelectorAll(root)]
      .filter((element) => element.checkVisibility())
      .map((element) => {
        window.promptCount = (window.promptCount ?? 0) + 1;
        element.dataset.prompt ??= String(window.promptCount);
        const [words = [], labels = []] = [texts, choices ? [choices] : []].map((selectors) =>
          selectors
            .flatMap((selector) => [...element.querySelectorAll(selector)])
            .filter((part) => part.checkVisibility() || widgets[widget]?.kind === 'notification')
            .map((part) => (part.placeholder ?? part.textContent ?? '').replace(/\s+/g, ' ').trim())
            .filter(Boolean),
        );
        return { widget, mark: element.dataset.prompt, texts: words, choices: labels };
      }),
  );
  return { shown, announced: window.approvalTitles.splice(0) };
}

/** Clicks without moving the focus, which would close a picker. Returns whether there was such an element. */
export function clickElement(selector: string, label: string): boolean {
  const labelled = [...document.querySelectorAll(selector)].map((element) => ({
    element,
    text: (element.textContent ?? '').replace(/\s+/g, ' ').trim(),
  }));
  const found = labelled.find(({ text }) => text === label) ?? labelled.find(({ text }) => text.includes(label));
  found?.element.click();
  return found !== undefined;
}

/** The texts on the page that may hold a path. `rewritePaths` takes as many back. */
export function readPaths(): string[] {
  const showText = 4;
  const walker = document.createTreeWalker(document, showText);
  const slots: Slot[] = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.checkVisibility()) slots.push([node, 'nodeValue']);
  }
  for (const input of document.querySelectorAll('input')) slots.push([input, 'value'], [input, 'placeholder']);
  window.pathSlots = slots.filter(([holder, key]) => Reflect.get(holder, key).includes('/'));
  return window.pathSlots.map(([holder, key]) => Reflect.get(holder, key));
}

export function rewritePaths(texts: string[]): void {
  for (const [index, [holder, key]] of window.pathSlots.entries()) Reflect.set(holder, key, texts[index]);
}
