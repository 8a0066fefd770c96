import type { VNode } from 'preact';
import { usePage } from '../page.ts';
import { FromProfile } from '../parts/badges.tsx';
import { Marked, ProseText } from '../parts/prose.tsx';

export function Questions(): VNode {
  const { data } = usePage();
  return (
    <div class="sheet narrow">
      <h1>
        Questions <FromProfile />
      </h1>
      <ol class="cards questions">
        {data.questions.map(({ question, answer }) => (
          <li key={question}>
            <h2>
              <Marked text={question} />
            </h2>
            <ProseText prose={answer} />
          </li>
        ))}
      </ol>
    </div>
  );
}
