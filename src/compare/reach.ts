import { describeTrigger } from '../diagram/reasons.ts';
import type { Finding } from '../model/finding.ts';
import type { Location } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import { type Effect, isBlockingPrompt } from '../model/route.ts';
import { groupBy } from '../summary/collections.ts';

/** Which tools get somewhere, and in which states. */
export type Reach = Finding['reach'];

export interface Sighting {
  tool: string;
  state: string;
}

export interface PromptSighting extends Sighting {
  prompt: Effect;
  /** When it opens, as a clause. */
  trigger: string;
}

export interface PathStep {
  at: Location;
  symbol?: string;
}

export const reachOf = (sightings: Sighting[]): Reach =>
  groupBy(sightings, ({ tool }) => tool).map((group) => ({
    tool: group[0].tool,
    states: [...new Set(group.map(({ state }) => state))],
  }));

export const sightingsOf = (reach: Reach): Sighting[] =>
  reach.flatMap(({ tool, states }) => states.map((state) => ({ tool, state })));

export const reaches = (reach: Reach, { tool, state }: Sighting): boolean =>
  reach.some((entry) => entry.tool === tool && entry.states.includes(state));

export const beyond = (reach: Reach, known: Reach): Reach =>
  reachOf(sightingsOf(reach).filter((sighting) => !reaches(known, sighting)));

export const promptSightings = (map: ToolMap): PromptSighting[] =>
  map.tools.flatMap(({ name: tool, routes }) =>
    routes.flatMap(({ state, effects }) =>
      effects
        .filter(isBlockingPrompt)
        .map((prompt) => ({ tool, state, prompt, trigger: describeTrigger(prompt, map.narrative?.labels) })),
    ),
  );

export const PROMPT_RULE = 'blocks-on-ui';

/** The finding that covers a prompt, and with it the rest of its wizard. */
export const wizardOf = ({ findings }: ToolMap, prompt: string): Finding | undefined =>
  findings.find(({ rule, prompts }) => rule === PROMPT_RULE && prompts.includes(prompt));

export const stepsOf = ({ path, pathSymbols }: Pick<Effect, 'path' | 'pathSymbols'>): PathStep[] =>
  path.map((at, index) => ({ at, symbol: pathSymbols[index] }));
