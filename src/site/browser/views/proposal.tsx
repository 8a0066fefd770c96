import type { VNode } from 'preact';
import type { PageProposal } from '../../page-data.ts';
import { roleTitle } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Badge } from '../parts/badges.tsx';
import { FindingList } from '../parts/finding-list.tsx';
import { Folded, Name, Section, Table } from '../parts/layout.tsx';
import { Marked, ProseList, ProseText } from '../parts/prose.tsx';

function Contract({ contract }: { contract: PageProposal['contracts'][number] }): VNode {
  const { data } = usePage();
  const { name, owner, description, why, entry, result } = contract;
  return (
    <li>
      <h3>
        <Name>{name}</Name> <Badge tone="grey">{roleTitle(data, owner)}</Badge>
      </h3>
      <ProseText prose={why} />
      <blockquote>{description}</blockquote>
      <Folded title="Its entry in package.json">
        <pre>{entry}</pre>
      </Folded>
      <Folded title="The schema of its result">
        <pre>{result}</pre>
      </Folded>
    </li>
  );
}

export function Proposal({ proposal }: { proposal: PageProposal }): VNode {
  const { data, visit } = usePage();
  const { summary, contracts, names, shapes, tasks } = proposal;
  // A wait that no shape closes has its row too, or a column of ticks would read as the end of every hang.
  const closable = data.findings.filter(
    ({ id, rule }) => rule === 'blocks-on-ui' || shapes.some(({ gaps }) => gaps.includes(id)),
  );
  return (
    <div class="sheet">
      <h1>
        Proposal <Badge tone="violet">from the profile: not built, not decided</Badge>
      </h1>
      <div class="lead">
        <ProseText prose={summary} />
      </div>
      <Section title="Tool contracts" items={contracts}>
        <ul class="cards contracts">
          {contracts.map((contract, index) => (
            <Contract key={index} contract={contract} />
          ))}
        </ul>
      </Section>
      <Section title="Names and deprecation" items={names}>
        <Table
          class="even"
          columns={['Tool', 'During the transition', 'After it', 'Why']}
          rows={names.map(({ tool, transition, target, why }) => [
            <Name key="tool">{tool}</Name>,
            <Marked key="transition" text={transition} />,
            <Marked key="target" text={target} />,
            <ProseText key="why" prose={why} />,
          ])}
        />
      </Section>
      <Section title="Candidate shapes" items={shapes}>
        <Table
          class="even"
          columns={['Shape', 'What it is', 'What it would close', 'Trade-off']}
          rows={shapes.map(({ name, description, closes, tradeOff }) => [
            <Marked key="name" text={name} />,
            <ProseText key="description" prose={description} />,
            closes.length > 0 ? <ProseList key="closes" items={closes} /> : 'None',
            <ProseText key="trade-off" prose={tradeOff} />,
          ])}
        />
      </Section>
      <Section title="Shapes against gaps" items={shapes.length > 0 ? closable : []}>
        <Table
          class="closes"
          columns={['Gap', ...shapes.map(({ name }) => name)]}
          rows={closable.map((finding) => [
            <FindingList key="gap" findings={[finding]} />,
            ...shapes.map(({ name, gaps }) =>
              gaps.includes(finding.id) ? (
                <Badge key={name} tone="green" icon="check">
                  Closes
                </Badge>
              ) : (
                <span key={name} class="quiet">
                  No
                </span>
              ),
            ),
          ])}
        />
      </Section>
      <Section title="Agent tasks to evaluate them with" items={tasks}>
        <Table
          class="even"
          columns={['Scenario', 'The request', 'It passes when']}
          rows={tasks.map(({ scenario, request, passes }) => [
            <a key="scenario" href={visit({ view: 'scenario', scenario })}>
              {data.scenarios.find(({ id }) => id === scenario)?.title ?? scenario}
            </a>,
            <Marked key="request" text={request} />,
            <Marked key="passes" text={passes} />,
          ])}
        />
      </Section>
    </div>
  );
}
