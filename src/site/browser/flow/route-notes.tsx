import type { VNode } from 'preact';
import type { Fact, PageRoute } from '../../page-data.ts';
import { usePage } from '../page.ts';
import { Folded, Section } from '../parts/layout.tsx';
import { Marked } from '../parts/prose.tsx';
import { SourceLink } from '../parts/source.tsx';
import { FactList } from './waits.tsx';

const GROUPS: Record<string, (fact: Fact) => boolean> = {
  Replies: ({ kind }) => kind === 'outcome',
  'Tools and commands': ({ kind }) => kind === 'tool' || kind === 'command',
  Processes: ({ kind }) => kind === 'process',
  'Settings, state and files': ({ kind }) => kind === 'setting' || kind === 'storage' || kind === 'file',
  'UI that it does not wait for': ({ kind, blocks }) => kind === 'ui' && !blocks,
  'Not resolved, and not awaited': ({ kind, blocks }) => kind === 'unresolved' && !blocks,
};

/** The rest of what is known of a route: a diagram has room for only part of it. */
export function RouteNotes({ route }: { route: PageRoute }): VNode {
  const { address } = usePage();
  return (
    <>
      {route.notes.map(({ term, text }) => (
        <Section key={term} level={3} title={term}>
          <p>
            <Marked text={text} />
          </p>
        </Section>
      ))}
      <Section level={3} title="All that it can do" items={route.facts}>
        {Object.entries(GROUPS).map(([title, belongs]) => {
          const facts = route.facts.filter(belongs);
          return (
            <Folded key={title + address.state} title={title} size={facts.length}>
              <FactList facts={facts} />
            </Folded>
          );
        })}
        <Folded title="Taken for granted" size={route.assumptions.length}>
          <ul class="points">
            {route.assumptions.map(({ text, at }, index) => (
              <li key={index}>
                <Marked text={text} /> <SourceLink at={at} />
              </li>
            ))}
          </ul>
        </Folded>
      </Section>
    </>
  );
}
