import { clip, humaniseSymbol, plainText } from '../../diagram/words.ts';
import type { EffectStep } from '../../model/flow.ts';

export const quote = (text: string, length = 80): string => `“${clip(plainText(text), length)}”`;

/** A function, by its name in words. */
export const stepName = (symbol: string): string => `“${humaniseSymbol(symbol)}”`;

export const withArticle = (noun: string): string => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;

/** Whether a text says anything beyond its unknown parts. */
export const hasWords = (text: string | undefined): text is string =>
  text !== undefined && /\p{L}{2}/u.test(plainText(text).replace(/‹[^›]*›/g, ''));

/** What an effect does, as a phrase that can start a sentence. */
export function doing({ effect, target, label }: EffectStep): string {
  const isKey = hasWords(target) && !/^(?:workspace|fs|node:)/.test(target);
  if (effect === 'process') return hasWords(label) ? `running ${quote(label, 50)}` : 'running a process';
  if (effect === 'setting') return isKey ? `writing the setting ${quote(target)}` : 'writing a setting';
  if (effect === 'storage') return isKey ? `storing ${quote(target)}` : 'storing a value';
  return 'changing a file';
}
