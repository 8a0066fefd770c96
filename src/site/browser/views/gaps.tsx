import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { capitalise, count, distinct } from '../../../diagram/words.ts';
import { groupBy } from '../../../summary/collections.ts';
import type { PageFinding } from '../../page-data.ts';
import type { Address } from '../address.ts';
import { reaches, roleTitle } from '../lookup.ts';
import { go } from '../navigation.ts';
import { type Page, usePage } from '../page.ts';
import { GapBadge } from '../parts/badges.tsx';
import { GapDetails, GapOrigin } from '../parts/gap-details.tsx';
import { focusDetails, moveSelection } from '../parts/panel.tsx';
import { Marked } from '../parts/prose.tsx';

const passes = (finding: PageFinding, { tool, state, rule, owner, severity }: Address): boolean =>
  reaches(finding, tool, state) &&
  (!severity || finding.severity === severity) &&
  (!rule || finding.rule === rule) &&
  (!owner || finding.extension === owner);

const SEVERITIES: PageFinding['severity'][] = ['high', 'medium', 'low'];

const bySeverity = (findings: PageFinding[]) =>
  groupBy(findings, ({ severity }) => severity).sort(
    ([a], [b]) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );

interface Filter {
  name: 'severity' | 'tool' | 'state' | 'rule' | 'owner';
  label: string;
  /** Values with their titles. */
  options: string[][];
}

function filtersOf({ data }: Page): Filter[] {
  const used = (field: 'rule' | 'extension'): string[] => distinct(data.findings.map((each) => each[field])).sort();
  return [
    {
      name: 'severity',
      label: 'Severity',
      options: bySeverity(data.findings).map(([{ severity }]) => [severity, capitalise(severity)]),
    },
    { name: 'tool', label: 'Tool', options: data.tools.map(({ name }) => [name, name]) },
    { name: 'state', label: 'State', options: data.states.map(({ id, title }) => [id, title]) },
    { name: 'rule', label: 'Rule', options: used('rule').map((rule) => [rule, rule]) },
    { name: 'owner', label: 'Owner', options: used('extension').map((id) => [id, roleTitle(data, id)]) },
  ];
}

function FilterBox({ name, label, options }: Filter): VNode | null {
  const { data, address, change } = usePage();
  const chosen = address[name];
  if (options.length < 2 && !chosen) return null;
  const all = !chosen || options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];
  const size = (value?: string): number =>
    data.findings.filter((each) => passes(each, { ...address, [name]: value })).length;
  return (
    <div class={chosen ? 'filter chosen' : 'filter'}>
      <label for={`filter-${name}`}>{label}</label>
      <select
        id={`filter-${name}`}
        value={chosen ?? ''}
        onChange={(event) => go(change({ [name]: event.currentTarget.value, gap: undefined }))}
      >
        <option value="">All</option>
        {all.map(([value, title]) => (
          <option key={value} value={value}>
            {title} ({size(value)})
          </option>
        ))}
      </select>
    </div>
  );
}

function GapRow({ finding }: { finding: PageFinding }): VNode {
  const { address, change } = usePage();
  const isSelected = address.gap === finding.id;
  return (
    <li class={isSelected ? 'selected' : undefined}>
      <GapBadge finding={finding} />
      <div>
        <a
          class="pick"
          href={change({ gap: finding.id })}
          aria-current={isSelected || undefined}
          onClick={focusDetails}
        >
          <Marked text={finding.title} />
        </a>
        <p>
          <Marked text={finding.experience} />
        </p>
        <GapOrigin finding={finding} />
      </div>
    </li>
  );
}

export function Gaps(): VNode {
  const page = usePage();
  const { data, address, visit, change } = page;
  const shown = data.findings.filter((finding) => passes(finding, address));
  const selected = data.findings.find(({ id }) => id === address.gap);
  const filters = filtersOf(page);
  const isFiltered = filters.some(({ name }) => address[name]);
  useLayoutEffect(() => {
    if (selected) document.querySelector('.gaps .selected')?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  const tally = bySeverity(shown).map((same) => `${same.length} ${same[0].severity}`);
  const total = count(data.findings.length, 'gap');
  return (
    <div class="workspace">
      <header>
        <div class="title">
          <h1>Gaps</h1>
          <span class="quiet" role="status">
            {isFiltered ? `${shown.length} of ${total}` : total}
            {tally.length > 0 && `: ${tally.join(', ')}`}
            {address.gap && !selected && '. The gap that the link names is not in this map.'}
          </span>
        </div>
        <div class="toolbar">
          {filters.map((filter) => (
            <FilterBox key={filter.name} {...filter} />
          ))}
          {isFiltered && <a href={visit({ view: 'gaps' })}>Clear the filters</a>}
        </div>
      </header>
      {shown.length > 0 ? (
        <ul class="stage gaps" aria-label="Gaps" onKeyDown={moveSelection}>
          {shown.map((finding) => (
            <GapRow key={finding.id} finding={finding} />
          ))}
        </ul>
      ) : (
        <p class="stage empty">{isFiltered ? 'No gap passes these filters.' : 'No rule found a gap.'}</p>
      )}
      {selected && <GapDetails key={selected.id} finding={selected} closed={change({ gap: undefined })} />}
    </div>
  );
}
