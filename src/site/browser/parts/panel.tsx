import type { ComponentChildren, VNode } from 'preact';
import { go, goInPlace, useKey } from '../navigation.ts';
import { Icon } from './icon.tsx';

/** Enter on a step or a gap carries the focus to its details. A click with the mouse leaves it alone. */
export function focusDetails(event: MouseEvent): void {
  if (event.detail === 0) requestAnimationFrame(() => document.getElementById('details-title')?.focus());
}

/** The up and down arrows select the step or gap above or below. */
export function moveSelection(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const steps = [...event.currentTarget.querySelectorAll<HTMLAnchorElement>('.pick')];
  const offset = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const index = steps.indexOf(event.target as HTMLAnchorElement);
  const next = offset && index >= 0 && steps[index + offset];
  if (!next) return;
  event.preventDefault();
  next.focus();
  goInPlace(next.href);
}

interface DetailsProps {
  eyebrow: ComponentChildren;
  title: ComponentChildren;
  closed: string;
  children: ComponentChildren;
}

/** The side panel while something is selected. */
export function Details({ eyebrow, title, closed, children }: DetailsProps): VNode {
  const close = (): void => {
    document.querySelector<HTMLElement>('.selected .pick')?.focus();
    go(closed);
  };
  useKey('Escape', close);
  return (
    <aside class="panel details" aria-label="Details">
      <header>
        <p class="eyebrow">{eyebrow}</p>
        <h2 id="details-title" tabIndex={-1}>
          {title}
        </h2>
        <button type="button" class="icon-button" aria-label="Close the details" onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      {children}
    </aside>
  );
}
