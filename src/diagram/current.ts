import type { ToolMap } from '../model/map.ts';
import type { Scenario } from '../model/narrative.ts';
import { isBlockingPrompt, type Route } from '../model/route.ts';
import type { Tool } from '../model/tool.ts';
import { assemble } from './assemble.ts';
import { Canvas, keyOfEffect } from './canvas.ts';
import { overviewEnding, storyEnding } from './ending.ts';
import { leafOf } from './leaves.ts';
import { choice, type Outline, series } from './outline.ts';
import { Outliner } from './outline-flows.ts';
import { markGaps } from './overview/gap-marks.ts';
import { drawOverview } from './overview/overview.ts';
import { Parts } from './parts.ts';
import { type Message, plainMessage, type Sequence } from './sequence.ts';
import { drawStory } from './story.ts';
import { clip } from './words.ts';

const VALUE_LENGTH = 40;

function opening({ name, declaration }: Tool, input: Scenario['input'] = {}): Message {
  const given = Object.entries(input).map(([key, value]) => `${key}: ${clip(JSON.stringify(value), VALUE_LENGTH)}`);
  const text = `Call ${name}${given.length > 0 ? ` with ${given.join(', ')}` : ''}`;
  return { ...plainMessage('agent', 'host', 'request', text), key: `call ${name}`, at: declaration ?? undefined };
}

/** Draws traced routes. One instance serves a whole map, so that routes share outlines and folded parts. */
export class RouteDrawer {
  private readonly outliner: Outliner;
  private readonly parts: Parts;

  constructor(
    private readonly map: ToolMap,
    name: (wanted: string) => string,
  ) {
    this.outliner = new Outliner(map);
    this.parts = new Parts(name);
  }

  /** What any call of a tool can do. */
  overview(tool: Tool, route: Route): Sequence {
    const [outline, call] = [this.outlineOf(route), opening(tool)];
    const canvas = new Canvas(this.map, tool.name, route);
    if (!outline) {
      markGaps([], call, canvas);
      return this.nothing(tool.name, route, call);
    }
    const items = drawOverview(outline, tool, call, canvas, this.parts);
    return assemble(this.map, { id: '', title: tool.name, items, ending: overviewEnding(route) });
  }

  /** What one call does. `gaps` are the ids of those that the scenario is about. */
  story(tool: Tool, route: Route, title: string, input: Scenario['input'], gaps: string[]): Sequence {
    const [outline, call] = [this.outlineOf(route), opening(tool, input)];
    if (!outline) return this.nothing(title, route, call);
    const items = [call, ...drawStory(outline, gaps, new Canvas(this.map, tool.name, route), this.parts)];
    const drawn = assemble(this.map, { id: '', title, items });
    return { ...drawn, ending: storyEnding(route, items) };
  }

  private outlineOf(route: Route): Outline | undefined {
    const outline = route.available && route.flow ? this.outliner.outline(route.flow) : undefined;
    return outline && withEveryPrompt(outline, route);
  }

  private nothing(title: string, { available }: Route, call: Message): Sequence {
    const reason = available ? 'No implementation was found' : 'The tool is not available';
    const ending = { told: [reason], happened: [available ? 'Not known' : 'Nothing runs'] };
    return assemble(this.map, {
      id: '',
      title,
      items: [call, plainMessage('host', 'agent', 'failure', reason)],
      ending,
    });
  }
}

/** Outlines stop at recursion. A prompt that lies only beyond it is still drawn, just before the reply. */
function withEveryPrompt(outline: Outline, route: Route): Outline {
  const missing = route.effects.filter((effect) => isBlockingPrompt(effect) && !outline.holds.has(keyOfEffect(effect)));
  if (missing.length === 0) return outline;
  const extra = missing.map(({ kind, target, label, widget, byHost, until, location: at, extension, wait }) => {
    const body = leafOf(
      { kind: 'effect', effect: kind, target, label, widget, byHost, until, at, wait },
      { at, extension, wait },
      false,
    );
    return choice([{ tests: [], body }]);
  });
  const parts = outline.kind === 'series' ? outline.parts : [outline];
  return series([...parts.slice(0, -1), ...extra, ...parts.slice(-1)]) ?? outline;
}
