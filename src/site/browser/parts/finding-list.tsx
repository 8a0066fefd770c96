import type { VNode } from 'preact';
import type { PageFinding } from '../../page-data.ts';
import { usePage } from '../page.ts';
import { GapBadge } from './badges.tsx';
import { Folded } from './layout.tsx';
import { Marked } from './prose.tsx';

interface FindingListProps {
  findings: PageFinding[];
  explained?: boolean;
  /** Those past it are folded. */
  limit?: number;
}

export function FindingList({ findings, explained, limit }: FindingListProps): VNode {
  const { visit } = usePage();
  if (limit && findings.length > limit + 1) {
    return (
      <>
        <FindingList findings={findings.slice(0, limit)} explained={explained} />
        <Folded title="The others" size={findings.length - limit}>
          <FindingList findings={findings.slice(limit)} />
        </Folded>
      </>
    );
  }
  return (
    <ul class="findings">
      {findings.map((finding) => (
        <li key={finding.id}>
          <a href={visit({ view: 'gaps', gap: finding.id })}>
            <GapBadge finding={finding} /> <Marked text={finding.title} />
          </a>
          {explained && (
            <p class="quiet">
              <Marked text={finding.experience} />
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
