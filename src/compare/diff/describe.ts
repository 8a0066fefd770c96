import { describeEffect, UNRESOLVED_WORDS } from '../../diagram/wording.ts';
import { clip, knownText } from '../../diagram/words.ts';
import type { Outcome, Wait } from '../../model/flow.ts';
import type { Effect, Unresolved } from '../../model/route.ts';
import { type Inline, strong } from '../../report/markdown.ts';
import { code, type Linker, line } from '../phrases.ts';
import { VERDICTS } from '../wording.ts';
import type { ToolDiff } from './diff-maps.ts';
import type { RouteChange } from './route-changes.ts';
import type { SchemaChange } from './schema-changes.ts';

/** What is lost links to the old commit, and what is gained to the new one. */
export interface Links {
  lost: Linker;
  gained: Linker;
}

const BREAKING = strong('Breaks callers:');
const WAITS: Record<Wait, string> = {
  blocks: 'awaited',
  bounded: 'awaited until a timer ends',
  detached: 'not awaited',
  none: 'not awaited',
};
const OUTCOMES: Record<Outcome['kind'], string> = {
  result: 'returns a result',
  error: 'throws an error',
  cancellation: 'throws a cancellation',
  nothing: 'returns nothing, which the Chat host takes for a cancellation',
};
const FIELDS = {
  visibility: 'Visibility to the model',
  when: 'The `when` clause',
  referenceName: 'The reference name',
};

const value = (json: unknown): Inline =>
  json === undefined ? 'unset' : code(clip(typeof json === 'string' ? json : JSON.stringify(json), 160));

export function describeManifestChange({ field, before, after }: ToolDiff['manifest'][number]): Inline {
  if (field === 'modelDescription') return line`The description for the model changed.`;
  return line`${FIELDS[field]} changed from ${value(before)} to ${value(after)}.`;
}

export function describeSchemaChange(change: SchemaChange): Inline {
  return change.breaking ? line`${BREAKING} ${schemaSentence(change)}` : schemaSentence(change);
}

function schemaSentence({ input, change, keyword = '', before, after, breaking }: SchemaChange): Inline {
  const subject = input ? line`Input ${code(input)}` : 'The input';
  switch (change) {
    case 'added':
      return line`${subject} was added (${breaking ? 'required' : 'optional'}${after ? line`, ${value(after)}` : ''}).`;
    case 'removed':
      return line`${subject} was removed.`;
    case 'now-required':
      return line`${subject} is now required.`;
    case 'now-optional':
      return line`${subject} is now optional.`;
    case 'keyword':
      return /description$/i.test(keyword)
        ? line`${subject}: its description changed.`
        : line`${subject}: ${code(keyword)} changed from ${value(before)} to ${value(after)}.`;
  }
}

export function describeRouteChange(change: RouteChange, tool: string, links: Links): Inline {
  const where = ({ symbol, location }: Effect | Unresolved, side: keyof Links) =>
    line`in ${code(symbol)}, ${links[side](location)}`;
  switch (change.kind) {
    case 'availability':
      return line`${change.available ? 'Now available' : 'No longer available'}.`;
    case 'verdict':
      return change.before
        ? line`${strong(`It now ${VERDICTS[change.after]}.`)} Before: ${VERDICTS[change.before]}.`
        : line`It ${VERDICTS[change.after]}.`;
    case 'approval': {
      const subject = change.tool === tool ? 'Approval' : line`Approval of the nested ${code(change.tool)}`;
      if (change.before === 'never') return line`${subject} gained: the Chat host ${change.after} asks.`;
      if (change.after === 'never') {
        const { stillAwaited: prompt } = change;
        const rest = prompt && line` The call still awaits: ${describeEffect(prompt)} ${where(prompt, 'gained')}`;
        return line`${subject} lost: the Chat host no longer asks.${rest}`;
      }
      return line`${subject} is now asked ${change.after}. Before: ${change.before}.`;
    }
    case 'prompt': {
      const { effect } = change;
      const kind = effect.wait === 'blocks' ? 'Prompt' : `Prompt (${WAITS[effect.wait]})`;
      return line`${kind} ${change.change}: ${describeEffect(effect)} ${where(change.effect, change.change)}`;
    }
    case 'background': {
      const through = change.through && line`, through ${code(change.through)}`;
      return line`Prompt lost: ${describeEffect(change.effect)} ${where(change.effect, 'lost')}. Background work can still show it${through}.`;
    }
    case 'outcome': {
      const { kind, text, at } = change.outcome;
      const known = knownText(text, 120);
      const words = (kind === 'result' || kind === 'error') && (known ? ` “${known}”` : ' whose text is not known');
      return line`${change.change === 'gained' ? 'Now' : 'No longer'} ${OUTCOMES[kind]}${words}, ${links[change.change](at)}`;
    }
    case 'wait':
      return line`Prompt now ${WAITS[change.effect.wait]} (before: ${WAITS[change.before]}): ${describeEffect(change.effect)} ${where(change.effect, 'gained')}`;
    case 'closing':
      return line`Prompt ${change.effect.closesOnCancel ? 'now closes' : 'no longer closes'} when the call is cancelled: ${describeEffect(change.effect)} ${where(change.effect, 'gained')}`;
    case 'call':
      return line`Call ${change.change}: ${change.effect.kind} ${code(change.effect.target)} ${where(change.effect, change.change)}`;
    case 'unresolved': {
      const { reason, subject } = change.call;
      const lead = change.change === 'gained' ? 'Newly unresolved' : 'No longer unresolved';
      return line`${lead}: ${UNRESOLVED_WORDS[reason]} (${code(clip(subject, 60))}) ${where(change.call, change.change)}`;
    }
  }
}
