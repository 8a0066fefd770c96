import type { Finding } from '../model/finding.ts';
import { sizeOf, toItems } from './blocks.ts';
import type { Canvas } from './canvas.ts';
import { drawFold, type Easel } from './draw.ts';
import { focus } from './focus.ts';
import { type Fold, type FoldPolicy, fold } from './fold.ts';
import { NOT_AWAITED, STOP } from './leaf-message.ts';
import { gapLeaf } from './leaves.ts';
import { isPrompt, type Outline, Rank } from './outline.ts';
import type { Parts } from './parts.ts';
import { pathRanks } from './path-rank.ts';
import { EVERYWHERE_WAYS, select } from './select.ts';
import { type Item, messagesOf } from './sequence.ts';

const ROOM: FoldPolicy['room'] = {
  [Rank.host]: 36,
  [Rank.wait]: 25,
  [Rank.story]: 25,
  [Rank.change]: 18,
  [Rank.background]: 12,
};

/** A place with this many prompts is one step, whatever else happens there. */
const MANY_PROMPTS = 8;

/** The steps of a scenario, at any depth of calls. `cited` are the ids of the gaps that it is about. */
export function drawStory(outline: Outline, cited: string[], canvas: Canvas, parts: Parts): Item[] {
  const ranks = pathRanks(outline);
  const isCited = (gap: Finding): boolean => cited.includes(gap.id) && canvas.reaches(gap);
  const easel: Easel = { canvas, parts, branchesTo: ({ key }) => ranks.get(key)?.branches ?? 0 };
  const root = fold(outline, select(outline, ranks, isCited), {
    room: ROOM,
    repeats: (leaf) => leaf.event.kind !== 'unresolved' && (ranks.get(leaf.key)?.ways ?? 0) < EVERYWHERE_WAYS,
    keepClosed: (place) => isOneStep(place, canvas),
  });
  const full = drawFold(root, { ...easel, sequels: true });
  const items = toItems(sizeOf(full) <= ROOM[Rank.story] ? full : drawFold(root, easel), canvas.labels);
  awaitUntilStop(items);

  const declared = canvas.map.findings.filter((gap) => isCited(gap) && canvas.isDeclared(gap));
  const started = items.findIndex((item) => item.kind === 'message' && item.key.startsWith('start ')) + 1;
  return items.toSpliced(started, 0, ...declared.map((gap) => canvas.step(gapLeaf(canvas.map, gap))));
}

/** A step that a cancellation abandons was awaited if it began before Stop. UI that was awaited is a prompt. */
function awaitUntilStop(items: Item[]): void {
  const messages = messagesOf(items);
  const stop = messages.findIndex(({ text }) => text === STOP);
  for (const message of messages.slice(0, Math.max(stop, 0))) {
    if (!message.abandoned) continue;
    message.text = message.text.replace(NOT_AWAITED, '');
    if (message.style === 'notice') Object.assign(message, { style: 'prompt', waits: true });
  }
}

/** A wizard, or a crowd of prompts, with nothing else to show before or after it. */
function isOneStep(place: Fold, canvas: Canvas): boolean {
  const prompts = place.shows.filter(isPrompt);
  if (prompts.length < 2) return false;
  // The label of the function that asks them is the wizard's name, and no step beside it.
  const { node, named } = focus(place.node, prompts);
  const others = place.shows.filter(({ key }) => key !== named?.key);
  const isBare = others.every(({ rank }) => rank !== Rank.story);
  // Steps that can lead back to each other would be drawn over and over.
  const goesBack =
    node.kind === 'series' &&
    prompts.filter(({ key }) => node.parts.filter(({ holds }) => holds.has(key)).length > 1).length > 1;
  const holdsAll = others.every(
    ({ key, event }) => node.holds.has(key) && !(event.kind === 'outcome' && event.outcome.kind === 'result'),
  );
  return holdsAll && (prompts.length >= MANY_PROMPTS || goesBack || (isBare && canvas.isWizard(prompts)));
}
