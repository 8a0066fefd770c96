import type { Location } from './location.ts';
import type { Checkout } from './map.ts';

export const fileAndLine = ({ file, line }: Location): string => `${file}:${line}`;

/** The repository's page, on github.com or on GitHub Enterprise. */
export const repositoryUrl = ({ github, enterpriseUrl }: Checkout): string | undefined =>
  github ? `https://github.com/${github}` : enterpriseUrl;

/** `OWNER/REPO`, after its host unless that is github.com. */
export const repositoryName = ({ github, enterpriseUrl }: Checkout): string | undefined =>
  github ?? enterpriseUrl?.replace('https://', '');

/** The line at the analysed commit, where its checkout is on GitHub. */
export function permalink(checkouts: Checkout[], at: Location): string | undefined {
  const checkout = checkouts.find(({ id }) => id === at.checkout);
  const repository = checkout && repositoryUrl(checkout);
  if (!repository || !checkout.commit) return undefined;
  const path = at.file.split('/').map(encodeURIComponent).join('/');
  return `${repository}/blob/${checkout.commit}/${path}#L${at.line}`;
}
