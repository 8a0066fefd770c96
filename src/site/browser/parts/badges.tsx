import type { ComponentChildren, VNode } from 'preact';
import type { Severity } from '../../../model/finding.ts';
import type { Verdict } from '../../../model/route.ts';
import type { PageFinding, PageRoute, PageTool } from '../../page-data.ts';
import { Icon, type IconName } from './icon.tsx';

export type Tone = 'red' | 'amber' | 'green' | 'blue' | 'violet' | 'grey';

export function Badge({ tone, icon, children }: { tone: Tone; icon?: IconName; children: ComponentChildren }): VNode {
  return (
    <span class={`badge ${tone}`}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}

const VERDICT_LOOKS: Record<Verdict, { tone: Tone; icon: IconName }> = {
  waits: { tone: 'red', icon: 'stop' },
  'can-wait': { tone: 'amber', icon: 'warning' },
  'never-waits': { tone: 'green', icon: 'check' },
  'not-known': { tone: 'grey', icon: 'question' },
};

export function VerdictBadge({ route: { runs, verdict, verdictWords, run } }: { route: PageRoute }): VNode {
  // One story without a wait says nothing of the tool, so it gets no green tick.
  if (run && verdict === 'never-waits') return <Badge tone="grey">{verdictWords}</Badge>;
  return <Badge {...(runs ? VERDICT_LOOKS[verdict] : { tone: 'grey', icon: 'dash' })}>{verdictWords}</Badge>;
}

const SEVERITY_TONES: Record<Severity, Tone> = { high: 'red', medium: 'amber', low: 'grey' };

export const GapBadge = ({ finding: { number, severity, accepted } }: { finding: PageFinding }): VNode => (
  <span class={`badge severity ${accepted ? 'grey' : SEVERITY_TONES[severity]}`}>
    <b>{number}</b> {accepted ? 'accepted' : severity}
  </span>
);

export const VisibilityBadge = ({ tool: { visibility } }: { tool: PageTool }): VNode | null =>
  visibility === 'visible' ? null : <Badge tone="grey">{visibility}</Badge>;

export const DesignBadge = ({ tool }: { tool: PageTool }): VNode | null =>
  tool.asksByDesign ? <Badge tone="blue">asks by design</Badge> : null;

/** Marks a team's own words, as against what is derived from the source. */
export const FromProfile = ({ children = 'from the profile' }: { children?: string }): VNode => (
  <span class="origin">{children}</span>
);
