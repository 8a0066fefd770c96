import { bearsOnStory, describeSighting, sightingTitle } from '../../diagram/replay-words.ts';
import type { ToolMap } from '../../model/map.ts';

/** A run in a real VS Code, in words. */
export interface PageSighting {
  /** Set where the run bears on the scenario's story. */
  scenario?: string;
  /** Set where the tool was called outside any scenario. */
  tool?: string;
  state: string;
  gaps: string[];
  standing: 'seen' | 'old' | 'against';
  title: string;
  text: string;
  reply: string;
  contradictions: string[];
  /** A PNG, in base64. */
  picture?: string;
}

export const pageSightings = ({ sightings = [] }: ToolMap): PageSighting[] =>
  sightings.map((run) => ({
    scenario: bearsOnStory(run) ? run.scenario : undefined,
    tool: run.scenario === undefined ? run.tool : undefined,
    state: run.state,
    gaps: run.gaps,
    standing: run.old ? 'old' : run.agrees ? 'seen' : 'against',
    title: sightingTitle(run),
    text: describeSighting(run),
    reply: run.ending?.text ?? '',
    contradictions: run.contradictions.map(({ expected, seen }) => `${expected} ${seen}`),
    picture: run.picture,
  }));
