import { setTimeout as sleep } from 'node:timers/promises';
import { type Answer, cueOf, type Ending, type Observation, type SeenPrompt } from '../../model/observation.ts';
import type { Agent } from './agent-link.ts';
import type { Screen, Shown } from './screen.ts';
import { WIDGETS } from './widgets.ts';

export interface CallOptions {
  /** Milliseconds after which a call that nothing holds is given up. */
  timeLimit?: number;
  /** Milliseconds for which a call must stand still before a prompt is closed. */
  quiet?: number;
  /** Each is used once, on the first prompt that it fits. */
  answers?: Answer[];
  /** Whether to take a picture of the first prompt that holds the call, or of the window at the time limit. */
  screenshot?: boolean;
}

export interface Seen extends Observation {
  screenshot?: Uint8Array;
}

export const TIME_LIMIT = 60_000;

/** A busy machine makes round trips slow, so that stillness is counted in these as well as in time. */
const QUIET_LOOKS = 10;
/** An extension that polls is never still. After this long with nothing new on the screen, its work is disregarded. */
const BUSY_LIMIT = 20_000;
/** A tool may ask again for as long as it is dismissed. */
const MOST_HOLDS = 12;
const MOST_SHOWN = 100;

const TIMEOUT: Ending = { kind: 'timeout', text: '' };

/** A stretch that lasts for both a number of looks and a time. */
class Stretch {
  private readonly end: number;

  constructor(
    private looks: number,
    duration: number,
  ) {
    this.end = Date.now() + duration;
  }

  goesOn(): boolean {
    return this.looks-- > 0 || Date.now() < this.end;
  }
}

/**
 * Follows a call that has been started. A prompt is closed only once the call stands still, so a call that then moves
 * on was held by it, and one that ends with the prompt open was not.
 */
export class CallWatch {
  private readonly approvals: Observation['approvals'] = [];
  private readonly prompts: SeenPrompt[] = [];
  /** Prompts that were seen and not yet closed. A toast hides after a while, and still holds its caller. */
  private readonly open = new Map<string, { shown: Shown; record: SeenPrompt }>();
  private readonly handled = new Set<string>();
  private readonly answers: Answer[];
  private readonly quiet: number;
  private readonly timeLimit: number;
  private deadline: number;
  private status: { ending?: Ending; isBusy: boolean; started: number } = { isBusy: false, started: 0 };
  private screenshot?: Uint8Array;

  constructor(
    private readonly agent: Agent,
    private readonly screen: Screen,
    private readonly options: CallOptions,
  ) {
    this.answers = [...(options.answers ?? [])];
    this.quiet = options.quiet ?? 1000;
    this.timeLimit = options.timeLimit ?? TIME_LIMIT;
    this.deadline = Date.now() + this.timeLimit;
  }

  async untilEnd(): Promise<Seen> {
    while (!this.isOver) {
      await this.untilStill();
      if (this.isOver) break;
      if (this.open.size > 0) await this.closeNext();
      else if (Date.now() > this.deadline) break;
    }
    if (!this.status.ending) this.screenshot ??= await this.picture();
    const { approvals, prompts, screenshot } = this;
    const held = prompts.some((prompt) => prompt.held);
    return { held, approvals, prompts, ending: this.status.ending ?? TIMEOUT, ...(screenshot && { screenshot }) };
  }

  private get isOver(): boolean {
    const holds = this.prompts.filter(({ held }) => held).length;
    return this.status.ending !== undefined || holds >= MOST_HOLDS || this.shownCount >= MOST_SHOWN;
  }

  private get shownCount(): number {
    return this.prompts.length + this.approvals.length;
  }

  private async untilStill(): Promise<void> {
    let lastShown = Date.now();
    let still = new Stretch(QUIET_LOOKS, this.quiet);
    while (!this.isOver && still.goesOn()) {
      const [shownBefore, startedBefore] = [this.shownCount, this.status.started];
      await this.look();
      const isNew = this.shownCount > shownBefore;
      if (isNew) lastShown = Date.now();
      const isWorking = this.status.isBusy || this.status.started > startedBefore;
      const mayWork = Date.now() < Math.min(lastShown + BUSY_LIMIT, this.deadline);
      if (isNew || (isWorking && mayWork)) still = new Stretch(QUIET_LOOKS, this.quiet);
    }
  }

