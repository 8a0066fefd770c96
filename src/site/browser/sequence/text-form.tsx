import type { VNode } from 'preact';
import type { Side } from '../flow/sides.ts';
import { SideTitle } from './diagram.tsx';
import { stepsOf } from './rows.ts';

export function TextForm({ sides }: { sides: Side[] }): VNode {
  return (
    <div class="text-form">
      {sides.map((side) => (
        <section key={side.key}>
          <SideTitle side={side} />
          {side.differing.size > 0 && <p>Steps only on this side: {[...side.differing].join(', ')}.</p>}
          <pre>{side.sequence.textForm}</pre>
          {stepsOf(side.rows)
            .filter(({ isOpen }) => isOpen)
            .map(({ number, message }) => (
              <div key={number}>
                <h3>Inside step {number}</h3>
                <pre>{message.folded?.textForm}</pre>
              </div>
            ))}
        </section>
      ))}
    </div>
  );
}
