import type { Finding } from '../model/finding.ts';
import type { ToolMap } from '../model/map.ts';
import { type Effect, isBlockingPrompt, type Route } from '../model/route.ts';
import type { Tool } from '../model/tool.ts';
import { assemble } from './assemble.ts';
import { type Draft, sizeOf, toItems } from './blocks.ts';
import { type Canvas, drawApart, drawFold, isWizard } from './draw.ts';
import { canHappen, happened, told } from './ending.ts';
import { type Focus, focus } from './focus.ts';
import { type Fold, type FoldPolicy, fold } from './fold.ts';
import { partTitle } from './fold-message.ts';
import { effectKey, leafOf } from './leaves.ts';
import { choice, isPrompt, type Leaf, type Outline, Rank, series } from './outline.ts';
import { Outliner } from './outline-flows.ts';
import { type PathRank, pathRanks } from './path-rank.ts';
import { select } from './select.ts';
import { messagesOf, plainMessage, type Sequence } from './sequence.ts';
import { toText } from './text.ts';

const ROOM: FoldPolicy['room'] = {
  [Rank.host]: 36,
  [Rank.wait]: 25,
  [Rank.story]: 25,
  [Rank.change]: 18,
  [Rank.background]: 12,
};

/** A place with this many prompts is one step, whatever else happens there. */
const MANY_PROMPTS = 8;
/** A part with more prompts keeps the wizards inside it closed. */
const LARGE_PART = 14;

const keyOfEffect = ({ kind, target, location, wait }: Effect): string =>
  `${effectKey(kind, target, location)} ${wait}`;

/** What a reader can tell apart: two diagrams with the same signature are drawn once. */
export const signature = (sequence: Sequence): string =>
  toText(sequence) + JSON.stringify(messagesOf(sequence.items).map(({ at, folded }) => [at, folded?.id]));

/** What a scenario adds to a route. */
export interface Story {
  /** The names of the inputs that are given. */
  input: string[];
  /** The findings that it is about. One is drawn only where the route passes it. */
  gaps: string[];
}

/** Draws traced routes. One instance serves a whole map, so that routes share outlines and folded parts. */
export class RouteDrawer {
  private readonly outliner: Outliner;
  private readonly parts = new Map<string, Sequence>();

  constructor(
    private readonly map: ToolMap,
    private readonly name: (wanted: string) => string,
  ) {
    this.outliner = new Outliner(map);
  }

  draw(tool: Tool, route: Route, title: string, story?: Story): Sequence {
    const text = `Call ${tool.name}${story?.input.length ? ` with ${story.input.join(', ')}` : ''}`;
    const opening = { ...plainMessage('agent', 'host', 'request', text), at: tool.declaration ?? undefined };
    const outline = route.available && route.flow ? this.outliner.outline(route.flow) : undefined;
    if (!outline) {
      const reason = route.available ? 'No implementation was found' : 'The tool is not available';
      const items = [opening, plainMessage('host', 'agent', 'failure', reason)];
      const ending = { told: [reason], happened: [route.available ? 'Not known' : 'Nothing runs'] };
      return assemble(this.map, { id: '', title, items, ending });
    }
    const whole = withEveryPrompt(outline, route);
    const reaches = ({ reach }: Finding): boolean =>
      reach.some((each) => each.tool === tool.name && each.states.includes(route.state));
    const ranks = pathRanks(whole);
    const canvas = this.canvas(route, ranks);
    const { shown, everywhere } = select(whole, {
      reaches,
      ranks,
      isAfterPrompt: canvas.isAfterPrompt,
      isCited: story && (({ id }) => story.gaps.includes(id)),
    });
    const keepClosed = (place: Fold): boolean => isOneStep(place, canvas);
    const root = fold(whole, shown, { room: ROOM, repeats: ({ event }) => event.kind !== 'unresolved', keepClosed });
    const full = drawFold(root, { ...canvas, sequels: true });
    const drafts = sizeOf(full) <= ROOM[Rank.story] ? full : drawFold(root, canvas);
    const started = drafts.findIndex((each) => each.kind === 'message' && each.key.startsWith('start ')) + 1;
    drafts.splice(started, 0, ...drawApart(whole, everywhere, canvas));
    const drawn = this.finish(title, [opening, ...drafts]);
    return {
      ...drawn,
      ending: { told: told(route), happened: story ? happened(route, drawn.items) : canHappen(route) },
    };
  }

  private finish(title: string, drafts: Draft[]): Sequence {
    return assemble(this.map, { id: '', title, items: toItems(drafts, this.map.narrative?.labels ?? []) });
  }

  private canvas(route: Route, ranks: Map<string, PathRank>): Canvas {
    const effects = new Map(route.effects.map((effect) => [keyOfEffect(effect), effect]));
    const canvas: Canvas = {
      isAfterPrompt: ({ key }) => !!effects.get(key)?.afterPrompt,
      branchesTo: ({ key }) => ranks.get(key)?.branches ?? 0,
      findingsOf: ({ event, key }) => {
        if (event.kind === 'gap') return [event.finding.id];
        const id = effects.get(key)?.id;
        return id ? this.map.findings.flatMap((finding) => (finding.prompts.includes(id) ? finding.id : [])) : [];
      },
      part: (found, leaves) => this.part(found, leaves, canvas),
    };
    return canvas;
  }

  /** The same waits under the same function are drawn once, for the first route that has them. */
  private part(found: Focus, leaves: Leaf[], canvas: Canvas): Sequence {
    const waits = leaves.filter(({ rank }) => rank <= Rank.wait);
    const key = JSON.stringify([found.node.kind === 'call' && found.node.at, waits.map((leaf) => leaf.key).sort()]);
    const known = this.parts.get(key);
    if (known) return known;
    const keepClosed = ({ shows }: Fold): boolean =>
      waits.length > LARGE_PART && shows.length > 3 && shows.length <= LARGE_PART && shows.length < waits.length - 2;
    const root = fold(found.node, waits, { room: { ...ROOM, [Rank.wait]: 30 }, repeats: () => false, keepClosed });
    const drawn = this.finish(partTitle(found, waits), drawFold(root, canvas));
    const part = { ...drawn, id: this.name(drawn.title.replace(/^[^“]*“|”.*$/g, '').slice(0, 48)) };
    this.parts.set(key, part);
    return part;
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
  return holdsAll && (prompts.length >= MANY_PROMPTS || goesBack || (isBare && isWizard(prompts, canvas)));
}

/** Outlines stop at recursion. A prompt that lies only beyond it is still drawn, just before the reply. */
function withEveryPrompt(outline: Outline, route: Route): Outline {
  const missing = route.effects.filter((effect) => isBlockingPrompt(effect) && !outline.holds.has(keyOfEffect(effect)));
  if (missing.length === 0) return outline;
  const extra = missing.map(({ kind, target, label, widget, location: at, extension, wait, conditions }) => {
    const body = leafOf(
      { kind: 'effect', effect: kind, target, label, widget, at, wait },
      { at, extension, wait },
      false,
    );
    return choice([{ tests: conditions.slice(-1), body }]);
  });
  const parts = outline.kind === 'series' ? outline.parts : [outline];
  return series([...parts.slice(0, -1), ...extra, ...parts.slice(-1)]) ?? outline;
}
