import type { Location } from './location.ts';
import type { Checkout } from './map.ts';

export const fileAndLine = ({ file, line }: Location): string => `${file}:${line}`;

/** The line at the analysed commit, where its checkout is on GitHub. */
export function permalink(checkouts: Checkout[], at: Location): string | undefined {
  const checkout = checkouts.find(({ id }) => id === at.checkout);
  if (!checkout?.github || !checkout.commit) return undefined;
  const path = at.file.split('/').map(encodeURIComponent).join('/');
  return `https://github.com/${checkout.github}/blob/${checkout.commit}/${path}#L${at.line}`;
}
