import type { VNode } from 'preact';
import { clip } from '../../../diagram/words.ts';
import type { Evidence, Prose } from '../../../model/narrative.ts';
import { usePage } from '../page.ts';
import { Badge } from './badges.tsx';
import { Icon } from './icon.tsx';
import { SourceLink } from './source.tsx';

/** Text in which `backticks` mark code. */
export function Marked({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

function EvidenceLink({
  evidence,
  spelled,
  isRepeat,
}: {
  evidence: Evidence;
  spelled?: boolean;
  isRepeat: boolean;
}): VNode {
  const { data, visit } = usePage();
  switch (evidence.kind) {
    case 'code':
      return (
        <SourceLink at={evidence.at}>
          <b>Code</b> {evidence.label}
          {isRepeat && `, line ${evidence.at.line}`}
        </SourceLink>
      );
    case 'finding': {
      const { number = 'Gap', title = evidence.id } = data.findings.find(({ id }) => id === evidence.id) ?? {};
      return (
        <a href={visit({ view: 'gaps', gap: evidence.id })} title={title.replaceAll('`', '')}>
          <Icon name="flag" /> {number}{' '}
          <span class={spelled ? undefined : 'unseen'}>{clip(title.replaceAll('`', ''), 100)}</span>
        </a>
      );
    }
    case 'scenario':
      return (
        <a href={visit({ view: 'scenario', scenario: evidence.id })}>
          <b>Scenario</b> {data.scenarios.find(({ id }) => id === evidence.id)?.title}
        </a>
      );
    case 'tool':
      return (
        <a href={visit({ view: 'tool', tool: evidence.name })}>
          <b>Tool</b> {evidence.name}
        </a>
      );
    case 'link':
      return (
        <a href={evidence.url} target="_blank" rel="noreferrer">
          {evidence.label} <Icon name="outside" />
        </a>
      );
  }
}

export function Stale({ pointers }: { pointers: string[] }): VNode | null {
  if (pointers.length === 0) return null;
  return (
    <p class="stale">
      <Badge tone="red" icon="warning">
        Stale
      </Badge>{' '}
      <Marked text={`Check this text: ${pointers.join('; ')}.`} />
    </p>
  );
}

const labelOf = (evidence: Evidence): string => (evidence.kind === 'code' ? evidence.label : '');

/** Gaps are given by number, unless `spelled` asks for their titles. */
export function EvidenceList({ evidence, spelled }: { evidence: Evidence[]; spelled?: boolean }): VNode | null {
  if (evidence.length === 0) return null;
  return (
    <ul class="evidence" aria-label="Evidence">
      {evidence.map((each, index) => (
        <li key={index}>
          <EvidenceLink
            evidence={each}
            spelled={spelled}
            isRepeat={evidence.filter((other) => labelOf(other) === labelOf(each)).length > 1}
          />
        </li>
      ))}
    </ul>
  );
}

/** A team's words with their evidence. */
export function ProseText({ prose }: { prose: Prose }): VNode {
  return (
    <div class="prose">
      <p>
        <Marked text={prose.text} />
      </p>
      <Stale pointers={prose.stale} />
      <EvidenceList evidence={prose.evidence} />
    </div>
  );
}

export function ProseList({ items, cards }: { items: Prose[]; cards?: boolean }): VNode {
  return (
    <ul class={cards ? 'cards lessons' : 'points'}>
      {items.map((prose) => (
        <li key={prose.text}>
          <ProseText prose={prose} />
        </li>
      ))}
    </ul>
  );
}
