import { describePrompt, quoted } from '../diagram/replay-words.ts';
import { distinct } from '../diagram/words.ts';
import type { ToolMap } from '../model/map.ts';
import { type Answer, cueOf, type Observation, type SeenPrompt } from '../model/observation.ts';
import type { ReplayRun } from '../model/replay-run.ts';
import type { Route } from '../model/route.ts';
import { differences, isResolved } from './differences.ts';
import { outcomesLike, promptsLike } from './matching.ts';
import type { Trial } from './plan.ts';
import { brokenRequirements } from './requirements.ts';

export type Judgement = Pick<ReplayRun, 'contradictions' | 'notes' | 'followsStory' | 'gaps'>;

/** Compares a real call with the map. Where the map says that it does not know, nothing contradicts it. */
export function judge(map: ToolMap, trial: Trial, seen: Observation, checks: ReplayRun['checks']): Judgement {
  const { route, story, tool } = trial;
  const holding = seen.prompts.filter(({ held }) => held);
  // A prompt that nobody was told how to answer is dismissed, and what follows is no longer the scenario's story.
  const departure = holding.findIndex(({ answer }) => answer === undefined);
  const inStory = departure === -1 ? holding : holding.slice(0, departure + 1);
  const ofTool = differences(
    { route, isStory: false, isWhole: isResolved(route) },
    tool.name,
    seen,
    holding,
    seen.ending,
  );
  const ending = departure === -1 ? seen.ending : undefined;
  const againstStory = (isWhole: boolean) =>
    story ? differences({ route: story.route, isStory: true, isWhole }, tool.name, seen, inStory, ending) : [];
  // What is unresolved may account for a difference. The run is then no contradiction, and no evidence of the story.
  const ofStory = againstStory(true);
  const binding = story?.binds ? againstStory(isResolved(story.route)) : [];
  const contradictions = [
    ...brokenRequirements(map, trial, seen),
    ...binding,
    ...ofTool.filter((general) => !binding.some((particular) => particular.seen === general.seen)),
    ...checks.flatMap(({ text, passed }) =>
      passed ? [] : { expected: `The scenario checks afterwards: ${text}`, seen: 'That check failed.' },
    ),
  ];
  const followsStory = story !== undefined && ofStory.length === 0 && seen.ending.kind !== 'timeout';
  const notes = [
    ...(isResolved(story?.route ?? route)
      ? []
      : ['The map did not resolve all that this call awaits, so less can contradict it.']),
    ...(story && !story.binds && ofStory.length > 0
      ? ["It went another way than the scenario, and the profile's `replays` do not say how to set that up."]
      : []),
    ...(seen.ending.kind === 'error' && contradictions.length === 0 && outcomesLike(route, seen.ending).length === 0
      ? ['The map shows no error on this route.']
      : []),
    ...holding.flatMap((prompt) => unworded(route, prompt)),
    ...trial.answers.map(cueOf).flatMap((prompt) => (isAsked(seen, prompt) ? [] : `Nothing asked ${quoted(prompt)}.`)),
    ...trial.answers.flatMap((answer) => unoffered(holding, answer)),
  ];
  const ownGaps = followsStory && contradictions.length === 0 ? trial.gaps : [];
  const gaps = distinct([...holding.flatMap((prompt) => gapOf(map, trial, prompt)), ...ownGaps]);
  return { contradictions, notes, followsStory, gaps };
}

const isAsked = ({ prompts, approvals }: Observation, part: string): boolean =>
  [...prompts.map(({ texts }) => texts), ...approvals.map(({ title, message }) => [title, message])].some((texts) =>
    texts.join(' ').includes(part),
  );

/** A label that its prompt lacks is most often a mistake in the profile, and must not pass for an answer. */
function unoffered(holding: SeenPrompt[], answer: Answer): string[] {
  if (!('choose' in answer)) return [];
  const asking = holding.find(({ texts }) => texts.join(' ').includes(answer.prompt));
  return asking && asking.answer === undefined
    ? [`There was no ${quoted(answer.choose)} to choose in ${describePrompt(asking)}, so it was dismissed.`]
    : [];
}

function unworded(route: Route, prompt: SeenPrompt): string[] {
  const { looking, reading } = promptsLike(route, prompt);
  if (reading.length > 0 || route.verdict === 'never-waits') return [];
  return looking.length > 0 || !isResolved(route)
    ? [`The map has no prompt in the words of ${describePrompt(prompt)}.`]
    : [];
}

/** The finding that covers a prompt, unless its words leave several to choose from. */
function gapOf({ findings }: ToolMap, { route, story }: Trial, prompt: SeenPrompt): string[] {
  const [effects = []] = [story?.route ?? route, route]
    .map((each) => promptsLike(each, prompt).reading)
    .filter(({ length }) => length > 0);
  const covering = findings.filter(({ prompts }) => effects.some(({ id }) => prompts.includes(id)));
  return covering.length === 1 ? covering.map(({ id }) => id) : [];
}
