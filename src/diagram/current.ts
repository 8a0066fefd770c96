import type { Finding } from '../model/finding.ts';
import type { ToolMap } from '../model/map.ts';
import { type Effect, isBlockingPrompt, type Route } from '../model/route.ts';
import type { Tool } from '../model/tool.ts';
import { assemble } from './assemble.ts';
import { type Draft, toItems } from './blocks.ts';
import { type Canvas, drawFold } from './draw.ts';
import { canHappen, happened, told } from './ending.ts';
import { type Focus, focus } from './focus.ts';
import { type Fold, type FoldPolicy, fold } from './fold.ts';
import { foldTitle } from './fold-message.ts';
import { effectKey, leafOf } from './leaves.ts';
import { toMermaid } from './mermaid.ts';
import { choice, isPrompt, type Leaf, type Outline, Rank, series } from './outline.ts';
import { Outliner } from './outline-flows.ts';
import { messagesOf, plainMessage, type Sequence } from './sequence.ts';

const ROOM: FoldPolicy['room'] = {
  [Rank.host]: 38,
  [Rank.wait]: 26,
  [Rank.story]: 26,
  [Rank.change]: 16,
  [Rank.background]: 12,
};
const PART_ROOM: FoldPolicy['room'] = { ...ROOM, [Rank.wait]: 38 };

/** Work in the background is drawn only where little else happens. */
const FEW_STEPS = 8;

const keyOfEffect = ({ kind, target, location, wait }: Effect): string =>
  `${effectKey(kind, target, location)} ${wait}`;

/** What a reader can tell apart: two diagrams with the same signature are drawn once. */
export const signature = (sequence: Sequence): string =>
  toMermaid(sequence) + JSON.stringify(messagesOf(sequence.items).map(({ at, folded }) => [at, folded?.id]));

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
    const input = story?.input ?? [];
    const text = `Call ${tool.name}${input.length > 0 ? ` with ${input.join(', ')}` : ''}`;
    const opening = { ...plainMessage('agent', 'host', 'request', text), at: tool.declaration ?? undefined };
    const outline = route.available && route.flow ? this.outliner.outline(route.flow) : undefined;
    if (!outline) {
      const reason = route.available ? 'No implementation was found' : 'The tool is not available';
      const items = [opening, plainMessage('host', 'agent', 'failure', reason)];
      const effect = route.available ? 'Not known' : 'Nothing runs';
      return assemble(this.map, { id: '', title, items, ending: { told: [reason], happened: [effect] } });
    }
    const whole = withEveryPrompt(outline, route);
    const isFeatured = ({ id, severity, reach }: Finding): boolean =>
      reach.some((each) => each.tool === tool.name && each.states.includes(route.state)) &&
      (story ? story.gaps.includes(id) : severity === 'high');
    const all = [...whole.holds.values()].filter(({ event }) => event.kind !== 'gap' || isFeatured(event.finding));
    const awaited = all.filter(({ rank }) => rank < Rank.background);
    const canvas = this.canvas(route);
    const keepClosed = ({ node, shows }: Fold): boolean =>
      canvas.isWizard(shows) && node.kind === 'call' && isInnermost(node.body, shows.filter(isPrompt));
    const root = fold(whole, awaited.length < FEW_STEPS ? all : awaited, { room: ROOM, repeats: true, keepClosed });
    const drawn = this.finish(title, [opening, ...drawFold(root, canvas)]);
    return {
      ...drawn,
      ending: { told: told(route), happened: story ? happened(route, drawn.items) : canHappen(route) },
    };
  }

  private finish(title: string, drafts: Draft[]): Sequence {
    const items = toItems(drafts, this.map.narrative?.labels ?? []);
    return assemble(this.map, { id: '', title, items });
  }

  private canvas(route: Route): Canvas {
    const effects = new Map(route.effects.map((effect) => [keyOfEffect(effect), effect]));
    const canvas: Canvas = {
      isWizard: (leaves) => {
        const prompts = leaves.filter(isPrompt);
        const entrances = prompts.filter(({ key }) => !effects.get(key)?.afterPrompt);
        return (
          prompts.length > 1 &&
          entrances.length <= 1 &&
          !leaves.some(({ event }) => event.kind === 'outcome' && event.outcome.kind === 'result')
        );
      },
      findingsOf: ({ event, key }) => {
        if (event.kind === 'gap') return [event.finding.id];
        const id = effects.get(key)?.id;
        return id ? this.map.findings.flatMap((finding) => (finding.prompts.includes(id) ? finding.id : [])) : [];
      },
      part: (found, leaves) => this.part(found, leaves, canvas),
    };
    return canvas;
  }

  private part(found: Focus, leaves: Leaf[], canvas: Canvas): Sequence {
    const shown = leaves.filter(({ rank }) => rank <= Rank.story);
    const root = fold(found.node, shown, { room: PART_ROOM, repeats: false, keepClosed: () => false });
    const drawn = this.finish(foldTitle(found) ?? 'Several prompts', drawFold(root, canvas));
    const key = drawn.title + signature(drawn);
    const part = this.parts.get(key) ?? { ...drawn, id: this.name(drawn.title) };
    this.parts.set(key, part);
    return part;
  }
}

/** No call further in holds all the prompts, so this is the wizard itself and not one of its callers. */
const isInnermost = (body: Outline, prompts: Leaf[]): boolean => focus(body, prompts).symbol === undefined;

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
