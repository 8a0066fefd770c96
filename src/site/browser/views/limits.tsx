import type { VNode } from 'preact';
import { count, listed } from '../../../diagram/words.ts';
import { repositoryName } from '../../../model/links.ts';
import type { PageData } from '../../page-data.ts';
import { blockingFacts, roleTitle, stateTitle } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Badge } from '../parts/badges.tsx';
import { Folded, Name, Section, Table } from '../parts/layout.tsx';
import { Marked } from '../parts/prose.tsx';
import { SourceLink } from '../parts/source.tsx';

function Coverage(): VNode {
  const { data, visit } = usePage();
  const rows = data.tools.map(({ name, routes }) => [
    <Name key="name">{name}</Name>,
    ...routes.map((route) => {
      const awaited = blockingFacts(route, 'unresolved');
      const [resolved, rest] = route.resolution.split('; ');
      const target = { view: 'tool', tool: name, state: route.state, effect: awaited[0]?.id };
      return (
        <div key={route.state}>
          <p>{resolved}</p>
          <p class="quiet">{awaited.length > 0 ? <a href={visit(target)}>{rest}</a> : rest}</p>
        </div>
      );
    }),
  ]);
  const columns = data.states.map(({ id }) => (data.states.length > 1 ? stateTitle(data, id) : 'Calls'));
  return <Table columns={['Tool', ...columns]} rows={rows} />;
}

const SHOWN = 6;

function Calls({ calls }: { calls: PageData['causes'][number]['calls'] }): VNode {
  return (
    <ul class="points">
      {calls.map(({ subject, places, tools }) => (
        <li key={subject}>
          <code>{subject}</code> {places[0] && <SourceLink at={places[0]} />}{' '}
          <span class="quiet">
            {places.length > 1 && `and ${count(places.length - 1, 'more place')} `}· {listed(tools, 2)}
          </span>
        </li>
      ))}
    </ul>
  );
}

/** Each kind of call that was not resolved, with what to do about it. */
function Causes(): VNode {
  return (
    <ul class="card hits causes">
      {usePage().data.causes.map(({ kind, remedy, isAwaited, isOpen, calls }) => {
        const shown = isOpen ? calls.slice(0, SHOWN) : [];
        return (
          <li key={kind + isAwaited}>
            <h3>
              {kind} <Badge tone={isAwaited ? 'amber' : 'grey'}>{isAwaited ? 'awaited' : 'cannot hold a call'}</Badge>
            </h3>
            <p>
              <Marked text={remedy} />
            </p>
            {isOpen && <Calls calls={shown} />}
            <Folded title={isOpen ? 'The others' : 'Which'} size={calls.length - shown.length}>
              <Calls calls={calls.slice(shown.length)} />
            </Folded>
          </li>
        );
      })}
    </ul>
  );
}

/** What the map was made from, and what it could not see. */
export function Limits(): VNode {
  const { data } = usePage();
  const { problems, dynamicTools, checkouts, opaquePackages, hostModel, tools, omitted } = data;
  return (
    <div class="sheet">
      <h1>What this map rests on</h1>
      <p class="lead">
        The code was read, not run. A route with an awaited call that was not resolved is never said to be free of
        waits.
      </p>
      <Section title="Problems of this run" items={problems}>
        <ul class="card hits">
          {problems.map(({ kind, message, at }, index) => (
            <li key={index}>
              <Badge tone="amber">{kind}</Badge> <Marked text={message} /> {at && <SourceLink at={at} />}
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Tools known only at run time" items={dynamicTools}>
        <ul class="card hits">
          {dynamicTools.map(({ extension, kind, subject, at }, index) => (
            <li key={index}>
              {roleTitle(data, extension)} registers {kind === 'mcp-provider' ? 'an MCP provider' : 'a computed name'}:{' '}
              <code>{subject}</code> <SourceLink at={at} />
            </li>
          ))}
        </ul>
      </Section>
      <Section title="What was not resolved" items={data.causes}>
        <Causes />
      </Section>
      <Section title="How much was resolved" items={tools}>
        <Coverage />
      </Section>
      <Section title="Checkouts">
        <Table
          columns={['Checkout', 'Repository', 'Commit']}
          rows={checkouts.map((checkout) => [
            checkout.id,
            repositoryName(checkout) ?? 'Not on GitHub, so its source has no links',
            <>
              {checkout.commit ? <code>{checkout.commit.slice(0, 12)}</code> : 'Not known'}{' '}
              {checkout.dirty && 'with uncommitted changes'}
            </>,
          ])}
        />
      </Section>
      <Section title="Taken for granted">
        <ul class="points">
          <li>The Chat host approves, nests and cancels calls as in VS Code {hostModel}.</li>
          {opaquePackages.length > 0 && (
            <li>
              These packages were not read: {listed(opaquePackages)}. They have no access to VS Code, so they cannot
              open its prompts. A dialog of the operating system, such as one for a password, would not be seen.
            </li>
          )}
          {omitted.length > 0 && <li>To stay small, this page leaves out {listed(omitted)}. They are in map.json.</li>}
        </ul>
      </Section>
    </div>
  );
}
