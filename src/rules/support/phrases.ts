import { asCode } from '../../diagram/test-wording.ts';
import { clip, plainText } from '../../diagram/words.ts';
import type { EffectStep } from '../../model/flow.ts';
import type { Location } from '../../model/location.ts';
import type { Tool } from '../../model/tool.ts';

export const quote = (text: string, length = 80): string => `“${clip(plainText(text), length)}”`;

const ENTRY_METHOD = /(?:^|\.)(?:invoke|prepareInvocation|call)(?:Impl|Async|Internal)?$/;

/** A function, as code. The entry of a tool goes by the tool's name. */
export function nameOf(tools: Tool[], symbol: string, at: Location): string {
  const [tool, next] = tools
    .filter(({ implementation: own }) => own?.checkout === at.checkout && own.file === at.file && own.line <= at.line)
    .sort((a, b) => (b.implementation?.line ?? 0) - (a.implementation?.line ?? 0));
  const isShared = next?.implementation?.line === tool?.implementation?.line;
  return tool && !isShared && ENTRY_METHOD.test(symbol) ? tool.name : asCode(symbol);
}

const withArticle = (noun: string): string => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;

/** Whether a text says anything beyond its unknown parts. */
export const hasWords = (text: string | undefined): text is string =>
  text !== undefined && /\p{L}{2}/u.test(plainText(text).replace(/‹[^›]*›/g, ''));

/** A long command line with many unknown parts is more likely to mislead than to help. */
export const isReadable = (label: string | undefined): label is string =>
  hasWords(label) && label.length <= 60 && label.split('{').length <= 4;

/** What an effect does, as a phrase that can start a sentence. */
export function doing({ effect, target, label }: EffectStep): string {
  const isKey = hasWords(target) && !/^(?:workspace|fs|node:)/.test(target);
  if (effect === 'process') return isReadable(label) ? `running ${quote(label)}` : 'running a process';
  if (effect === 'tool' || effect === 'command') return `the ${effect} ${target}`;
  if (effect === 'setting') return isKey ? `writing the setting ${quote(target)}` : 'writing a setting';
  if (effect === 'storage') return isKey ? `storing ${quote(target)}` : 'storing a value';
  return 'changing a file';
}

/** A prompt as a person sees it. */
export const showing = ({ widget = 'prompt', label }: Pick<EffectStep, 'widget' | 'label'>): string =>
  `${withArticle(widget)}${hasWords(label) ? ` ${quote(label)}` : ''}`;
