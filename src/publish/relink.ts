import { parse, postprocess, preprocess } from 'micromark';
import { decodeString } from 'micromark-util-decode-string';

const DESTINATION = /^(?:resource|definition)DestinationString$/;
const HTML = /^html(?:Text|Flow)$/;
const ATTRIBUTE = /(<(?:a|img|source)\b[^>]*?\s(?:href|src|srcset)=)(["'])(.*?)\2/gi;

/**
 * Replaces the targets of links and pictures for which `retarget` gives a new one. Every other byte stays, as printing
 * a parsed page anew would escape what only GitHub understands, such as its alerts.
 */
export function relink(page: string, retarget: (url: string) => string | undefined): string {
  const url = (written: string): string => retarget(decodeString(written)) ?? written;
  const events = postprocess(
    parse()
      .document()
      .write(preprocess()(page, undefined, true)),
  );
  let result = '';
  let copied = 0;
  for (const [kind, { type, start, end }] of events) {
    if (kind !== 'enter' || !(DESTINATION.test(type) || HTML.test(type))) continue;
    const written = page.slice(start.offset, end.offset);
    result += page.slice(copied, start.offset);
    result += HTML.test(type)
      ? written.replace(ATTRIBUTE, (_, tag, quote, value) => `${tag}${quote}${url(value)}${quote}`)
      : url(written);
    copied = end.offset;
  }
  return result + page.slice(copied);
}
