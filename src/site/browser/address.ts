const KEYS = [
  'view',
  'tool',
  'scenario',
  'state',
  'beside',
  'open',
  'step',
  'effect',
  'form',
  'panel',
  'rule',
  'owner',
  'severity',
  'gap',
  'q',
  'find',
  'source',
  'auto',
] as const;

/** All that decides what the page shows. It lives in the URL's fragment, so links and the Back button restore it. */
export type Address = { [key in (typeof KEYS)[number]]?: string };

export function parseAddress(fragment: string): Address {
  const parameters = new URLSearchParams(fragment.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, parameters.get(key) || undefined]));
}

export function formatAddress(address: Address): string {
  const entries = KEYS.flatMap((key) => (address[key] ? [[key, address[key]]] : []));
  return `#${new URLSearchParams(entries)}`;
}
