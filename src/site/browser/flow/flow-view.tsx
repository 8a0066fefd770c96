import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { count, listed } from '../../../diagram/words.ts';
import { groupBy } from '../../../summary/collections.ts';
import type { PageRoute } from '../../page-data.ts';
import { stateTitle } from '../lookup.ts';
import { type Page, usePage } from '../page.ts';
import { Badge, FromProfile, VerdictBadge } from '../parts/badges.tsx';
import { GapDetails } from '../parts/gap-details.tsx';
import { Marked, Stale } from '../parts/prose.tsx';
import { Diagram } from '../sequence/diagram.tsx';
import { Legend } from '../sequence/legend.tsx';
import { TextForm } from '../sequence/text-form.tsx';
import { Viewport } from '../sequence/viewport.tsx';
import { arrange } from './selection.ts';
import type { Side, Subject } from './sides.ts';
import { StepDetails } from './step-details.tsx';
import { type Sibling, Switcher, Toolbar } from './toolbar.tsx';

export interface FlowProps {
  kind: 'Tool' | 'Scenario';
  title: string;
  siblings: Sibling[];
  routes: PageRoute[];
  route: PageRoute;
  /** Ideal flows for this state, by their name in the address. */
  ideals?: [string, Subject][];
  /** Stands above the diagram, at every width. */
  lead?: VNode;
  /** The side panel while no step is selected. */
  children: ComponentChildren;
}

export const chosenRoute = <R extends PageRoute>(routes: R[], state?: string): R | undefined =>
  routes.find((route) => route.state === state) ?? routes[0];

const subjectOf = ({ data }: Page, route: PageRoute): Subject => ({
  title: data.states.length > 1 ? stateTitle(data, route.state) : 'Current',
  route,
  sequence: route.sequence,
});

function statusOf({ data }: Page, { sameAs }: PageRoute, sides: Side[]): string {
  const differing = sides
    .flatMap((side) => [...side.differing.keys()])
    .filter((number) => !number.includes('.')).length;
  if (sides.length > 1) return differing > 0 ? count(differing, 'step differs', 'steps differ') : 'No step differs';
  return sameAs.length > 0 ? `Same flow as ${listed(sameAs.map((state) => stateTitle(data, state)))}` : '';
}

function Remarks({ sides }: { sides: Side[] }): VNode | null {
  const remarks = sides.flatMap(({ title, route }) => (route?.remark ? { title, remark: route.remark } : []));
  const groups = groupBy(remarks, ({ remark }) => remark.text);
  if (groups.length === 0) return null;
  const needsNames = sides.every(({ route }) => route) && groups[0]?.length !== sides.length;
  return (
    <div class="remarks">
      {groups.map(([{ title, remark }]) => (
        <div key={title}>
          {needsNames && <b>{title}: </b>}
          <Marked text={remark.text} /> <FromProfile />
          <Stale pointers={remark.stale} />
        </div>
      ))}
    </div>
  );
}

/** A tool or a scenario in one state: its diagram, perhaps beside another, and the side panel. */
export function FlowView({ kind, title, siblings, routes, route, ideals = [], lead, children }: FlowProps): VNode {
  const page = usePage();
  const { data, address, change } = page;
  const states = routes.filter((each) => each !== route).map((each) => [each.state, subjectOf(page, each)] as const);
  const others = new Map([...ideals, ...states]);
  // A state may lack the phase that was asked for. It then shows the ideal that it has.
  const other = others.get(address.beside ?? '') ?? (address.beside?.startsWith('ideal') ? ideals[0]?.[1] : undefined);
  const first = subjectOf(page, route);
  if (other && !other.route && data.states.length > 1) first.title = `Current: ${first.title}`;
  const [sides, selection] = arrange(page, first, other);
  const selected = selection.fact?.id ?? (selection.step && selection.step.side.key + selection.step.row.number);
  useLayoutEffect(() => {
    if (selected) document.querySelector('.step.selected')?.scrollIntoView({ block: 'nearest' });
  }, [selected]);

  const gap = data.findings.find(({ id }) => id === address.gap);
  const isText = address.form === 'text';
  // Two diagrams need the whole width, so a comparison shows its notes only when asked.
  const hasNotes = address.panel ? address.panel === 'on' : !other;
  return (
    <div class="workspace">
      <header>
        <div class="title">
          <Switcher kind={kind} title={title} siblings={siblings} />
          <h1>
            <Marked text={title} />
          </h1>
          {!other && <VerdictBadge route={route} />}
          <span class="quiet" role="status">
            {statusOf(page, route, sides)}
          </span>
          <a class="button" href={change({ form: isText ? undefined : 'text' })}>
            {isText ? 'Show as diagram' : 'Show as text'}
          </a>
          <a class="button" href={change({ panel: hasNotes ? 'off' : 'on' })}>
            {hasNotes ? 'Hide notes' : 'Show notes'}
          </a>
        </div>
        <Toolbar routes={routes} route={route} others={others} other={other} />
        {address.state && address.state !== route.state && (
          <p class="caveat" role="alert">
            <Badge tone="amber" icon="warning">
              Note
            </Badge>{' '}
            The link names the state “{stateTitle(data, address.state)}”, for which there is no such flow. This is “
            {stateTitle(data, route.state)}”.
          </p>
        )}
        {route.run?.misfits.map((misfit) => (
          <p key={misfit} class="caveat" role="alert">
            <Badge tone="red" icon="warning">
              Does not fit the code
            </Badge>{' '}
            <Marked text={misfit} />
          </p>
        ))}
      </header>
      <Viewport footer={<Legend sides={sides} />}>
        {!other && lead}
        <Remarks sides={sides} />
        {other?.foreword}
        {isText ? <TextForm sides={sides} /> : <Diagram sides={sides} selection={selection} />}
      </Viewport>
      {selected && !gap && <StepDetails key={selected} selection={selection} route={route} />}
      {gap && (
        <GapDetails finding={gap} closed={selection.cleared}>
          <p class="quiet marked-at">
            {selection.step
              ? `It is marked at step ${selection.step.row.number}.`
              : 'No step of this diagram shows it.'}
          </p>
        </GapDetails>
      )}
      {!selected && !gap && hasNotes && (
        <aside class="panel" aria-label="Notes">
          <h2 class="unseen">Notes</h2>
          {children}
        </aside>
      )}
    </div>
  );
}
