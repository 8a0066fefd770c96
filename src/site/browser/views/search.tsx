import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { count } from '../../../diagram/words.ts';
import { stateTitle } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Name, Section } from '../parts/layout.tsx';
import { type Entry, search, searchIndex } from './search-index.ts';

const SHOWN = 15;

function Hit({ entry: { title, detail, target, routes } }: { entry: Entry }): VNode {
  const { data, visit } = usePage();
  return (
    <li>
      <a href={visit(target)}>{title}</a>
      <p class="gist">{detail}</p>
      {[...routes].map(([tool, places]) => (
        <ul key={tool} class="evidence">
          <li class="quiet">
            <Name>{tool}</Name>
          </li>
          {data.states.length > 1 &&
            places.map((place) => (
              <li key={place.state}>
                <a href={visit(place)}>{stateTitle(data, place.state ?? '')}</a>
              </li>
            ))}
          {data.states.length === 1 && (
            <li>
              <a href={visit(places[0] ?? target)}>Open its flow</a>
            </li>
          )}
        </ul>
      ))}
    </li>
  );
}

export function Search(): VNode {
  const { data, address } = usePage();
  const index = useMemo(() => searchIndex(data), [data]);
  const query = address.q?.trim() ?? '';
  const groups = search(index, query);
  const total = groups.reduce((sum, [, entries]) => sum + entries.length, 0);
  return (
    <div class="sheet narrow">
      <h1>Search</h1>
      <p class="lead" role="status">
        {query
          ? `${count(total, 'result')} for “${query}”`
          : 'Type the name of a tool or a command, or words of a prompt.'}
      </p>
      {groups.map(([group, entries]) => (
        <Section key={group} title={group} items={entries}>
          <ul class="card hits">
            {entries.slice(0, SHOWN).map((entry, at) => (
              <Hit key={at} entry={entry} />
            ))}
            {entries.length > SHOWN && (
              <li class="quiet">And {entries.length - SHOWN} more. Add a word to see them.</li>
            )}
          </ul>
        </Section>
      ))}
    </div>
  );
}
