import type { VNode } from 'preact';
import { distinct, listed } from '../../../diagram/words.ts';
import { groupBy } from '../../../summary/collections.ts';
import type { PageRoute, PageScenario } from '../../page-data.ts';
import { chosenRoute, FlowView } from '../flow/flow-view.tsx';
import { RouteNotes } from '../flow/route-notes.tsx';
import type { Subject } from '../flow/sides.ts';
import { Waits } from '../flow/waits.tsx';
import { roleTitle } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Name, Section } from '../parts/layout.tsx';
import { Matrix } from '../parts/matrix.tsx';
import { Marked, ProseList, ProseText } from '../parts/prose.tsx';
import { Sightings } from '../parts/sightings.tsx';
import { SourceLink } from '../parts/source.tsx';

export function Scenarios(): VNode {
  const { data, visit } = usePage();
  const rows = data.scenarios.map(({ id, title, story, routes }) => {
    const target = { view: 'scenario', scenario: id };
    const heading = (
      <>
        <a href={visit(target)}>
          <Marked text={title} />
        </a>
        <p class="gist">
          <Marked text={story.text} />
        </p>
      </>
    );
    return { name: title, heading, target, routes };
  });
  return (
    <div class="sheet">
      <h1>Scenarios</h1>
      <p class="lead">Each is one call under stated assumptions. Its current flow is derived from the source.</p>
      <Matrix subject="Scenario" rows={rows} />
    </div>
  );
}

const PHASES = {
  transition: {
    title: 'Ideal: transition',
    meaning:
      'The transition is the time in which today’s tools and the proposed ones both exist. This is the flow during it.',
  },
  target: {
    title: 'Ideal: target',
    meaning: 'The target is the flow after the transition, in which today’s tools and the proposed ones both exist.',
  },
};

interface ChangesProps {
  scenario: PageScenario;
  ideal: PageScenario['ideals'][number];
  /** What its phase means, where the phases differ. */
  phase?: string;
}

function Changes({ scenario, ideal, phase }: ChangesProps): VNode {
  const { data } = usePage();
  const stages = Object.entries(ideal.owners);
  const owners = distinct(stages.map(([, owner]) => owner));
  return (
    <div class="foreword">
      {phase && <p class="quiet">{phase}</p>}
      <Section title="What the ideal changes" items={scenario.changes} curated>
        <ProseList items={scenario.changes} />
      </Section>
      <Section title="Who owns each stage" items={owners} curated>
        <ul class="points">
          {owners.map((owner) => (
            <li key={owner}>
              <b>{roleTitle(data, owner)}:</b>{' '}
              {listed(stages.flatMap(([stage, role]) => (role === owner ? stage : [])))}
            </li>
          ))}
        </ul>
      </Section>
    </div>
  );
}

/** Phases that have the same flow are offered once. */
function idealsIn(scenario: PageScenario, state: string): [string, Subject][] {
  const ideals = scenario.ideals.filter(({ states }) => states.includes(state));
  const groups = groupBy(ideals, ({ sequence }) => sequence.textForm);
  return groups.map(([ideal]) => [
    `ideal-${ideal.phase}`,
    {
      title: groups.length > 1 ? PHASES[ideal.phase].title : 'Ideal',
      sequence: ideal.sequence,
      foreword: (
        <Changes
          scenario={scenario}
          ideal={ideal}
          phase={groups.length > 1 ? PHASES[ideal.phase].meaning : undefined}
        />
      ),
    },
  ]);
}

/** What else had to hold for the story to go this way, and what lies on the other ways. */
function OtherWays({ run: { choices, otherPrompts } }: { run: NonNullable<PageRoute['run']> }): VNode {
  return (
    <>
      <Section level={3} title="What else had to hold" items={choices}>
        <ul class="points">
          {choices.map(({ words, at, otherwise }, index) => (
            <li key={index}>
              <Marked text={words} /> <SourceLink at={at} />
              {otherwise && <p class="quiet">Otherwise {otherwise}.</p>}
            </li>
          ))}
        </ul>
      </Section>
      <Section level={3} title="Other paths of this story can wait on" items={otherPrompts}>
        <ul class="points">
          {otherPrompts.map((label, index) => (
            <li key={index}>{label}</li>
          ))}
        </ul>
      </Section>
    </>
  );
}

export function ScenarioFlow({ scenario }: { scenario: PageScenario }): VNode | null {
  const { data, address, visit } = usePage();
  const route = chosenRoute(scenario.routes, address.state);
  if (!route) return null;
  const ideals = idealsIn(scenario, route.state);
  const siblings = data.scenarios.map(({ id, title }) => ({ title, target: { view: 'scenario', scenario: id } }));
  return (
    <FlowView
      kind="Scenario"
      title={scenario.title}
      siblings={siblings}
      routes={scenario.routes}
      route={route}
      ideals={ideals}
    >
      <Section level={3} title="The story" curated={!scenario.isDerived}>
        <ProseText prose={scenario.story} />
      </Section>
      <Sightings of={{ scenario: scenario.id }} state={route.state} />
      <Waits route={route} />
      <Section level={3} title="The call">
        <a href={visit({ view: 'tool', tool: scenario.tool, state: route.state })}>
          <Name>{scenario.tool}</Name>
        </a>
        <pre>{scenario.input}</pre>
      </Section>
      <Section level={3} title="Assuming" items={route.given} curated={!scenario.isDerived}>
        <ProseList items={route.given} />
      </Section>
      {route.run && <OtherWays run={route.run} />}
      <RouteNotes route={route} />
    </FlowView>
  );
}
