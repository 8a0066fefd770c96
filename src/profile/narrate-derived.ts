import { clip } from '../diagram/words.ts';
import { symbolAt } from '../index/names.ts';
import type { Prose, Scenario } from '../model/narrative.ts';
import { groupBy } from '../summary/collections.ts';
import type { DerivedScenario } from '../trace/request.ts';
import { namer } from './namer.ts';

const plain = (text: string): Prose => ({ text, evidence: [], stale: [] });

export function wordsFor({ kind, subject = '', request }: DerivedScenario): [title: string, story: string] {
  const { tool, landmarks: [failing] = [] } = request;
  const name = clip(subject.replaceAll('`', "'"), 60);
  if (kind === 'success')
    return [`The plainest success of ${tool}`, 'The call does its work, with as little in its way as the code allows.'];
  if (kind === 'wait')
    return [
      `Waiting on ${name ? `"${name}"` : 'a prompt'} in ${tool}`,
      'The shortest way to this prompt. Auto-approval does not answer it.',
    ];
  const [process] = failing?.supposes.kind === 'exits' ? failing.nodes : [];
  const failure = process ? `A process that \`${symbolAt(process)}\` starts` : `\`${name}\``;
  return [
    `A failure that ${tool} tells as a success`,
    `${failure} fails, and the agent still gets an ordinary result.`,
  ];
}

/** The runs of each derived scenario, one for each state that has it, by the scenario's id. */
export function groupDerived(derived: DerivedScenario[]): Map<string, [DerivedScenario, ...DerivedScenario[]]> {
  const keyOf = ({ kind, request: { tool, landmarks = [] } }: DerivedScenario): string =>
    [
      tool,
      kind,
      ...landmarks.flatMap(({ nodes }) => nodes.map((node) => `${node.getSourceFile().fileName}:${node.pos}`)),
    ].join();
  const name = namer([]);
  return new Map(groupBy(derived, keyOf).map((same) => [name(`${same[0].request.tool} ${same[0].kind}`), same]));
}

export function narrateDerived(derived: DerivedScenario[]): Scenario[] | undefined {
  const scenarios = [...groupDerived(derived)].map(([id, runs]): Scenario => {
    const [title, story] = wordsFor(runs[0]);
    const current = runs.map(({ route, course: { choices, otherPrompts, settings = {}, failure } }) => ({
      route,
      assumptions: [],
      choices,
      otherPrompts,
      ...(Object.keys(settings).length > 0 && { settings }),
      failure,
    }));
    return {
      id,
      title,
      story: plain(story),
      tool: runs[0].request.tool,
      input: {},
      anyInput: true,
      current,
      ideal: [],
      changes: [],
    };
  });
  return scenarios.length > 0 ? scenarios : undefined;
}
