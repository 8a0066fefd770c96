import type { VNode } from 'preact';
import { capitalise, distinct, listed } from '../../../diagram/words.ts';
import type { Stage } from '../../../model/narrative.ts';
import { groupBy } from '../../../summary/collections.ts';
import type { PageData } from '../../page-data.ts';
import { roleTitle, stateTitle } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Badge, FromProfile } from '../parts/badges.tsx';
import { Section, Table } from '../parts/layout.tsx';
import { Marked, ProseText } from '../parts/prose.tsx';
import { SourceLink } from '../parts/source.tsx';

function Today({ today }: { today?: PageData['behaviours'][number]['today'][number] }): VNode {
  const { data } = usePage();
  if (!today?.extensions.length) return <span class="quiet">Nobody</span>;
  return (
    <>
      <p>{listed(today.extensions.map((id) => roleTitle(data, id)))}</p>
      {today.locations.map((at, index) => (
        <p key={index}>
          <SourceLink at={at} />
        </p>
      ))}
    </>
  );
}

const SUPPORT = {
  yes: { tone: 'green', icon: 'check', children: 'Yes' },
  partly: { tone: 'amber', icon: 'warning', children: 'Partly' },
  no: { tone: 'red', icon: 'cross', children: 'No' },
} as const;

function Support({ entry }: { entry?: PageData['capabilities'][number]['backends'][number] }): VNode {
  if (!entry) return <span class="quiet">Not stated</span>;
  return (
    <>
      <Badge {...SUPPORT[entry.support]} />
      <ProseText prose={entry.note} />
    </>
  );
}

const inStates = (data: PageData, ids: string[]): string => listed(ids.map((id) => stateTitle(data, id)));

function Stages(): VNode | null {
  const { data } = usePage();
  const ideals = data.scenarios.flatMap((scenario) => scenario.ideals);
  const groups = groupBy(ideals, ({ phase, states }) => `${phase} ${states}`);
  const stages = distinct(ideals.flatMap(({ owners }) => Object.keys(owners) as Stage[]));
  const hasPhases = ideals.some(({ phase }) => phase === 'transition');
  const owners = (flows: typeof ideals, stage: Stage): string =>
    distinct(flows.flatMap((flow) => flow.owners[stage] ?? []))
      .map((role) => roleTitle(data, role))
      .join(' or ');
  return (
    <Section title="Who owns each stage of the ideal flows" items={stages} curated>
      <Table
        class="even"
        columns={[
          'Stage',
          ...groups.map(
            ([{ phase, states }]) => `${hasPhases ? `${capitalise(phase)}: ` : ''}${inStates(data, states)}`,
          ),
        ]}
        rows={stages.map((stage) => [capitalise(stage), ...groups.map((flows) => owners(flows, stage))])}
      />
    </Section>
  );
}

export function Ownership(): VNode {
  const { data } = usePage();
  const { behaviours, capabilities, states } = data;
  const todayIn = ({ today }: (typeof behaviours)[number], id: string) => today.find(({ state }) => state === id);
  const alike = groupBy(
    states.map(({ id }) => id),
    (id) => JSON.stringify(behaviours.map((each) => todayIn(each, id)?.locations)),
  );
  const backends = distinct(capabilities.flatMap((each) => each.backends.map(({ backend }) => backend)));
  return (
    <div class="sheet">
      <h1>Ownership</h1>
      <Section title="Who does what" items={behaviours}>
        <p class="quiet">
          Who does it today is derived from the source. Who should, and why, is <FromProfile />
        </p>
        <Table
          class="behaviours"
          columns={[
            'Behaviour',
            ...alike.map((ids) => (alike.length > 1 ? `Today: ${inStates(data, ids)}` : 'Today')),
            'Who should, and why',
          ]}
          rows={behaviours.map((behaviour) => [
            <Marked key="name" text={behaviour.name} />,
            ...alike.map(([id]) => <Today key={id} today={todayIn(behaviour, id)} />),
            <>
              <b>{roleTitle(data, behaviour.should)}</b>
              <ProseText prose={behaviour.why} />
            </>,
          ])}
        />
      </Section>
      <Stages />
      <Section title="What each backend can support" items={capabilities} curated>
        <Table
          class="even"
          columns={['Capability', ...backends]}
          rows={capabilities.map(({ name, backends: entries }) => [
            <Marked key="name" text={name} />,
            ...backends.map((id) => <Support key={id} entry={entries.find(({ backend }) => backend === id)} />),
          ])}
        />
      </Section>
    </div>
  );
}
