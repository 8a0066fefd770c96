import type { VNode } from 'preact';
import { usePage } from '../page.ts';
import { FromProfile } from '../parts/badges.tsx';
import { EvidenceList, Marked, Stale } from '../parts/prose.tsx';

export function Questions(): VNode {
  const { data } = usePage();
  return (
    <div class="sheet">
      <h1>
        Questions <FromProfile />
      </h1>
      <ol class="cards questions">
        {data.questions.map(({ question, answer }) => (
          <li key={question}>
            <h2>
              <Marked text={question} />
            </h2>
            <div>
              <p>
                <Marked text={answer.text} />
              </p>
              <Stale pointers={answer.stale} />
            </div>
            <EvidenceList evidence={answer.evidence} spelled />
          </li>
        ))}
      </ol>
    </div>
  );
}
