import type { VNode } from 'preact';
import { distinct, listed } from '../../../diagram/words.ts';
import type { PageData } from '../../page-data.ts';
import { roleTitle } from '../lookup.ts';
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

export function Ownership(): VNode {
  const { data } = usePage();
  const { behaviours, capabilities, states } = data;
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
            ...states.map(({ title }) => (states.length > 1 ? `Today: ${title}` : 'Today')),
            'Who should, and why',
          ]}
          rows={behaviours.map(({ name, today, should, why }) => [
            <Marked key="name" text={name} />,
            ...states.map(({ id }) => <Today key={id} today={today.find(({ state }) => state === id)} />),
            <>
              <b>{roleTitle(data, should)}</b>
              <ProseText prose={why} />
            </>,
          ])}
        />
      </Section>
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
