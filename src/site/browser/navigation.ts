import { useLayoutEffect, useState } from 'preact/hooks';
import { type Address, parseAddress } from './address.ts';

export const go = (href: string): void => location.assign(href);

/** For typing and arrow keys, where Back should not retrace every stroke. */
export const goInPlace = (href: string): void => location.replace(href);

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
    if (history.state === null) scrollTo(0, 0);
    const lostFocus = document.activeElement === document.body;
    if (lostFocus && document.body.dataset.place) document.querySelector('main')?.focus({ preventScroll: true });
    document.body.dataset.place = place;
  }, [place]);
  useLayoutEffect(() => {
    if (history.state === null) history.replaceState('visited', '');
    document.title = title;
  });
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
