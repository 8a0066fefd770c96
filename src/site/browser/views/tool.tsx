import type { VNode } from 'preact';
import { count } from '../../../diagram/words.ts';
import type { PageTool } from '../../page-data.ts';
import { Fixes } from '../flow/fixes.tsx';
import { chosenRoute, FlowView } from '../flow/flow-view.tsx';
import { RouteNotes } from '../flow/route-notes.tsx';
import { Waits } from '../flow/waits.tsx';
import { reaches, roleTitle } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Badge, DesignBadge, VisibilityBadge } from '../parts/badges.tsx';
import { FindingList } from '../parts/finding-list.tsx';
import { Name, Section } from '../parts/layout.tsx';
import { Marked } from '../parts/prose.tsx';
import { Sightings } from '../parts/sightings.tsx';
import { SourceLink } from '../parts/source.tsx';

function Contract({ tool }: { tool: PageTool }): VNode {
  const { data } = usePage();
  const { description, declaration, implementation, inputs } = tool;
  return (
    <>
      <Section level={3} title="What the model reads">
        <p>{description ?? 'It has no description.'}</p>
        {(tool.visibility !== 'visible' || tool.notInAgentMode) && (
          <p class="quiet">Does the model see it? {tool.seen}.</p>
        )}
      </Section>
      <Section level={3} title={count(inputs.length, 'input')} items={inputs}>
        <ul class="marked">
          {inputs.map(({ name, type, required, description, remarks }) => (
            <li key={name}>
              <div>
                <Name>{name}</Name> <span class="quiet">{type}</span> {required && <Badge tone="grey">required</Badge>}
                <p class="quiet">{description}</p>
                <p>
                  <Marked text={remarks} />
                </p>
              </div>
            </li>
          ))}
        </ul>
      </Section>
      <Section level={3} title={`In ${roleTitle(data, tool.extension)}`}>
        <p>Declared {declaration ? <SourceLink at={declaration} /> : 'nowhere'}</p>
        <p>Implemented {implementation ? <SourceLink at={implementation} /> : 'nowhere that was found'}</p>
      </Section>
    </>
  );
}

export function ToolFlow({ tool }: { tool: PageTool }): VNode | null {
  const { data, address, visit } = usePage();
  const route = chosenRoute(tool.routes, address.state);
  if (!route) return null;
  const gaps = data.findings.filter((finding) => reaches(finding, tool.name, route.state));
  const scenarios = data.scenarios.filter((scenario) => scenario.tool === tool.name);
  const siblings = data.tools.map(({ name }) => ({ title: name, target: { view: 'tool', tool: name } }));
  return (
    <FlowView
      kind="Tool"
      title={tool.name}
      siblings={siblings}
      routes={tool.routes}
      route={route}
      lead={<Fixes key={route.state} route={route} />}
    >
      <p class="lead">
        {tool.displayName} <VisibilityBadge tool={tool} /> <DesignBadge tool={tool} />
      </p>
      <Sightings of={{ tool: tool.name }} state={route.state} />
      <Waits route={route} />
      <Section level={3} title={count(gaps.length, 'gap')} items={gaps}>
        <FindingList findings={gaps} limit={4} />
      </Section>
      <Section level={3} title="Scenarios" items={scenarios}>
        <ul class="points">
          {scenarios.map(({ id, title }) => (
            <li key={id}>
              <a href={visit({ view: 'scenario', scenario: id, state: route.state })}>{title}</a>
            </li>
          ))}
        </ul>
      </Section>
      <RouteNotes route={route} />
      <Contract tool={tool} />
    </FlowView>
  );
}
