import type { VNode } from 'preact';
import { count } from '../../../diagram/words.ts';
import type { PageTool } from '../../page-data.ts';
import { findingsWithIds, roleTitle } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Badge, DesignBadge, FromProfile, VisibilityBadge } from '../parts/badges.tsx';
import { FindingList } from '../parts/finding-list.tsx';
import { Name, Section, Table } from '../parts/layout.tsx';
import { Matrix } from '../parts/matrix.tsx';
import { EvidenceList, Marked, ProseList, ProseText, Stale } from '../parts/prose.tsx';

function ToolHeading({ tool }: { tool: PageTool }): VNode {
  const { data, visit } = usePage();
  const hasOwners = data.tools.some(({ extension }) => extension !== tool.extension);
  const gist = data.states.length > 1 ? tool.displayName : (tool.description ?? tool.displayName);
  return (
    <>
      <a href={visit({ view: 'tool', tool: tool.name })}>
        <Name>{tool.name}</Name>
      </a>
      <p class="gist brief">
        <VisibilityBadge tool={tool} /> <DesignBadge tool={tool} />{' '}
        {hasOwners && `${roleTitle(data, tool.extension)} · `}
        {gist}
      </p>
    </>
  );
}

function WorstGaps(): VNode {
  const { data, visit } = usePage();
  if (data.findings.length === 0) {
    return (
      <Section title="Gaps">
        <p class="quiet">None of the {count(data.rules.length, 'rule')} found a gap.</p>
      </Section>
    );
  }
  return (
    <Section title="Worst gaps">
      <FindingList findings={findingsWithIds(data, data.worst)} />
      <a class="button" href={visit({ view: 'gaps' })}>
        {data.findings.length > data.worst.length ? `All ${data.findings.length} gaps` : 'Open the gaps'}
      </a>
    </Section>
  );
}

function Caveats(): VNode | null {
  const { data, visit } = usePage();
  const { problems, dynamicTools } = data;
  const caveats = [
    problems.length > 0 && `The run met ${count(problems.length, 'problem')}.`,
    dynamicTools.length > 0 && 'Some tools are known only at run time.',
  ].filter(Boolean);
  if (caveats.length === 0) return null;
  return (
    <p class="caveat">
      <Badge tone="amber" icon="warning">
        Note
      </Badge>{' '}
      {caveats.join(' ')} <a href={visit({ view: 'limits' })}>See the limits</a>
    </p>
  );
}

function Requirements(): VNode {
  const { data, visit } = usePage();
  return (
    <ul class="card hits">
      {data.requirements.map(({ text, tool, isMet, words }) => (
        <li key={text}>
          <Badge tone={isMet ? 'green' : 'red'} icon={isMet ? 'check' : 'cross'}>
            {words}
          </Badge>{' '}
          <a href={visit({ view: 'tool', tool })}>
            <Marked text={text} />
          </a>
        </li>
      ))}
    </ul>
  );
}

export function Overview(): VNode {
  const { data } = usePage();
  const rows = data.tools.map((tool) => ({
    name: tool.name,
    heading: <ToolHeading tool={tool} />,
    target: { view: 'tool', tool: tool.name },
    routes: tool.routes,
  }));
  return (
    <div class="sheet">
      <h1>
        <Marked text={data.headline} />
      </h1>
      {data.partial && (
        <p class="lead" role="note">
          <Badge tone="amber" icon="warning">
            Partial
          </Badge>{' '}
          This map was made with <code>{data.partial}</code>, and lacks whatever that left out.
        </p>
      )}
      {data.summary && (
        <div class="lead summary">
          <Marked text={data.summary.text} /> <FromProfile />
          <Stale pointers={data.summary.stale} />
        </div>
      )}
      <div class="split">
        <div>
          {rows.length > 0 && <Matrix subject="Tool" rows={rows} />}
          <Caveats />
        </div>
        <WorstGaps />
      </div>
      <Section title="Requirements" items={data.requirements} curated>
        <Requirements />
      </Section>
      <Section title="What to take away" items={data.lessons} curated>
        <ProseList items={data.lessons} cards />
      </Section>
      <Section title="Background" items={data.summary?.evidence ?? []}>
        <EvidenceList evidence={data.summary?.evidence ?? []} />
      </Section>
      <Section title="What differs between set-ups" items={data.setups.length > 1 ? data.setups : []}>
        <Table
          class="setups"
          columns={['Set-up', 'Traced with', 'The tools']}
          rows={data.setups.map(({ title, description, given, comparison }) => [
            <>
              {title}
              {description && <ProseText prose={description} />}
            </>,
            given.map((line) => (
              <p key={line}>
                <Marked text={line} />
              </p>
            )),
            comparison ?? 'As in the matrix',
          ])}
        />
      </Section>
    </div>
  );
}
