import { useLayoutEffect, useState } from 'preact/hooks';
import { type Address, parseAddress } from './address.ts';

export const go = (href: string): void => location.assign(href);

/** For typing and arrow keys, where Back should not retrace every stroke. */
export const goInPlace = (href: string): void => location.replace(href);

/** Marks the history entry of a dialog that was opened from this page, and not from a link to it. */
const OVER_A_VIEW = 'dialog';

export function openDialog(href: string): void {
  go(href);
  history.replaceState(OVER_A_VIEW, '');
}

/** Takes the dialog's entry out of the way, so that Back does not open it again. */
export const closeDialog = (href: string): void => (history.state === OVER_A_VIEW ? history.back() : goInPlace(href));

export function useAddress(): Address {
  const [fragment, setFragment] = useState(location.hash);
  useLayoutEffect(() => {
    // Unlike hashchange, popstate comes before the browser restores a scroll position, so the view is there in time.
    const follow = (): void => setFragment(location.hash);
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);
  return parseAddress(fragment);
}

/** Does for a new view what a browser does for a new page. */
export function useArrival(place: string, title: string): void {
  useLayoutEffect(() => {
    if (history.state === null) {
      scrollTo(0, 0);
      document.querySelector('main .selected')?.scrollIntoView({ block: 'nearest' });
    }
    const lostFocus = document.activeElement === document.body;
    if (lostFocus && document.body.dataset.place) document.querySelector('main')?.focus({ preventScroll: true });
    document.body.dataset.place = place;
  }, [place]);
  useLayoutEffect(() => {
    if (history.state === null) history.replaceState('visited', '');
    document.title = title;
  });
}

/** Brings the heading that a search led to into sight, and marks it. */
export function useFound(text: string | undefined): void {
  useLayoutEffect(() => {
    const found = [...document.querySelectorAll('main :is(h2, h3, th)')].find(
      ({ textContent }) => text && textContent?.startsWith(text),
    );
    found?.classList.add('found');
    found?.scrollIntoView({ block: 'center' });
  }, [text]);
}

export function useKey(key: string, action: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const isTaken = event.target instanceof Element && event.target.closest('input, select, dialog');
      if (event.key === key && !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey) action(event);
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}
