import type { VNode } from 'preact';
import { count } from '../../../diagram/words.ts';
import type { Fact, PageRoute } from '../../page-data.ts';
import { blockingFacts } from '../lookup.ts';
import { usePage } from '../page.ts';
import { Icon, type IconName } from '../parts/icon.tsx';
import { Folded, Name, Section } from '../parts/layout.tsx';
import { focusDetails } from '../parts/panel.tsx';
import { Marked } from '../parts/prose.tsx';
import { SourceLink, shortPlace } from '../parts/source.tsx';
import { NO_SELECTION } from './selection.ts';

const SHOWN = 4;

/** `state` is that of the fact's route, which may be the one that stands beside. */
export function FactLink({ fact, state }: { fact: Fact; state?: string }): VNode {
  const { address, change } = usePage();
  const swap = state && state === address.beside ? { state, beside: undefined } : {};
  return (
    <a href={change({ ...NO_SELECTION, ...swap, effect: fact.id })} onClick={focusDetails}>
      <Marked text={fact.text} />
    </a>
  );
}

export function FactList({ facts, icon, state }: { facts: Fact[]; icon?: IconName; state?: string }): VNode {
  return (
    <ul class="marked">
      {facts.map((fact, index) => (
        <li key={index}>
          {icon && <Icon name={icon} />}
          <div>
            <FactLink fact={fact} state={state} />
            <p class="quiet">
              {fact.trigger?.words ? <Marked text={`when ${fact.trigger.words}`} /> : shortPlace(fact.at)}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}

function FirstFacts({ facts, icon }: { facts: Fact[]; icon: IconName }): VNode {
  const rest = facts.length > SHOWN + 1 ? facts.slice(SHOWN) : [];
  return (
    <>
      <FactList facts={facts.slice(0, facts.length - rest.length)} icon={icon} />
      <Folded title="The others" size={rest.length}>
        <FactList facts={rest} icon={icon} />
      </Folded>
    </>
  );
}

/** A nested call with no invocation token asks in a modal dialog, which Allow all and Autopilot do not skip. */
function Approvals({ approvals, areModal }: Pick<PageRoute, 'approvals'> & { areModal?: boolean }): VNode {
  const { isAuto } = usePage();
  const asked = count(approvals.length, areModal ? 'modal approval' : 'Chat approval');
  return (
    <Section
      level={3}
      title={isAuto ? `Auto-approval ${areModal ? 'leaves' : 'removes'} ${asked}` : asked}
      items={approvals}
    >
      <ul class={isAuto && !areModal ? 'marked asked gone' : 'marked asked'}>
        {approvals.map(({ tool, asks, text, at }) => (
          <li key={tool + text}>
            <Icon name="shield" />
            <div>
              <SourceLink at={at}>{text}</SourceLink>
              <p class="quiet">
                {asks} asked for <Name>{tool}</Name>
              </p>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** Everything on a route that needs a person, split by what auto-approval does to it. */
export function Waits({ route }: { route: PageRoute }): VNode {
  const { isAuto } = usePage();
  const prompts = blockingFacts(route, 'ui');
  const unresolved = blockingFacts(route, 'unresolved');
  const shown = count(prompts.length, 'extension prompt');
  return (
    <>
      <Approvals approvals={route.approvals.filter(({ modal }) => !modal)} />
      <Approvals approvals={route.approvals.filter(({ modal }) => modal)} areModal />
      <Section level={3} title={isAuto ? `Auto-approval leaves ${shown}` : shown} items={prompts}>
        <div class="shown">
          <FirstFacts facts={prompts} icon="stop" />
        </div>
      </Section>
      <Section level={3} title={`${count(unresolved.length, 'awaited call')} not resolved`} items={unresolved}>
        {prompts.length === 0 ? (
          <FirstFacts facts={unresolved} icon="question" />
        ) : (
          <Folded title="Where they are" size={unresolved.length}>
            <FactList facts={unresolved} icon="question" />
          </Folded>
        )}
      </Section>
    </>
  );
}
