import { messagesOf } from '../../../diagram/sequence.ts';
import type { PageMessage, PageSequence } from '../../page-data.ts';

/** The least deeply folded step that passes the test, after the steps that hold it. */
export function findStep(sequence: PageSequence, test: (message: PageMessage) => boolean): PageMessage[] | undefined {
  const parts = new Map<PageSequence, PageMessage[]>([[sequence, []]]);
  for (const [part, holders] of parts) {
    for (const message of messagesOf(part.items) as PageMessage[]) {
      if (test(message)) return [...holders, message];
      if (message.folded && !parts.has(message.folded)) parts.set(message.folded, [...holders, message]);
    }
  }
  return undefined;
}
