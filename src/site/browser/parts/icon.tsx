import type { VNode } from 'preact';

const RING = 'M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13';

const PATHS = {
  stop: 'M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3zM6.3 5.5v5M9.7 5.5v5',
  warning: 'M8 2l6.8 12H1.2zM8 6.5v3.2M8 11.8v.1',
  check: `${RING}M5.2 8.2l2 2l3.6-4`,
  question: `${RING}M6.2 6.3a1.8 1.8 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.3M8 11.4v.1`,
  dash: `${RING}M5.2 8h5.6`,
  cross: `${RING}M5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4`,
  shield: 'M8 1.5l5.5 2v4.3c0 3.2-2.3 5.5-5.5 6.7c-3.2-1.2-5.5-3.5-5.5-6.7V3.5z',
  eye: 'M1.2 8c3.4-6 10.2-6 13.6 0c-3.4 6-10.2 6-13.6 0M8 6.5a1.5 1.5 0 1 0 0 3a1.5 1.5 0 0 0 0-3',
  flag: 'M3.5 14.5v-12h9.5l-2.3 3.2L13 9H3.5',
  right: 'M6 3.5L10.5 8L6 12.5',
  down: 'M3.5 6L8 10.5L12.5 6',
  close: 'M3.5 3.5l9 9M12.5 3.5l-9 9',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  search: 'M7 2a5 5 0 1 0 0 10a5 5 0 0 0 0-10M10.7 10.7L14.5 14.5',
  theme: `${RING}v13M8 4.5h5.4M8 8h6.5M8 11.5h5.4`,
  outside: 'M6.5 3h-4v10.5H13v-4M9.5 2H14v4.5M14 2L7.5 8.5',
  panel: 'M1.5 2.5h13v11h-13zM10 2.5v11',
};

export type IconName = keyof typeof PATHS;

/** Decoration only: the words beside it carry the meaning. */
export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
