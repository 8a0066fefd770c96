import type { VNode } from 'preact';
import { groupBy } from '../../../summary/collections.ts';
import type { PageSequence } from '../../page-data.ts';
import type { Side } from '../flow/sides.ts';
import { usePage } from '../page.ts';
import { SideTitle } from './diagram.tsx';
import { stepsOf } from './rows.ts';
import { DIFFERENCES } from './step.tsx';

function Lines({ sequence }: { sequence: PageSequence }): VNode {
  const text = usePage().isAuto ? sequence.autoTextForm : sequence.textForm;
  return (
    <div class="lines">
      {text.split('\n').map((line, index) => (
        <p key={index} style={{ '--indent': line.search(/\S/) }}>
          {/^\s*\d+\. |[^:]$/.test(line) ? line : <b>{line}</b>}
        </p>
      ))}
    </div>
  );
}

export function TextForm({ sides }: { sides: Side[] }): VNode {
  return (
    <div class="text-form">
      {sides.map((side) => (
        <section key={side.key}>
          <SideTitle side={side} />
          {groupBy(side.differing, ([, difference]) => difference).map((steps) => (
            <p key={steps[0][1]}>
              {DIFFERENCES[steps[0][1]].words}: {steps.map(([number]) => number).join(', ')}.
            </p>
          ))}
          <Lines sequence={side.sequence} />
          {stepsOf(side.rows)
            .filter(({ isOpen }) => isOpen)
            .map(({ number, message }) => (
              <div key={number}>
                <h3>Inside step {number}</h3>
                {message.folded && <Lines sequence={message.folded} />}
              </div>
            ))}
        </section>
      ))}
    </div>
  );
}
