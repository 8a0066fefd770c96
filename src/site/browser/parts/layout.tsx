import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { FromProfile } from './badges.tsx';
import { Icon } from './icon.tsx';

interface SectionProps {
  title: string;
  /** A section that has nothing to list is left out. */
  items?: unknown[];
  curated?: boolean;
  level?: 2 | 3;
  children: ComponentChildren;
}

export function Section({ title, items, curated, level = 2, children }: SectionProps): VNode | null {
  if (items?.length === 0) return null;
  const Heading = `h${level}` as const;
  return (
    <section>
      <Heading>
        {title} {curated && <FromProfile />}
      </Heading>
      {children}
    </section>
  );
}

/** Closed until it is asked for. One with a size of 0 is left out. */
export function Folded({
  title,
  size,
  isCounted,
  children,
}: {
  title: string;
  size?: number;
  /** The title gives the size already. */
  isCounted?: boolean;
  children: ComponentChildren;
}): VNode | null {
  const [isOpen, setOpen] = useState(false);
  if (size === 0) return null;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="right" /> {title} {size && !isCounted && <span class="quiet">({size})</span>}
      </summary>
      {(isOpen || size === undefined) && children}
    </details>
  );
}

interface TableProps {
  class?: string;
  columns: string[];
  /** The first cell of each row is its heading. */
  rows: ComponentChildren[][];
}

export function Table({ class: name, columns, rows }: TableProps): VNode {
  return (
    <div class="card">
      <table class={name}>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([heading, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{heading}</th>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A name such as a tool's, which may break after its punctuation. */
export function Name({ children }: { children: string }): VNode {
  return <span class="name">{children.split(/(?<=[_.])/).flatMap((part, index) => [part, <wbr key={index} />])}</span>;
}

export interface Choice {
  title: string;
  href: string;
  isCurrent: boolean;
}

export function Choices({ label, choices }: { label: string; choices: Choice[] }): VNode {
  return (
    <nav class="choices" aria-label={label}>
      <span>{label}</span>
      <div>
        {choices.map(({ title, href, isCurrent }) => (
          <a key={title} href={href} aria-current={isCurrent || undefined}>
            {title}
          </a>
        ))}
      </div>
    </nav>
  );
}
