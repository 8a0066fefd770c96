import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { PageData } from '../page-data.ts';
import { type Address, formatAddress } from './address.ts';

export interface Page {
  data: PageData;
  address: Address;
  /** The auto-approval switch is on. */
  isAuto: boolean;
  /** A link to this view with some of its address changed. */
  change(changes: Address): string;
  /** A link to another view. The auto-approval switch stays as it is. */
  visit(target: Address): string;
}

export function makePage(data: PageData, address: Address): Page {
  return {
    data,
    address,
    isAuto: address.auto === 'on',
    change: (changes) => formatAddress({ ...address, ...changes }),
    visit: (target) => formatAddress({ ...target, auto: address.auto }),
  };
}

export const PageContext = createContext<Page>(undefined as never);

export const usePage = (): Page => useContext(PageContext);
