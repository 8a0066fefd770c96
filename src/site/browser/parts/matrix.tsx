import type { ComponentChildren, VNode } from 'preact';
import { count } from '../../../diagram/words.ts';
import type { PageRoute } from '../../page-data.ts';
import type { Address } from '../address.ts';
import { blockingFacts, stateTitle } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Badge, VerdictBadge } from './badges.tsx';
import { Icon } from './icon.tsx';
import { Marked } from './prose.tsx';
import { SeenBadge } from './sightings.tsx';

export interface MatrixRow {
  name: string;
  heading: ComponentChildren;
  /** Where its cells lead, once a state is added. */
  target: Address;
  routes: PageRoute[];
}

/** What needs a person on a route, and what auto-approval makes of it. */
function Counts({ route }: { route: PageRoute }): VNode {
  const { isAuto } = usePage();
  const approvals = route.approvals.length;
  const modals = route.approvals.filter(({ modal }) => modal).length;
  const prompts = blockingFacts(route, 'ui').length;
  const unresolved = blockingFacts(route, 'unresolved').length;
  return (
    <span class="counts">
      {approvals > 0 && (
        <span class="asked">
          <Icon name="shield" />
          {isAuto && modals > 0
            ? count(modals, 'approval remains', 'approvals remain')
            : `${count(approvals, 'approval')} ${isAuto ? 'skipped' : ''}`}
        </span>
      )}
      {prompts > 0 && (
        <span class="shown">
          <Icon name="stop" />
          {isAuto ? count(prompts, 'prompt remains', 'prompts remain') : count(prompts, 'prompt')}
        </span>
      )}
      {prompts === 0 && unresolved > 0 && (
        <span>
          <Icon name="question" />
          {unresolved} not resolved
        </span>
      )}
    </span>
  );
}

/** How a scenario ends, and what it needs. */
function Course({ run: { endings, hidesFailure, caveats } }: { run: NonNullable<PageRoute['run']> }): VNode {
  return (
    <span class="course">
      {hidesFailure ? (
        <Badge tone="red" icon="cross">
          {endings}
        </Badge>
      ) : (
        endings
      )}
      {caveats.map((caveat) => (
        <span key={caveat} class="quiet">
          <Marked text={caveat} />
        </span>
      ))}
    </span>
  );
}

/** Tools or scenarios by states. Each cell gives its verdict and leads to its flow. */
export function Matrix({ subject, rows }: { subject: string; rows: MatrixRow[] }): VNode {
  const { data, visit, isAuto } = usePage();
  const hasStates = data.states.length > 1;
  function cell({ name, target, routes }: MatrixRow, state: string): ComponentChildren {
    const route = routes.find((each) => each.state === state);
    if (!route) return <span class="cell quiet">Not traced</span>;
    return (
      <a class="cell" href={visit({ ...target, state })}>
        <span class="unseen">{hasStates ? `${name}, ${stateTitle(data, state)}: ` : `${name}: `}</span>
        <VerdictBadge route={route} /> {route.run && <Course run={route.run} />} <SeenBadge of={target} state={state} />{' '}
        <Counts route={route} />
      </a>
    );
  }
  return (
    <>
      <div class="card">
        <table class={isAuto ? 'matrix auto' : 'matrix'} style={{ '--states': data.states.length }}>
          <thead>
            <tr>
              <th scope="col">{subject}</th>
              {data.states.map(({ id, title }) => (
                <th key={id} scope="col">
                  {hasStates ? title : 'Once it runs'}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.name}>
                <th scope="row">{row.heading}</th>
                {data.states.map(({ id }) => (
                  <td key={id}>{cell(row, id)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <ul class="legend" aria-label="Legend">
        <li class="asked">
          <Icon name="shield" /> Approval: the Chat host asks. Auto-approval skips it.
        </li>
        <li class="shown">
          <Icon name="stop" /> Prompt: an extension asks, even under auto-approval.
        </li>
      </ul>
    </>
  );
}