  private async closeNext(): Promise<void> {
    const rank = ({ shown }: { shown: Shown }) => WIDGETS.indexOf(shown.widget);
    const [next] = [...this.open.values()].sort((a, b) => rank(a) - rank(b));
    if (!next) return;
    const { shown, record } = next;
    const picture = this.screenshot ?? (await this.picture());
    await this.look();
    if (this.status.ending || !this.open.has(shown.key)) return;
    this.open.delete(shown.key);
    const hasMoved = this.watchForMove(shown);
    await this.respond(shown, record);
    for (const reaction = new Stretch(2 * QUIET_LOOKS, 2 * this.quiet); !record.held && reaction.goesOn(); ) {
      await this.look();
      record.held = hasMoved();
    }
    if (!record.held) return;
    this.screenshot = picture;
    this.deadline = Date.now() + this.timeLimit;
  }

  /** A test of whether the call has moved on from now. */
  private watchForMove({ widget }: Shown): () => boolean {
    const { isBusy, started } = this.status;
    const [prompts, approvals] = [this.prompts.length, this.approvals.length];
    // Beside a picker, a toast is most likely an aside, and so is the next toast or the next piece of background work.
    const isAside =
      widget.kind === 'notification' && [...this.open.values()].some(({ shown }) => shown.widget !== widget);
    return () =>
      this.status.ending !== undefined ||
      this.approvals.length > approvals ||
      this.prompts.slice(prompts).some(({ kind }) => !isAside || kind !== 'notification') ||
      (!isAside && !isBusy && this.status.started > started);
  }

  private async respond(shown: Shown, record: SeenPrompt): Promise<void> {
    const answer = this.takeAnswer(shown);
    if (answer && 'stop' in answer) {
      record.answer = '(stopped)';
      this.handled.add(shown.key);
      await this.agent('stop');
    } else if (answer && 'type' in answer) {
      record.answer = answer.type;
      await this.screen.type(answer.type);
    } else if (answer && 'choose' in answer && (await this.screen.choose(shown, answer.choose))) {
      record.answer = answer.choose;
    } else {
      if (answer && 'dismiss' in answer) record.answer = '(dismissed)';
      await this.screen.dismiss(shown);
    }
    // A toast fades out, and is not a new prompt meanwhile. A picker that is there again is one.
    if (shown.widget.kind === 'notification') this.handled.add(shown.key);
  }

  private takeAnswer({ texts, isApproval }: Shown): Answer | undefined {
    const index = this.answers.findIndex(
      (answer) => 'refuse' in answer === isApproval && texts.join(' ').includes(cueOf(answer)),
    );
    return index === -1 ? undefined : this.answers.splice(index, 1)[0];
  }

  private async look(): Promise<void> {
    await sleep(20);
    this.status = await this.agent('status');
    const onScreen = (await this.screen.look()).filter(({ key }) => !this.handled.has(key));
    for (const [key, { shown }] of this.open) {
      if (shown.widget.kind !== 'notification' && !onScreen.some((other) => other.key === key)) this.open.delete(key);
    }
    for (const shown of onScreen) {
      if (shown.isApproval) await this.approve(shown);
      else this.note(shown);
    }
  }

  private note(shown: Shown): void {
    const { key, widget, texts, choices } = shown;
    const known = this.open.get(key)?.record;
    const record = known ?? { kind: widget.kind, title: texts[0] ?? '', texts, choices, held: false };
    if (!known) this.prompts.push(record);
    record.choices = choices; // a picker fills in as its items are found
    this.open.set(key, { shown, record });
  }

  private async approve(shown: Shown): Promise<void> {
    const allowed = !this.takeAnswer(shown);
    const [title = '', message = ''] = shown.texts;
    this.approvals.push({ title, message, allowed });
    this.handled.add(shown.key);
    await (allowed ? this.screen.choose(shown, 'Yes') : this.screen.dismiss(shown));
  }

  private async picture(): Promise<Uint8Array | undefined> {
    return this.options.screenshot ? this.screen.screenshot() : undefined;
  }
}
