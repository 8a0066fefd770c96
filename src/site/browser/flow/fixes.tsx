import type { VNode } from 'preact';
import { count } from '../../../diagram/words.ts';
import type { Fact, PageRoute } from '../../page-data.ts';
import { blockingFacts } from '../lookup.ts';
import { Folded } from '../parts/layout.tsx';
import { SourceLink } from '../parts/source.tsx';
import { FactList } from './waits.tsx';

function Prompts({ title, facts }: { title: string; facts: Fact[] }): VNode {
  return (
    <Folded title={title} size={facts.length} isCounted>
      <div class="shown">
        <FactList facts={facts} icon="stop" />
      </div>
    </Folded>
  );
}

/** The calls that stand before a route's prompts, the one that closes most first, and the prompts that would remain. */
export function Fixes({ route }: { route: PageRoute }): VNode | null {
  const prompts = blockingFacts(route, 'ui');
  const withIds = (ids: string[]): Fact[] => prompts.filter(({ id }) => ids.includes(id));
  const unfixed = withIds(route.unfixed);
  if (route.fixes.length === 0) return null;
  return (
    <section class="fixes">
      <h2>Where to fix</h2>
      <ol>
        {route.fixes.map(({ sites, closes }, rank) => (
          <li key={rank}>
            <p>
              {sites.map(({ at, calls }, index) => (
                <span key={index}>
                  {index > 0 && ' together with '}
                  <code>{calls}</code> at <SourceLink at={at} />
                </span>
              ))}
            </p>
            <Prompts
              title={`closes ${withIds(closes).length} of ${count(prompts.length, 'prompt')}`}
              facts={withIds(closes)}
            />
          </li>
        ))}
      </ol>
      {unfixed.length > 0 && <Prompts title={`${count(unfixed.length, 'prompt')} would remain`} facts={unfixed} />}
    </section>
  );
}
