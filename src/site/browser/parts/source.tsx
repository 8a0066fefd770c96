import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { fileKey } from '../../../diagram/places.ts';
import { fileAndLine, permalink } from '../../../model/links.ts';
import type { Location } from '../../../model/location.ts';
import { EXCERPT_RADIUS } from '../../excerpt-range.ts';
import type { PageData } from '../../page-data.ts';
import { closeDialog, openDialog } from '../navigation.ts';
import { usePage } from '../page.ts';
import { Icon } from './icon.tsx';

export const shortPlace = (at: Location): string => fileAndLine(at).split('/').at(-1) ?? '';

const symbolAt = ({ sources }: PageData, at: Location): string | undefined =>
  sources.get(fileKey(at))?.symbols[at.line];

function linesAround({ sources }: PageData, at: Location): { number: number; text: string }[] {
  const lines = Object.entries(sources.get(fileKey(at))?.lines ?? {})
    .map(([number, text]) => ({ number: Number(number), text: text.replaceAll('\t', '  ') }))
    .filter(({ number }) => Math.abs(number - at.line) <= EXCERPT_RADIUS);
  const indent = Math.min(...lines.map(({ text }) => text.search(/\S/)).filter((column) => column >= 0));
  return lines.map(({ number, text }) => ({ number, text: text.slice(indent) }));
}

/** A few lines of source under their file's name, which links to GitHub where the checkout is there. */
export function Excerpt({ at }: { at: Location }): VNode {
  const { data } = usePage();
  const url = permalink(data.checkouts, at);
  return (
    <figure class="excerpt">
      <figcaption>
        {url ? (
          <a href={url} target="_blank" rel="noreferrer">
            {fileAndLine(at)} <Icon name="outside" />
          </a>
        ) : (
          fileAndLine(at)
        )}
      </figcaption>
      {linesAround(data, at).map(({ number, text }) => (
        <div key={number} class={number === at.line ? 'line cited' : 'line'}>
          <span>{number}</span>
          <code style={{ '--indent': text.length - text.trimStart().length }}>{text.trimStart()}</code>
        </div>
      ))}
    </figure>
  );
}

/** Opens the source at a place, without leaving the view. */
export function SourceLink({ at, children }: { at: Location; children?: ComponentChildren }): VNode {
  const { change } = usePage();
  const href = change({ source: `${fileKey(at)}:${at.line}` });
  const open = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openDialog(href);
  };
  return (
    <a class={children ? undefined : 'place'} href={href} onClick={open}>
      {children ?? shortPlace(at)}
    </a>
  );
}

interface CallPathProps {
  path: Location[];
  /** The function that holds each place, where the map names it. */
  symbols?: string[];
  unordered?: boolean;
}

export function CallPath({ path, symbols, unordered }: CallPathProps): VNode {
  const { data } = usePage();
  return (
    <ol class={unordered ? 'path unordered' : 'path'}>
      {path.map((at, index) => (
        <li key={index}>
          <span>{symbols?.[index] ?? symbolAt(data, at)}</span> <SourceLink at={at} />
        </li>
      ))}
    </ol>
  );
}

function placeOf({ checkouts }: PageData, source = ''): Location | undefined {
  const checkout = checkouts.find(({ id }) => source.startsWith(`${id}:`))?.id;
  const [, file, line] = /^:(.+):(\d+)$/.exec(source.slice(checkout?.length)) ?? [];
  return checkout && file ? { checkout, file, line: Number(line) } : undefined;
}

export function SourceDialog(): VNode {
  const { data, address, change } = usePage();
  const dialog = useRef<HTMLDialogElement>(null);
  const at = placeOf(data, address.source);
  const isOpen = at !== undefined;
  useLayoutEffect(() => (isOpen ? dialog.current?.showModal() : dialog.current?.close()), [isOpen]);
  return (
    <dialog
      ref={dialog}
      aria-labelledby="source-title"
      closedby="any"
      onClose={() => isOpen && closeDialog(change({ source: undefined }))}
    >
      {at && (
        <>
          <header>
            <h2 id="source-title">{symbolAt(data, at) ?? shortPlace(at)}</h2>
            <span class="quiet">{at.checkout}</span>
            <button type="button" class="icon-button" aria-label="Close" onClick={() => dialog.current?.close()}>
              <Icon name="close" />
            </button>
          </header>
          <Excerpt at={at} />
        </>
      )}
    </dialog>
  );
}
