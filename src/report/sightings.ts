import type { ToolMap } from '../model/map.ts';
import { claimOf, type Recording } from '../model/replay.ts';
import type { ReplayRun, Sighting } from '../model/replay-run.ts';
import type { Route } from '../model/route.ts';
import { scenariosOf } from '../model/scenarios.ts';

function routeOf(map: ToolMap, { scenario, tool, state }: ReplayRun): Route | undefined {
  const routes =
    scenario === undefined
      ? map.tools.flatMap((each) => (each.name === tool ? [...each.routes, ...each.variantRoutes] : []))
      : scenariosOf(map).flatMap(({ id, current }) => (id === scenario ? current.map(({ route }) => route) : []));
  return routes.find((route) => route.state === state);
}

/** A replay's runs, each marked as old unless it was held to what this map says, of these commits. */
export function sightingsOf(map: ToolMap, { replay, screenshots }: Recording): Sighting[] {
  const commits = ({ checkouts }: Pick<ToolMap, 'checkouts'>) =>
    checkouts
      .flatMap(({ commit }) => commit ?? [])
      .sort()
      .join();
  const isOfOtherCommits = commits(map) !== commits(replay);
  return replay.runs.map((run) => {
    const route = routeOf(map, run);
    const picture = screenshots.get(run.screenshot ?? '');
    return {
      ...run,
      vscode: replay.vscode,
      old: isOfOtherCommits || !route || claimOf(route) !== run.claim,
      ...(picture && { picture: Buffer.from(picture).toString('base64') }),
    };
  });
}

/** Where a run's screenshot goes among the pages. The replay's own folder may be the same one, so the name differs. */
export const screenshotPath = ({ screenshot, picture }: Sighting): string | undefined =>
  picture && screenshot?.replace('screenshots/', 'seen/');

export const screenshotFiles = ({ sightings = [] }: ToolMap): [string, Uint8Array][] =>
  sightings.flatMap((run) => {
    const path = screenshotPath(run);
    return path ? [[path, Buffer.from(run.picture ?? '', 'base64')]] : [];
  });
