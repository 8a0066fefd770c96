import type { Page } from 'puppeteer';
import type { Agent } from './agent-link.ts';
import { clickElement, readPaths, readScreen, rewritePaths } from './in-page.ts';
import { WIDGETS, type Widget } from './widgets.ts';

/** A prompt in VS Code's window. */
export interface Shown {
  widget: Widget;
  /** Tells one showing from the next. VS Code reuses a picker's element, so its texts are part of this. */
  key: string;
  selector: string;
  texts: string[];
  choices: string[];
  isApproval: boolean;
}

/** Reads and works VS Code's window, as a person would. */
export class Screen {
  private announced: (string | null)[] = [];
  private readonly approvals = new Set<string>();

  constructor(
    private readonly page: Page,
    private readonly agent: Agent,
    private readonly redact: (text: string) => string,
  ) {}

  async look(): Promise<Shown[]> {
    const { shown, announced } = await this.page.evaluate(readScreen, WIDGETS);
    this.announced.push(...announced);
    return shown.map(({ widget: index, mark, texts, choices }) => {
      const widget = WIDGETS[index] as Widget;
      const key = JSON.stringify([widget.kind, mark, texts]);
      if (widget.kind === 'dialog' && choices.includes('Yes')) this.recogniseApproval(key, texts[0] ?? '');
      return { widget, key, selector: `[data-prompt="${mark}"]`, texts, choices, isApproval: this.approvals.has(key) };
    });
  }

  private recogniseApproval(key: string, shownTitle: string): void {
    if (this.approvals.has(key)) return;
    const squeeze = (text: string) => text.replace(/\s/g, '');
    const index = this.announced.findIndex((title) => title === null || squeeze(title) === squeeze(shownTitle));
    if (index === -1) return;
    this.announced.splice(index, 1);
    this.approvals.add(key);
  }

  /** Returns whether the prompt has such an item or button. */
  async choose({ widget, selector }: Shown, label: string): Promise<boolean> {
    return !!widget.choices && this.page.evaluate(clickElement, `${selector} ${widget.choices}`, label);
  }

  async type(text: string): Promise<void> {
    await this.agent('command', 'workbench.action.focusQuickOpen');
    await this.page.keyboard.press('Home', { commands: ['SelectAll'] });
    await this.page.keyboard.press('Backspace');
    await this.page.keyboard.sendCharacter(text);
    // The extension must hear of the text, and validate it, before it is accepted.
    await this.agent('status');
    await this.agent('command', 'workbench.action.acceptSelectedQuickOpenItem');
  }

  async dismiss({ widget: { close, dismiss }, selector }: Shown): Promise<void> {
    if (close && (await this.page.evaluate(clickElement, `${selector} ${close}`, ''))) return;
    if ('key' in dismiss) await this.page.keyboard.press(dismiss.key);
    else await this.agent('command', dismiss.command);
  }

  /** Dismisses prompts, and those that follow them, and then closes editors and terminals. */
  async clear(): Promise<void> {
    const dismissAll = async () => {
      for (let left = 20; left > 0; left--) {
        await this.agent('status');
        const [first] = await this.look();
        if (!first) return;
        await this.dismiss(first);
      }
    };
    await dismissAll();
    await this.agent('reset');
    await dismissAll();
    this.announced = [];
  }

  /** A PNG of the window. Its paths are rewritten while it is taken. */
  async screenshot(): Promise<Uint8Array> {
    const texts = await this.page.evaluate(readPaths);
    await this.page.evaluate(rewritePaths, texts.map(this.redact));
    const picture = await this.page.screenshot();
    await this.page.evaluate(rewritePaths, texts);
    return picture;
  }
}
