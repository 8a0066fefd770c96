import type { VNode } from 'preact';
import type { Side } from '../flow/sides.ts';
import { SideTitle } from './diagram.tsx';
import { stepsOf } from './rows.ts';

function Lines({ text }: { text: string }): VNode {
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
          {side.differing.size > 0 && <p>Steps only on this side: {[...side.differing].join(', ')}.</p>}
          <Lines text={side.sequence.textForm} />
          {stepsOf(side.rows)
            .filter(({ isOpen }) => isOpen)
            .map(({ number, message }) => (
              <div key={number}>
                <h3>Inside step {number}</h3>
                <Lines text={message.folded?.textForm ?? ''} />
              </div>
            ))}
        </section>
      ))}
    </div>
  );
}
