import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { PageSighting } from '../../data/sightings.ts';
import { usePage } from '../page.ts';
import { Badge } from './badges.tsx';
import { Section } from './layout.tsx';

/** A gap, or a scenario or a tool in one state. */
type Subject = { gap: string } | { of: { scenario?: string; tool?: string }; state: string };

function useSightings(subject: Subject): PageSighting[] {
  const { sightings } = usePage().data;
  // One run is proof enough of a gap.
  if ('gap' in subject) return sightings.filter(({ gaps }) => gaps.includes(subject.gap)).slice(0, 1);
  const { of, state } = subject;
  return sightings.filter((run) => run.state === state && run.scenario === of.scenario && run.tool === of.tool);
}

const LOOKS = {
  seen: { tone: 'blue', icon: 'eye', children: 'Seen' },
  old: { tone: 'grey', icon: 'eye', children: 'Old replay' },
  against: { tone: 'red', icon: 'warning', children: 'Replay differs' },
} as const;

export function SeenBadge(subject: Subject): VNode | null {
  const [run] = useSightings(subject);
  return run ? <Badge {...LOOKS[run.standing]} /> : null;
}

/** The panel is narrow, so a click shows the picture at its own size. */
function Screenshot({ picture }: { picture: string }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const image = <img src={`data:image/png;base64,${picture}`} alt="The window of VS Code while the call waited" />;
  return (
    <div class="screenshot">
      <button type="button" title="Enlarge" onClick={() => dialog.current?.showModal()}>
        {image}
      </button>
      <dialog ref={dialog} aria-label="Screenshot">
        <button type="button" title="Close" onClick={() => dialog.current?.close()}>
          {image}
        </button>
      </dialog>
    </div>
  );
}

export function Sightings(subject: Subject): VNode {
  return (
    <>
      {useSightings(subject).map(({ title, text, reply, contradictions, picture }, index) => (
        <Section key={index} level={3} title={title}>
          {picture && <Screenshot picture={picture} />}
          <p>{text}</p>
          {reply && <pre class="reply">{reply}</pre>}
          {contradictions.map((contradiction) => (
            <p key={contradiction}>
              <b>{contradiction}</b>
            </p>
          ))}
        </Section>
      ))}
    </>
  );
}
