import type { Finding } from '../model/finding.ts';
import type { Condition, EffectStep, Outcome, UnresolvedReason } from '../model/flow.ts';
import type { Narrative, Prose } from '../model/narrative.ts';
import type { Verdict } from '../model/route.ts';
import { claimOf } from '../summary/claims.ts';
import { isSameLine } from './places.ts';
import type { Message } from './sequence.ts';
import { wordTest } from './test-wording.ts';
import { capitalise, clip, knownText, plainText } from './words.ts';

export type Labels = Narrative['labels'];

/** Marks words that come from the profile. */
export const CURATED = '✎';

export const ENDING_TITLES = { told: 'The agent is told', happened: 'What really happened' };

export const VERDICT_WORDS: Record<Verdict, string> = {
  waits: 'Waits',
  'can-wait': 'Can wait',
  'never-waits': 'Never waits',
  'not-known': 'Not known',
};

/** The words that tell kinds of step apart, so that colour never has to. */
export function tagOf({
  from,
  style,
  waits,
  modal,
}: Pick<Message, 'from' | 'style' | 'waits' | 'modal'>): string | undefined {
  if (style === 'approval') return modal ? 'MODAL APPROVAL' : 'CHAT APPROVAL';
  if (waits) return from === 'vscode' ? 'WAITS ON VS CODE UI' : 'WAITS ON EXTENSION UI';
  return style === 'unresolved' ? 'NOT RESOLVED' : undefined;
}

/**
 * A clause that reads after "if" or "when": plain words, or the test as code in backticks. Every view words conditions
 * here. Pass `map.narrative?.labels` for the profile's words.
 */
export function describeCondition(condition: Condition, labels: Labels = []): string {
  const { at } = condition;
  return wordTest(claimOf(condition), (name, holds) => {
    const label = labels.find(
      (each) =>
        each.otherwise !== undefined &&
        (each.points === 'function' ? each.at.checkout === at.checkout : isSameLine(each.at, at)) &&
        each.symbol.split('.').at(-1) === name,
    );
    return holds ? label?.text : label?.otherwise;
  });
}

const FILE_WORDS: [RegExp, string][] = [
  [/\b(rm|rmdir|unlink|delete|remove)/i, 'Delete a file or folder'],
  [/mkd|directory|ensureDir/i, 'Make a folder'],
  [/rename|move/i, 'Move a file'],
  [/copy|\bcp/i, 'Copy a file'],
  [/edit/i, 'Edit files'],
  [/chmod|chown/i, "Change a file's permissions"],
];

type Described = Pick<EffectStep, 'target' | 'label' | 'widget' | 'byHost' | 'until'> & { kind: EffectStep['effect'] };

/** What an effect does, as a short sentence without its full stop. */
export function describeEffect({ kind, target, label, widget, byHost, until }: Described, length = 72): string {
  const wording = knownText(label, length);
  switch (kind) {
    case 'ui':
      if (until) return `Wait until ${until}`;
      return `${byHost ? `VS Code's own ${widget ?? 'prompt'}` : capitalise(widget ?? target)}${wording ? ` “${wording}”` : ''}`;
    case 'command':
      return `Run command ${target}`;
    case 'tool':
      return `Call tool ${target}`;
    case 'process':
      return `Run ${wording ?? 'a process'}`;
    case 'setting':
      return `Write setting ${plainText(target)}`;
    case 'storage':
      return `Store ${plainText(target)}`;
    case 'file':
      return FILE_WORDS.find(([pattern]) => pattern.test(target))?.[1] ?? 'Write a file';
  }
}

const OUTCOME_WORDS: Record<Outcome['kind'], string> = {
  result: 'Success',
  error: 'Error',
  cancellation: 'Cancellation',
  nothing: 'Nothing, which reads as a cancellation',
};

/** An outcome as the model sees it: any result is a success, whatever its text says. */
export function describeOutcome({ kind, text }: Pick<Outcome, 'kind' | 'text'>, length = 90): string {
  const wording = (kind === 'result' || kind === 'error') && knownText(text, length);
  return wording ? `${OUTCOME_WORDS[kind]} “${wording}”` : OUTCOME_WORDS[kind];
}

export const UNRESOLVED_WORDS: Record<UnresolvedReason, string> = {
  'unknown-callee': 'A call whose target was not found',
  'unknown-command': 'A command that no mapped extension registers',
  'unknown-tool': 'A tool that no mapped extension registers',
  'missing-extension': 'An extension that is not among the checkouts',
  'ui-package': 'A package that can show UI',
  'unsettled-promise': 'A promise that nothing known settles',
  cut: 'A place where the analysis reached a limit',
};

export const describeUnresolved = ({ reason, subject }: { reason: UnresolvedReason; subject: string }): string =>
  `${UNRESOLVED_WORDS[reason]} (${clip(subject, 48)})`;

/** The ids of the findings that a profile's text cites. */
export const citedGaps = ({ evidence }: Prose): string[] =>
  evidence.flatMap((each) => (each.kind === 'finding' ? each.id : []));

export const gapTitle = ({ profileTitle, title }: Finding): string => profileTitle ?? title;

/** The title that pages show is the profile's. */
export const isTitledByProfile = ({ profileTitle, origin }: Finding): boolean =>
  profileTitle !== undefined || origin === 'curated';
