import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { go, goInPlace, useKey } from './navigation.ts';
import { usePage } from './page.ts';
import { Icon } from './parts/icon.tsx';
import { chooseTheme, restoreTheme } from './theme.ts';
import { tabsOf } from './views/views.tsx';

function SearchBox(): VNode {
  const { address, visit } = usePage();
  const input = useRef<HTMLInputElement>(null);
  useKey('/', (event) => {
    event.preventDefault();
    input.current?.select();
  });
  const search = (q: string): void => (address.view === 'search' ? goInPlace : go)(visit({ view: 'search', q }));
  return (
    <search class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label="Search the map"
        aria-keyshortcuts="/"
        placeholder="Search"
        value={address.q ?? ''}
        onInput={(event) => search(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && document.querySelector<HTMLElement>('.hits a')?.focus()}
      />
    </search>
  );
}

function AutoApproval(): VNode {
  const { isAuto: isOn, change } = usePage();
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={isOn}
      onClick={() => go(change({ auto: isOn ? undefined : 'on' }))}
    >
      Auto-approval
      <span aria-hidden="true">{isOn ? 'On' : 'Off'}</span>
    </button>
  );
}

function ThemeButton(): VNode {
  const [theme, setTheme] = useState(restoreTheme);
  const other = theme === 'dark' ? 'light' : 'dark';
  const flip = (): void => {
    chooseTheme(other);
    setTheme(other);
  };
  return (
    <button type="button" class="icon-button" aria-label={`Use the ${other} theme`} title="Theme" onClick={flip}>
      <Icon name="theme" />
    </button>
  );
}

export function Header({ current }: { current?: string }): VNode {
  const { data, visit } = usePage();
  return (
    <header class="top">
      <span class="brand">{data.title}</span>
      <nav aria-label="Views">
        {tabsOf(data).map(({ view, title }) => (
          <a key={title} href={visit({ view })} aria-current={title === current ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <SearchBox />
      <AutoApproval />
      <ThemeButton />
    </header>
  );
}
