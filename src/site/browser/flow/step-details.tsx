import type { VNode } from 'preact';
import { count } from '../../../diagram/words.ts';
import type { Location } from '../../../model/location.ts';
import type { Clause, Fact, PageRoute } from '../../page-data.ts';
import { findingsWithIds } from '../lookup.ts';
import { usePage } from '../page.ts';
import { FromProfile } from '../parts/badges.tsx';
import { FindingList } from '../parts/finding-list.tsx';
import { Folded, Section } from '../parts/layout.tsx';
import { Details } from '../parts/panel.tsx';
import { Marked, ProseList } from '../parts/prose.tsx';
import { CallPath, Excerpt, SourceLink } from '../parts/source.tsx';
import { StepTag } from '../sequence/step.tsx';
import { factsOf, type Selection } from './selection.ts';
import { FactLink, FactList } from './waits.tsx';

function Clauses({ clauses, name }: { clauses: (Clause & { origins?: string[] })[]; name: string }): VNode {
  return (
    <ul class={`points ${name}`}>
      {clauses.map(({ words, at, origins = [] }, index) => (
        <li key={index}>
          <Marked text={words} /> <SourceLink at={at} />
          {origins.map((origin) => (
            <p key={origin} class="quiet">
              from <Marked text={origin} />
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}

/** A prompt leads with its trigger. The rest of its witness is one click away. */
function Conditions({ fact: { trigger, conditions, after }, route }: { fact: Fact; route?: PageRoute }): VNode {
  const earlier = route?.facts.find(({ id, blocks }) => blocks && id === after);
  if (!trigger) {
    return (
      <Section level={3} title="Reached when" items={conditions}>
        <Clauses name="conditions" clauses={conditions} />
      </Section>
    );
  }
  return (
    <Section level={3} title="Why it opens">
      {trigger.clauses.length > 0 && <Clauses name="trigger" clauses={trigger.clauses} />}
      {earlier && (
        <p>
          After <FactLink fact={earlier} state={route?.state} />
        </p>
      )}
      {!earlier && trigger.clauses.length + conditions.length === 0 && <p>No test stands before it.</p>}
      <Folded title="The other conditions on this path" size={conditions.length}>
        <Clauses name="conditions" clauses={conditions} />
      </Folded>
    </Section>
  );
}

interface EvidenceProps {
  at?: Location;
  findings: string[];
  route?: PageRoute;
}

function Evidence({ at, findings, route }: EvidenceProps): VNode {
  const { data } = usePage();
  const given = route?.given ?? [];
  return (
    <>
      {at && (
        <Section level={3} title="Source">
          <Excerpt at={at} />
        </Section>
      )}
      <Section level={3} title="Gaps" items={findings}>
        <FindingList findings={findingsWithIds(data, findings)} explained={findings.length === 1} limit={2} />
      </Section>
      <Section level={3} title="The scenario assumes" items={at ? given : []}>
        <ProseList items={given} />
      </Section>
    </>
  );
}

/** A step that is one fact of its route shows that fact's path and conditions. Any other has none of its own. */
export function StepDetails({ selection, route: first }: { selection: Selection; route: PageRoute }): VNode | null {
  const { step, cleared } = selection;
  const { message } = step?.row ?? {};
  const route = step ? step.side.route : first;
  const facts = selection.fact ? [selection.fact] : factsOf(message, route);
  const fact = facts.length === 1 && (selection.fact || !message?.folded) ? facts[0] : undefined;
  const [from, to] = [message?.from, message?.to].map((id) => step?.side.lanes.find(({ role }) => role === id)?.title);
  const branches = step?.row.branches ?? [];
  return (
    <Details
      eyebrow={step ? `Step ${step.row.number} · ${from === to ? from : `${from} to ${to}`}` : 'Not drawn as a step'}
      title={<Marked text={selection.fact?.text ?? message?.text ?? ''} />}
      closed={cleared}
    >
      {message && <StepTag message={message} />}
      {fact && fact.remarks.length > 0 && <p class="quiet">{fact.remarks.join(' · ')}</p>}
      {!route && <p class="quiet">This step is a proposal from the profile. No code stands behind it.</p>}
      {route && message && !message.at && <p class="quiet">This step is outside the extensions' code.</p>}
      {message?.labelled && !selection.fact && (
        <p class="quiet">
          The step is derived; its words are <FromProfile />
        </p>
      )}
      {fact && <Conditions fact={fact} route={route} />}
      <Section level={3} title="In the branch" items={fact ? [] : branches}>
        <ul class="points">
          {branches.map((label, index) => (
            <li key={index}>
              <Marked text={label} />
            </li>
          ))}
        </ul>
      </Section>
      <Section level={3} title={count(facts.length, 'prompt')} items={message?.waits && !fact ? facts : []}>
        <div class="shown">
          <FactList facts={facts} icon="stop" state={route?.state} />
        </div>
      </Section>
      <Evidence at={fact?.at ?? message?.at} findings={(selection.fact ?? message)?.findings ?? []} route={route} />
      {fact && (
        <Section level={3} title="Call path" items={fact.path}>
          <CallPath path={fact.path} symbols={fact.pathSymbols} />
        </Section>
      )}
    </Details>
  );
}
