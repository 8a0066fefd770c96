import type { Choose } from './choices.ts';

export interface Prompt {
  label: string;
  accept(): void;
  dismiss(): void;
}

/** Slower than any promise that is ready, and quicker than any timeout that a program sets. */
const REACTION_MS = 5;

/** Accepts, dismisses or ignores each prompt, as the run's choices say. */
export class Person {
  readonly ignored = new Set<Prompt>();
  readonly answered = new Set<string>();
  private isBack = false;

  constructor(
    private readonly choose: Choose,
    private readonly later: (action: () => void, ms: number) => void,
  ) {}

  see(prompt: Prompt) {
    const reaction = this.isBack ? 'accept' : this.choose(['ignore', 'accept', 'dismiss'] as const);
    if (reaction === 'ignore') {
      this.ignored.add(prompt);
      return;
    }
    this.answered.add(prompt.label);
    this.later(() => prompt[reaction](), REACTION_MS);
  }

  /** Accepts one ignored prompt, and from now on every new one. The other ignored prompts stay open. */
  comeBack() {
    const prompt = this.choose([...this.ignored]);
    this.isBack = true;
    this.answered.add(prompt.label);
    prompt.accept();
    return prompt.label;
  }
}
