import type { VNode } from 'preact';
import type { Location } from '../../../model/location.ts';
import type { Prose } from '../../../model/narrative.ts';
import type { Clause } from '../../page-data.ts';
import { findingsWithIds } from '../lookup.ts';
import { usePage } from '../page.ts';
import { FromProfile } from '../parts/badges.tsx';
import { FindingList } from '../parts/finding-list.tsx';
import { Section } from '../parts/layout.tsx';
import { Details } from '../parts/panel.tsx';
import { ProseList } from '../parts/prose.tsx';
import { CallPath, Excerpt, SourceLink } from '../parts/source.tsx';
import { wholePath } from '../sequence/rows.ts';
import { StepTag } from '../sequence/step.tsx';
import type { Selection } from './selection.ts';

interface Reason {
  at?: Location;
  path: Location[];
  conditions: Clause[];
  /** The labels of the branches around it. */
  branches?: string[];
  findings: string[];
  /** A scenario's assumptions settle tests, which are then not among the conditions. */
  given?: Prose[];
}

function Reasons({ at, path, conditions, branches = [], findings, given = [] }: Reason): VNode {
  const { data } = usePage();
  // A branch that several tests lead to has no one condition, so its label stands in.
  const alternatives = branches
    .filter(
      (label) =>
        !/^(otherwise|either|or)$/.test(label) && !conditions.some(({ words }) => label.includes(words.slice(0, 40))),
    )
    .map((label) => label.replace(/^(only )?if /, ''));
  return (
    <>
      <Section level={3} title="Reached when" items={[...alternatives, ...conditions]}>
        <ul class="points">
          {alternatives.map((words, index) => (
            <li key={`branch ${index}`}>{words}</li>
          ))}
          {conditions.map((clause, index) => (
            <li key={index}>
              {clause.words} <SourceLink at={clause.at} />
            </li>
          ))}
        </ul>
      </Section>
      <Section level={3} title="Gaps" items={findings}>
        <FindingList findings={findingsWithIds(data, findings)} explained={findings.length === 1} limit={2} />
      </Section>
      {at && (
        <Section level={3} title="Source">
          <Excerpt at={at} />
        </Section>
      )}
      <Section level={3} title="The scenario assumes" items={at ? given : []} curated>
        <ProseList items={given} />
      </Section>
      <Section level={3} title="Call path" items={path}>
        <CallPath path={path} />
      </Section>
    </>
  );
}

export function StepDetails({
  selection: { step, fact, cleared },
  given,
}: {
  selection: Selection;
  given: Prose[];
}): VNode | null {
  if (fact) {
    return (
      <Details eyebrow={step ? `Step ${step.row.number}` : 'Not drawn as a step'} title={fact.text} closed={cleared}>
        {step && <StepTag message={step.row.message} />}
        <p class="quiet">{fact.remarks.join(' · ')}</p>
        <Reasons {...fact} given={given} />
      </Details>
    );
  }
  if (!step) return null;
  const { side, row } = step;
  const { message } = row;
  const [from, to] = [message.from, message.to].map((id) => side.lanes.find(({ role }) => role === id)?.title);
  const conditions = [...row.holders, message].flatMap((each) => each.conditions);
  return (
    <Details
      eyebrow={`Step ${row.number} · ${from === to ? from : `${from} to ${to}`}`}
      title={message.text}
      closed={cleared}
    >
      <StepTag message={message} />
      {!side.route && <p class="quiet">This step is a proposal from the profile. No code stands behind it.</p>}
      {side.route && !message.at && <p class="quiet">This step is outside the extensions' code.</p>}
      {message.labelled && (
        <p class="quiet">
          The step is derived; its words are <FromProfile />
        </p>
      )}
      <Reasons
        {...message}
        conditions={conditions}
        branches={row.branches}
        path={wholePath(row)}
        given={side.route?.given}
      />
    </Details>
  );
}
