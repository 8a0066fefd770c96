import type { ComponentChildren, VNode } from 'preact';
import { count, distinct, listed } from '../../../diagram/words.ts';
import type { PageFinding } from '../../page-data.ts';
import { roleTitle, stateTitle } from '../lookup.ts';
import { usePage } from '../page.ts';
import { findStep } from '../sequence/find-step.ts';
import { Badge, FromProfile, GapBadge } from './badges.tsx';
import { Name, Section } from './layout.tsx';
import { Details } from './panel.tsx';
import { Marked, Stale } from './prose.tsx';
import { SeenBadge, Sightings } from './sightings.tsx';
import { CallPath, Excerpt, shortPlace } from './source.tsx';

/** One line that says where a gap comes from and what it reaches. */
export function GapOrigin({ finding }: { finding: PageFinding }): VNode {
  const { data } = usePage();
  const { origin, rule, extension, reach, stale, locations } = finding;
  const states = distinct(reach.flatMap((each) => each.states));
  const inStates =
    states.length < data.states.length ? listed(states.map((id) => stateTitle(data, id))) : 'Every state';
  const parts = [
    roleTitle(data, extension),
    reach.length > 1 ? count(reach.length, 'tool') : reach[0]?.tool,
    data.states.length > 1 && inStates,
    locations[0] && shortPlace(locations[0]),
  ];
  return (
    <p class="quiet origin-line">
      {origin === 'curated' ? <FromProfile>curated</FromProfile> : <code>{rule}</code>}{' '}
      {finding.profileTitle && <FromProfile>title from the profile</FromProfile>}{' '}
      {stale.length > 0 && (
        <Badge tone="red" icon="warning">
          Stale
        </Badge>
      )}{' '}
      <SeenBadge gap={finding.id} /> {parts.filter(Boolean).join(' · ')}
    </p>
  );
}

function Reach({ finding: { id, reach } }: { finding: PageFinding }): VNode {
  const { data, visit } = usePage();
  return (
    <ul class="marked">
      {reach.map(({ tool, states }) => (
        <li key={tool}>
          <div>
            <Name>{tool}</Name>
            <ul class="evidence">
              {states.map((state) => (
                <li key={state}>
                  <a href={visit({ view: 'tool', tool, state, gap: id })}>
                    <span class="unseen">{tool}, </span>
                    {data.states.length > 1 ? stateTitle(data, state) : 'Open its flow'}
                  </a>
                </li>
              ))}
            </ul>
          </div>
        </li>
      ))}
    </ul>
  );
}

export function GapDetails({
  finding,
  closed,
  children,
}: {
  finding: PageFinding;
  closed: string;
  children?: ComponentChildren;
}): VNode {
  const { data, visit } = usePage();
  const { id, title, experience, locations, path, reach, stale } = finding;
  const rule = data.rules.find(({ name }) => name === finding.rule);
  const [defect, ...more] = locations;
  const stories = data.scenarios.flatMap((scenario) => {
    const route = scenario.routes.find(({ sequence }) => findStep(sequence, ({ findings }) => findings.includes(id)));
    return route ? { scenario, state: route.state } : [];
  });
  const closers = data.scenarios.filter(({ closes }) => closes.includes(id));
  return (
    <Details eyebrow={<GapBadge finding={finding} />} title={<Marked text={title} />} closed={closed}>
      <p>
        <Marked text={experience} />
      </p>
      <Stale pointers={stale} />
      {children}
      <Sightings gap={id} />
      <Section level={3} title="See it in a flow" items={reach}>
        <Reach finding={finding} />
      </Section>
      <Section level={3} title="See it in a scenario" items={stories}>
        <ul class="points">
          {stories.map(({ scenario, state }) => (
            <li key={scenario.id}>
              <a href={visit({ view: 'scenario', scenario: scenario.id, state, gap: id })}>
                {scenario.title}
                {data.states.length > 1 && `: ${stateTitle(data, state)}`}
              </a>
            </li>
          ))}
        </ul>
      </Section>
      {defect && (
        <Section level={3} title="Source">
          <Excerpt at={defect} />
        </Section>
      )}
      <Section level={3} title="More evidence" items={more}>
        <CallPath path={more} unordered />
      </Section>
      <Section level={3} title="Closed by the ideal of" items={closers} curated>
        <ul class="points">
          {closers.map((scenario) => (
            <li key={scenario.id}>
              <a href={visit({ view: 'scenario', scenario: scenario.id, state: reach[0]?.states[0], beside: 'ideal' })}>
                {scenario.title}
              </a>
            </li>
          ))}
        </ul>
      </Section>
      <Section level={3} title="Call path" items={path}>
        <CallPath path={path} />
      </Section>
      <Section level={3} title={rule ? `Found by the rule ${rule.name}` : 'Curated'}>
        {finding.profileTitle && (
          <p>
            The title is <FromProfile />. In the rule's words: <Marked text={finding.ruleTitle} />
          </p>
        )}
        <p>
          <Marked text={rule ? `${rule.summary} ${rule.advice}` : 'No rule finds this gap. The profile states it.'} />
        </p>
      </Section>
    </Details>
  );
}
