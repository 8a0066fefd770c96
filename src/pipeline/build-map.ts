import { FORMAT_VERSION, type ToolMap } from '../model/map.ts';
import { chooseProfile, narrate, narrateDerived, planTrace } from '../profile/apply.ts';
import { checkTool, describeFocus, type Focus, planFocused } from '../profile/focus.ts';
import { unusedModels } from '../profile/read-models.ts';
import { findGaps, ruleSummaries, worstFirst } from '../rules/find-gaps.ts';
import { withPurpose } from '../rules/support/purpose.ts';
import { readSources, type Sources } from '../source/read-sources.ts';
import { traceTools } from '../trace/trace-tools.ts';
import type { MapOptions } from './analyse-in-thread.ts';
import { collectExcerpts } from './excerpts.ts';
import { count, stage } from './progress.ts';

/** Analyses checkouts, each a folder or a git URL, and writes nothing. Bad input throws `InputError`. */
export async function buildMap(checkouts: string[], options: MapOptions = {}, focus?: Focus): Promise<ToolMap> {
  const sources = await stage('read', () => readSources(checkouts, options.log));
  try {
    return await analyse(sources, options, focus);
  } finally {
    sources.close();
  }
}

async function analyse(
  sources: Sources,
  { profile: file, log }: MapOptions,
  focus: Focus | undefined,
): Promise<ToolMap> {
  for (const { info, files, tools } of sources.extensions) {
    log?.(`Read ${info.id}: ${count(files.length, 'file')}, ${count(tools.length, 'contributed tool')}`);
  }
  const profile = chooseProfile(file, sources.extensions);
  for (const { models } of sources.extensions) models.add(profile?.models ?? []);
  if (profile) log?.(`Applying the ${profile.bundled ? 'bundled ' : ''}profile "${profile.name}"`);
  const plan = await stage('profile', () =>
    focus ? planFocused(profile, sources.extensions, focus) : planTrace(profile, sources.extensions),
  );
  const stateIds = plan.request.states.map(({ id }) => id);
  if (stateIds.length > 0) log?.(`Tracing in ${count(stateIds.length, 'state')}: ${stateIds.join(', ')}`);
  const trace = await stage('trace', () => traceTools(sources.extensions, plan.request));
  const tools = trace.tools.map(withPurpose);
  const setups = Object.fromEntries(plan.request.states.map((state) => [state.id, state]));
  const { hostModel, dynamicTools, opaquePackages, flows } = trace;
  if (focus) checkTool(focus, tools, sources.extensions);
  const extensions = sources.extensions.map(({ info }) => info);
  // The rules judge every call of a tool, so they would misread the route of one input.
  const isJudged = stateIds.length > 0 && !focus?.input;
  const found = isJudged
    ? await stage('rules', () => findGaps({ tools, dynamicTools, flows, states: stateIds, setups, extensions }))
    : [];
  const { states, variants, narrative, derived, curated, problems } = await stage('narrate', () =>
    narrate(plan, trace, found),
  );
  const map: Omit<ToolMap, 'excerpts'> = {
    formatVersion: FORMAT_VERSION,
    hostModel,
    checkouts: sources.checkouts,
    extensions,
    states,
    variants,
    tools,
    dynamicTools,
    opaquePackages,
    rules: isJudged ? ruleSummaries : [],
    findings: worstFirst([...derived, ...curated]),
    narrative,
    derivedScenarios: narrateDerived(trace.derived),
    partial: focus && describeFocus(focus),
    problems: [...sources.problems, ...unusedModels(profile, sources.extensions), ...trace.problems, ...problems],
    flows,
  };
  return { ...map, excerpts: await stage('excerpts', () => collectExcerpts(map, sources)) };
}
