import type { VNode } from 'preact';
import type { Selection } from '../flow/selection.ts';
import type { Side } from '../flow/sides.ts';
import { usePage } from '../page.ts';
import { FromProfile, VerdictBadge } from '../parts/badges.tsx';
import { moveSelection } from '../parts/panel.tsx';
import { Marked } from '../parts/prose.tsx';
import type { FrameRow, Row } from './rows.ts';
import { Step } from './step.tsx';

/** A diagram is never narrower than this; it scrolls instead. */
const [LANE_EM, GUTTER_EM] = [4.7, 3.8];

function Frames({ row }: { row: Row }): VNode {
  const own = row.kind === 'step' || row.kind === 'blank' ? undefined : row;
  return (
    <>
      {Array.from({ length: row.depth }, (_, depth) => (
        <i key={depth} class="frame" style={{ '--depth': depth }} />
      ))}
      {own && <i class={`frame ${own.kind}`} style={{ '--depth': own.depth }} />}
    </>
  );
}

const FrameLabel = ({ row }: { row: FrameRow }): VNode => (
  <p class={`frame-label ${row.frame}`} style={{ '--depth': row.depth }}>
    <span>
      <Marked text={row.label ?? ''} />
    </span>
  </p>
);

export function SideTitle({ side }: { side: Side }): VNode {
  return (
    <h2 class="side-title">
      {side.title}{' '}
      {side.route ? <VerdictBadge route={side.route} /> : <FromProfile>a proposal, from the profile</FromProfile>}
    </h2>
  );
}

function Ending({ side }: { side: Side }): VNode {
  const { data } = usePage();
  const { ending } = side.sequence;
  return (
    <div class="ending">
      {ending &&
        (['told', 'happened'] as const).map((part) => (
          <div key={part}>
            <h3>{data.endingTitles[part]}</h3>
            <ul>
              {ending[part].map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </div>
        ))}
    </div>
  );
}

function Body({ side, selection }: { side: Side; selection: Selection }): VNode {
  return (
    <section class="side" aria-label={side.title} style={{ '--lanes': side.lanes.length }} onKeyDown={moveSelection}>
      {side.rows.map((row, index) => (
        <div key={row.kind === 'step' ? `step ${row.number}` : index} class={`row ${row.kind}-row`}>
          <Frames row={row} />
          {(row.kind === 'start' || row.kind === 'arm') && <FrameLabel row={row} />}
          {row.kind === 'step' && (
            <Step
              row={row}
              lanes={side.lanes}
              isSelected={selection.step?.row === row}
              differs={side.differing.get(row.number)}
              select={selection.select(side, row)}
              toggle={selection.toggle(side, row)}
            />
          )}
        </div>
      ))}
    </section>
  );
}

/** One sequence, or two on one grid. It is plain HTML, so text wraps, steps take the focus and pages break well. */
export function Diagram({ sides, selection }: { sides: Side[]; selection: Selection }): VNode {
  const widths = sides.map(({ lanes }) => lanes.length * LANE_EM + GUTTER_EM);
  const layout = {
    '--columns': widths.map((width) => `minmax(0, ${width}fr)`).join(' '),
    '--least': `${widths.reduce((sum, width) => sum + width)}em`,
    '--rows': Math.max(1, sides[0]?.rows.length ?? 0),
  };
  return (
    <div class="diagram" style={layout}>
      <div class="pinned">
        <div class="heads">
          {sides.map((side) => (
            <div key={side.key} style={{ '--lanes': side.lanes.length }}>
              {sides.length > 1 ? <SideTitle side={side} /> : <h2 class="unseen">{side.title}</h2>}
              <ul class="lanes" aria-label="Participants">
                {side.lanes.map(({ role, title }) => (
                  <li key={role}>
                    <span>{title}</span>
                  </li>
                ))}
              </ul>
            </div>
          ))}
        </div>
      </div>
      <div class="bodies">
        {sides.map((side) => (
          <Body key={side.key} side={side} selection={selection} />
        ))}
      </div>
      <div class="endings">
        {sides.map((side) => (
          <Ending key={side.key} side={side} />
        ))}
      </div>
    </div>
  );
}
