import type { VNode } from 'preact';
import type { PageRoute } from '../../page-data.ts';
import type { Address } from '../address.ts';
import { stateTitle } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Icon } from '../parts/icon.tsx';
import { Choices } from '../parts/layout.tsx';
import { NO_SELECTION } from './selection.ts';
import type { Subject } from './sides.ts';

export interface Sibling {
  title: string;
  target: Address;
}

/** A menu of the other tools or scenarios. The state and the comparison go along. */
export function Switcher({ kind, title, siblings }: { kind: string; title: string; siblings: Sibling[] }): VNode {
  const { address, visit } = usePage();
  const { state, beside, form, panel } = address;
  return (
    <>
      <button type="button" class="switcher" popovertarget="siblings" title={`Another ${kind.toLowerCase()}`}>
        {kind}s <Icon name="down" />
      </button>
      <nav id="siblings" class="menu" popover="auto" aria-label={`${kind}s`}>
        {siblings.map((sibling) => (
          <a
            key={sibling.title}
            href={visit({ state, beside, form, panel, ...sibling.target })}
            aria-current={sibling.title === title || undefined}
          >
            {sibling.title}
          </a>
        ))}
      </nav>
    </>
  );
}

interface ToolbarProps {
  routes: PageRoute[];
  route: PageRoute;
  /** What can stand beside the route, by its name in the address. */
  others: Map<string, Subject>;
  other?: Subject;
}

export function Toolbar({ routes, route, others, other }: ToolbarProps): VNode | null {
  const { data, address, change } = usePage();
  if (others.size === 0) return null;
  const states = routes.map(({ state }) => ({
    title: stateTitle(data, state),
    // Choosing the state that stands beside this one swaps the two.
    href: change({ ...NO_SELECTION, state, beside: address.beside === state ? route.state : address.beside }),
    isCurrent: state === route.state,
  }));
  const comparisons = [[undefined, undefined] as const, ...others].map(([beside, subject]) => ({
    title: subject?.title ?? 'Nothing',
    href: change({ ...NO_SELECTION, beside }),
    isCurrent: subject === other,
  }));
  return (
    <div class="toolbar">
      {routes.length > 1 && <Choices label="State" choices={states} />}
      <Choices label="Compare with" choices={comparisons} />
    </div>
  );
}
